#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "api/flags.hpp"
#include "host/host_context.hpp"
#include "server/upload.hpp"
#include "train/cnn/curve.hpp"

namespace longbar::server {

// What a job made.
struct Product {
    std::string bytes;                   // a file
    std::vector<std::string> sentences;  // about it, for people
    api::Fields game;                    // the settings that a player is meant for
};

// Long work on a thread of its own.
class Job : public HostContext {
public:
    struct Work {
        std::string kind;  // as in its route
        std::shared_ptr<Upload> upload;
        std::function<Result<Product>(Job&, const Upload&)> run;
    };

    Job(Work work, int threads);
    ~Job() override;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    void stop() { stopping_ = true; }
    bool stopping() const override { return stopping_ || HostContext::stopping(); }

    void show(std::string_view status, double fraction_done) override;
    void plot(const std::vector<CnnCurvePoint>& curve);
    void warn(std::string_view warning) override;

    const std::string& kind() const { return kind_; }
    bool trains() const { return kind_ != "scrape"; }
    bool running() const;

    // As JobReport in apps/web/src/job.ts.
    std::string report() const;
    std::optional<std::string> result() const;

private:
    std::string kind_;
    std::vector<std::string> files_;
    std::shared_ptr<Upload> upload_;  // until the work ends
    std::atomic<bool> stopping_ = false;
    mutable std::mutex state_mutex_;
    std::string status_ = "Starting";
    double fraction_done_ = 0;
    std::vector<CnnCurvePoint> curve_;
    std::vector<std::string> warnings_;
    std::optional<Result<Product>> outcome_;
    std::thread thread_;
};

// The latest jobs. They go on without their page, and any page can find them.
class Jobs {
public:
    explicit Jobs(int threads);

    // Returns the job's number. The reading of a video ends the one before it, so that a closed page never keeps
    // another from working. Training takes minutes, and is refused while another is under way.
    Result<std::string> start(Job::Work work);
    std::shared_ptr<Job> find(const std::string& number);

    // JSON: the number and the kind of each, the oldest first.
    std::string list();

private:
    struct Entry {
        std::string number;
        std::shared_ptr<Job> job;
    };

    int threads_;
    std::mutex mutex_;
    std::int64_t last_number_;
    std::vector<Entry> entries_;
};

}  // namespace longbar::server
