#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace longbar {

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// "42 s", "3 min 05 s" or "2 h 10 min".
std::string format_duration(double seconds);

// A status line on stderr: redrawn in place on a terminal, and elsewhere printed every ten seconds. Thread-safe.
class Progress {
public:
    Progress();
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    // With the fraction done, the line also tells the time left.
    void show(std::string_view status, double fraction_done = 0);

    // Lines that stay.
    void say(std::string_view line);
    void warn(std::string_view warning);

    double seconds() const { return clock_.seconds(); }

private:
    // A resumed run does not start from nothing, so the pace counts from the first report.
    struct Report {
        double seconds;
        double fraction_done;
    };

    void erase();

    Stopwatch clock_;
    bool terminal_;
    bool showing_ = false;
    double last_shown_ = 0;
    std::optional<Report> first_;
    std::mutex mutex_;
};

}  // namespace longbar
