#include "long_run.hpp"

#include <algorithm>
#include <cstdio>
#include <numeric>

#include "host/files.hpp"
#include "host/interrupt.hpp"
#include "host/mpi_ranks.hpp"

namespace longbar::cli {

Flags LongRun::flags() {
    return {
        {"--checkpoint", &checkpoint_, "Keep the state of the run in this file"},
        resume_flag(resume_),
        threads_flag(threads_),
    };
}

Status LongRun::begin(RunIdentity identity, const std::string& default_checkpoint) {
    LONGBAR_TRY(ranks, join_ranks());
    ranks_ = std::move(ranks);
    identity_ = std::move(identity);
    if (checkpoint_.empty()) checkpoint_ = default_checkpoint;
    passing_checkpoint_ = checkpoint_.empty() && (resume_ || ranks_->size() > 1);
    if (passing_checkpoint_) checkpoint_ = identity_.command + ".checkpoint";
    catch_interrupts();
    pool_.emplace(threads_);
    progress_.emplace();
    workers_ = static_cast<int>(total_of(pool_->threads()));
    return {};
}

std::int64_t LongRun::total_of(std::int64_t own) {
    std::vector<std::int64_t> all(ranks_->size());
    all[ranks_->rank()] = own;
    stopped_ = stopped_ || !ranks_->merge(std::as_writable_bytes(std::span(all)));
    return std::accumulate(all.begin(), all.end(), std::int64_t{0});
}

Status LongRun::resume(const std::function<Status(StateReader&)>& restore) {
    if (leads()) LONGBAR_CHECK(check_writable(checkpoint_));
    if (!resume_) return {};
    LONGBAR_TRY(bytes, leads() ? read_file(checkpoint_, kMaxCheckpointBytes) : std::string());
    bytes.resize(total_of(std::ssize(bytes)));
    if (stopped_ || !ranks_->merge(std::as_writable_bytes(std::span(bytes)))) return fail("stopped before the start");
    LONGBAR_TRY(reader, at(checkpoint_, StateReader::open(bytes, identity_)));
    return at(checkpoint_, restore(reader));
}

void LongRun::show(std::string_view status, double fraction_done) {
    if (leads()) progress_->show(status, fraction_done);
}

void LongRun::warn(std::string_view warning) {
    if (leads()) progress_->warn(warning);
}

bool LongRun::goes_on(std::optional<double> seconds) {
    stopped_ = stopped_ || interrupted();
    const bool late = seconds && total_of(this->seconds() >= *seconds ? 1 : 0) > 0;
    return !late && !stopped_;
}

bool LongRun::save_due() {
    if (!leads() || seconds() < save_due_) return false;
    save_due_ = seconds() + std::clamp(seconds() / 4, 0.25, 10.0);
    return true;
}

Status LongRun::save(const std::function<void(StateWriter&)>& write) {
    if (!leads() || checkpoint_.empty()) return {};
    StateWriter writer;
    write(writer);
    return write_file(checkpoint_, writer.checkpoint(identity_), kMaxCheckpointBytes);
}

Status LongRun::finish(const std::string& kept) {
    progress_.reset();
    if (!stopped_) {
        ranks_->finish();
        if (passing_checkpoint_ && leads()) std::remove(checkpoint_.c_str());
        return {};
    }
    if (!leads()) return fail("rank {} stopped", ranks_->rank());
    const std::string_view cause = ranks_->size() > 1 ? "stopped, or a rank was lost" : "stopped";
    if (checkpoint_.empty()) return fail("{}{}; with --checkpoint FILE a run can go on later", cause, kept);
    return fail("{}{}; --resume goes on from {}", cause, kept, checkpoint_);
}

RunIdentity identity_of(std::string command, std::span<const NamedPlayer> players, const GameFlags& game) {
    std::string names;
    for (const NamedPlayer& named : players) {
        names += fmt::format("{}{} (checksum {:08x})", names.empty() ? "" : ", ",
                             named.name.substr(named.name.rfind('/') + 1), named.file_checksum >> 32);
    }
    return {std::move(command),
            {{"--player", names},
             {"--search", game.search         ? std::to_string(*game.search)
                          : game.search_alone ? "given"
                                              : "not given"},
             {"--seed", std::to_string(game.seed)}}};
}

}  // namespace longbar::cli
