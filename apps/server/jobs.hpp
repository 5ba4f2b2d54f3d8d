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

#include "core/result.hpp"
#include "host/host_context.hpp"
#include "train/cnn/curve.hpp"

namespace longbar::server {

// A request's body, in a private temporary folder that lasts as long as this object.
class Upload {
public:
    // The user's name for the file is only shown. Its extension is kept if it is plain letters and digits.
    static Result<std::shared_ptr<Upload>> create(const std::string& name);

    Upload(std::string folder, const std::string& name);
    ~Upload();
    Upload(const Upload&) = delete;
    Upload& operator=(const Upload&) = delete;

    const std::string& path() const { return path_; }
    const std::string& name() const { return name_; }

    // A path for the work's own files, which go with the upload.
    std::string beside(const std::string& file) const { return folder_ + "/" + file; }

    // A message about the file, with the user's name for it in place of ours.
    std::string in_users_words(std::string message) const;

private:
    std::string folder_;
    std::string name_;
    std::string path_;
};

// Long work on a thread of its own.
class Job : public HostContext {
public:
    // Returns the bytes of the file that it made.
    using Work = std::function<Result<std::string>(Job&)>;

    Job(Work work, int threads);
    ~Job() override;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    void stop() { stopping_ = true; }
    bool stopping() const override { return stopping_ || HostContext::stopping(); }

    void show(std::string_view status, double fraction_done) override;
    void plot(const std::vector<CnnCurvePoint>& curve);
    void warn(std::string_view warning) override;

    // What it is told speaks of this file by the user's name for it.
    void work_on(const Upload* upload) { upload_ = upload; }

    // As JobReport in apps/web/src/job.ts.
    std::string report() const;
    std::optional<std::string> result() const;

private:
    const Upload* upload_ = nullptr;
    std::atomic<bool> stopping_ = false;
    mutable std::mutex state_mutex_;
    std::string status_ = "Starting";
    double fraction_done_ = 0;
    std::vector<CnnCurvePoint> curve_;
    std::vector<std::string> warnings_;
    std::optional<Result<std::string>> outcome_;
    std::thread thread_;
};

// The latest job of each kind. A new one ends the one before it, so a closed page never keeps another from working.
class Jobs {
public:
    explicit Jobs(int threads) : threads_(threads) {}

    // Returns the job's number.
    std::string start(const std::string& kind, Job::Work work);
    std::shared_ptr<Job> find(const std::string& number);

private:
    struct Entry {
        std::string kind;
        std::string number;
        std::shared_ptr<Job> job;
    };

    int threads_;
    std::mutex mutex_;
    std::uint64_t started_ = 0;
    std::vector<Entry> entries_;
};

}  // namespace longbar::server
