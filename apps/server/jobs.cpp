#include "server/jobs.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "host/files.hpp"

namespace longbar::server {

namespace {

constexpr std::size_t kMaxExtension = 8;

std::string plain_extension(const std::string& name) {
    const std::string extension = extension_of(name);
    const bool plain = extension.size() <= kMaxExtension &&
                       extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", 1) == std::string::npos;
    return plain ? extension : "";
}

std::string stored_name(const std::string& name) {
    const std::string last = plain_extension(name);
    return "upload" + (last == ".gz" ? plain_extension(with_extension(name, "")) : "") + last;
}

}  // namespace

Result<std::shared_ptr<Upload>> Upload::create(const std::string& name) {
    std::error_code error;
    std::string folder = std::filesystem::temp_directory_path(error) / "longbar-XXXXXX";
    if (error || mkdtemp(folder.data()) == nullptr) return fail("{}: the server has no temporary folder for it", name);
    return std::make_shared<Upload>(folder, name);
}

Upload::Upload(std::string folder, const std::string& name)
    : folder_(std::move(folder)), name_(name), path_(beside(stored_name(name))) {}

Upload::~Upload() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Upload::in_users_words(std::string message) const {
    if (const std::size_t place = message.find(folder_); place != std::string::npos) {
        message.replace(place, message.find_first_of(": ", place + folder_.size()) - place, name_);
    } else if (const std::string ours = short_name(path_); message.starts_with(ours)) {
        message.replace(0, ours.size(), name_);
    }
    return message;
}

Job::Job(Work work, int threads) : HostContext(threads) {
    thread_ = std::thread([this, work = std::move(work)]() mutable {
        Result<std::string> outcome;
        try {
            outcome = work(*this);
        } catch (const std::exception& failure) {
            outcome = fail("the job failed: {}", failure.what());
        }
        work = nullptr;  // and with it the upload
        const std::lock_guard lock(state_mutex_);
        outcome_ = std::move(outcome);
    });
}

Job::~Job() {
    stop();
    thread_.join();
}

void Job::show(std::string_view status, double fraction_done) {
    const std::lock_guard lock(state_mutex_);
    status_ = upload_->in_users_words(std::string(status));
    fraction_done_ = fraction_done;
}

void Job::plot(const std::vector<CnnCurvePoint>& curve) {
    const std::lock_guard lock(state_mutex_);
    curve_ = curve;
}

void Job::warn(std::string_view warning) {
    const std::lock_guard lock(state_mutex_);
    warnings_.push_back(upload_->in_users_words(std::string(warning)));
}

std::string Job::report() const {
    const std::lock_guard lock(state_mutex_);
    const bool failed = outcome_ && !outcome_->has_value();
    nlohmann::json report;
    report["state"] = !outcome_ ? "running" : failed ? "failed" : "done";
    report["status"] = failed ? outcome_->error().message : status_;
    report["fraction"] = fraction_done_;
    report["points"] = nlohmann::json::array();
    for (const CnnCurvePoint& point : curve_) {
        nlohmann::json& shown = report["points"].emplace_back();
        shown["step"] = point.step;
        for (const auto& [name, score] : {std::pair("training", point.training), {"heldOut", point.held_out}}) {
            if (score.samples == 0) continue;
            shown[name]["loss"] = score.loss;
            shown[name]["accuracy"] = score.accuracy;
        }
    }
    report["warnings"] = warnings_;
    return report.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::optional<std::string> Job::result() const {
    const std::lock_guard lock(state_mutex_);
    return outcome_ && *outcome_ ? std::optional(**outcome_) : std::nullopt;
}

std::string Jobs::start(const std::string& kind, Job::Work work) {
    auto job = std::make_shared<Job>(std::move(work), threads_);  // the one it replaces ends after the lock is given up
    const std::lock_guard lock(mutex_);
    auto entry = std::ranges::find(entries_, kind, &Entry::kind);
    if (entry == entries_.end()) entry = entries_.insert(entry, {kind});
    entry->job.swap(job);
    return entry->number = std::to_string(++started_);
}

std::shared_ptr<Job> Jobs::find(const std::string& number) {
    const std::lock_guard lock(mutex_);
    const auto entry = std::ranges::find(entries_, number, &Entry::number);
    return entry == entries_.end() ? nullptr : entry->job;
}

}  // namespace longbar::server
