#include "runs/long_run.hpp"

#include <numeric>

namespace longbar {

Status Checkpointing::check_usage() const {
    return resume && restart ? fail("--resume and --restart are both given; expected one of them") : Status();
}

Status Checkpointing::check_place(Context& context) const {
    if (path.empty()) return {};
    LONGBAR_CHECK(context.check_writable(path));
    LONGBAR_TRY(bytes, context.has_file(path) ? context.read(path, kMaxCheckpointBytes) : std::string());
    if (bytes.empty()) return {};
    const TensorFile earlier = heading_of(bytes);
    if (!earlier.text("kind").ends_with(" checkpoint")) {
        return fail(
            "{}: it is not a checkpoint, and a checkpoint replaces no other file; expected another --checkpoint", path);
    }
    if (resume || restart || earlier.text("finished") == "yes") return {};
    return fail(ErrorCode::UnfinishedRun, {{"checkpoint", path}},
                "{}: it holds a run that {} finished; --resume goes on from it, and --restart starts anew", path,
                earlier.metadata.contains("finished") ? "is not" : "may not be");
}

LongRun::LongRun(Context& context, Checkpointing checkpointing, SaveTimer timer)
    : context_(&context),
      checkpointing_(std::move(checkpointing)),
      timer_(timer),
      started_(context.seconds()),
      workers_(context.threads()) {
    context.allow_stop();
}

Result<LongRun> LongRun::shared(Context& context, Checkpointing checkpointing, std::string_view command) {
    LONGBAR_TRY(cluster, context.join_cluster());
    LongRun run(context, std::move(checkpointing), kSaveOften);
    run.cluster_ = std::move(cluster);
    run.passing_checkpoint_ = run.checkpoint().empty() && (run.checkpointing_.resume || run.cluster_->size() > 1);
    if (run.passing_checkpoint_) run.checkpointing_ = run.checkpointing_.beside(std::string(command));
    run.workers_ = static_cast<int>(run.total_of(context.threads()));
    return run;
}

std::int64_t LongRun::total_of(std::int64_t own) {
    std::vector<std::int64_t> all(cluster_->size());
    all[cluster_->rank()] = own;
    stopped_ = stopped_ || !cluster_->merge(std::as_writable_bytes(std::span(all)));
    return std::accumulate(all.begin(), all.end(), std::int64_t{0});
}

Status LongRun::resume(const std::function<Status(const TensorFile&)>& restore) {
    LONGBAR_CHECK(checkpointing_.check_usage());
    if (leads()) LONGBAR_CHECK(checkpointing_.check_place(*context_));
    if (!checkpointing_.resume) return {};
    LONGBAR_TRY(bytes, leads() ? context_->read(checkpoint(), kMaxCheckpointBytes) : std::string());
    bytes.resize(total_of(std::ssize(bytes)));
    if (stopped_ || !cluster_->merge(std::as_writable_bytes(std::span(bytes)))) return fail("stopped before the start");
    return at(checkpoint(), parse_tensor_file(bytes).and_then(restore));
}

Status LongRun::resume(const RunIdentity& identity, const std::function<Status(StateReader&)>& restore) {
    return resume([&](const TensorFile& file) -> Status {
        LONGBAR_TRY(reader, StateReader::open(file, identity));
        return restore(reader);
    });
}

void LongRun::show(std::string_view status, double fraction_done) {
    if (leads()) context_->show(status, fraction_done);
}

bool LongRun::goes_on(std::optional<double> seconds) {
    stopped_ = stopped_ || context_->stopping();
    const bool late = seconds && total_of(this->seconds() >= *seconds ? 1 : 0) > 0;
    return !late && !stopped_;
}

Status LongRun::save(TensorFile checkpoint_file) {
    checkpoint_file.metadata["finished"] = finished_ ? "yes" : "no";
    if (leads() && !checkpoint().empty()) {
        LONGBAR_CHECK(context_->write(checkpoint(), format_tensor_file(checkpoint_file), kMaxCheckpointBytes));
    }
    timer_.saved(seconds());
    return {};
}

Status LongRun::save(const RunIdentity& identity, const std::function<void(StateWriter&)>& write) {
    if (!leads() || checkpoint().empty()) return {};
    StateWriter writer;
    write(writer);
    return save(writer.checkpoint(identity));
}

Status LongRun::finish(const std::string& kept) {
    if (!stopped_) {
        cluster_->finish();
        if (passing_checkpoint_ && leads()) context_->remove(checkpoint());
        return {};
    }
    if (!leads()) return fail("rank {} stopped", cluster_->rank());
    const std::string_view cause = cluster_->size() > 1 ? "stopped, or a rank was lost" : "stopped";
    if (checkpoint().empty()) return fail("{}{}; with --checkpoint FILE a run can go on later", cause, kept);
    return fail("{}{}; --resume goes on from {}", cause, kept, checkpoint());
}

}  // namespace longbar
