#include "server/jobs.hpp"

#include <algorithm>
#include <chrono>

#include "api/json.hpp"

namespace longbar::server {

namespace {

constexpr std::ptrdiff_t kTrainingsKept = 8;

// A number of the server's own, so that a page which outlives one server takes no job of the next for its own.
std::int64_t first_number() {
    using std::chrono::system_clock;
    return std::chrono::duration_cast<std::chrono::milliseconds>(system_clock::now().time_since_epoch()).count();
}

api::Json json_of(const CnnCurvePoint& point) {
    api::Json shown{{"step", point.step}};
    for (const auto& [name, score] : {std::pair("training", point.training), {"heldOut", point.held_out}}) {
        if (score.samples > 0) shown[name] = {{"loss", score.loss}, {"accuracy", score.accuracy}};
    }
    return shown;
}

}  // namespace

Job::Job(Work work, int threads)
    : HostContext(threads), kind_(std::move(work.kind)), files_(work.upload->names()), upload_(std::move(work.upload)) {
    thread_ = std::thread([this, run = std::move(work.run)] {
        Result<Product> outcome;
        try {
            outcome = run(*this, *upload_);
        } catch (const std::exception& failure) {
            outcome = fail("the job failed: {}", failure.what());
        }
        if (!outcome) {
            Error& error = outcome.error();
            error.message = upload_->in_users_words(error.message);
            for (auto& [name, value] : error.values) value = upload_->in_users_words(value);
        }
        upload_.reset();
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

bool Job::running() const {
    const std::lock_guard lock(state_mutex_);
    return !outcome_;
}

std::string Job::report() const {
    const std::lock_guard lock(state_mutex_);
    const bool failed = outcome_ && !outcome_->has_value();
    api::Json report{{"state", !outcome_ ? "running"
                               : failed  ? "failed"
                                         : "done"},
                     {"status", failed ? outcome_->error().message : status_},
                     {"fraction", fraction_done_},
                     {"stopped", stopping_.load()},
                     {"files", files_},
                     {"warnings", warnings_},
                     {"points", api::Json::array()}};
    for (const CnnCurvePoint& point : curve_) report["points"].push_back(json_of(point));
    if (failed) report["failure"] = api::json_of(outcome_->error());
    if (outcome_ && !failed) {
        report["sentences"] = (*outcome_)->sentences;
        for (const auto& [name, value] : (*outcome_)->game) report["game"][name] = value;
    }
    return api::format_json(report);
}

std::optional<std::string> Job::result() const {
    const std::lock_guard lock(state_mutex_);
    return outcome_ && *outcome_ ? std::optional((*outcome_)->bytes) : std::nullopt;
}

Jobs::Jobs(int threads) : threads_(threads), last_number_(first_number()) {}

Result<std::string> Jobs::start(Job::Work work) {
    std::shared_ptr<Job> replaced;  // it ends after the lock is given up
    const std::lock_guard lock(mutex_);
    const bool trains = work.kind != "scrape";
    const auto alike = [&](const Entry& entry) { return entry.job->trains() == trains; };
    if (trains &&
        std::ranges::any_of(entries_, [&](const Entry& each) { return alike(each) && each.job->running(); })) {
        return fail("another network is in training; wait for it, or stop it");
    }
    if (std::ranges::count_if(entries_, alike) >= (trains ? kTrainingsKept : 1)) {
        const auto oldest = std::ranges::find_if(entries_, alike);
        replaced = std::move(oldest->job);
        entries_.erase(oldest);
    }
    entries_.push_back({std::to_string(++last_number_), std::make_shared<Job>(std::move(work), threads_)});
    return entries_.back().number;
}

std::shared_ptr<Job> Jobs::find(const std::string& number) {
    const std::lock_guard lock(mutex_);
    const auto entry = std::ranges::find(entries_, number, &Entry::number);
    return entry == entries_.end() ? nullptr : entry->job;
}

std::string Jobs::list() {
    const std::lock_guard lock(mutex_);
    api::Json listed = api::Json::array();
    for (const auto& [number, job] : entries_) listed.push_back({{"number", number}, {"kind", job->kind()}});
    return api::format_json(listed);
}

}  // namespace longbar::server
