#include "host/progress.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <cstdio>
#include <utility>

#include "host/terminal.hpp"

namespace longbar {

std::string format_duration(double seconds) {
    const auto whole = static_cast<std::int64_t>(seconds);
    if (whole < 100) return fmt::format("{} s", whole);
    if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
    return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

Progress::Progress() : terminal_(errors_go_to_terminal()) {}

Progress::~Progress() { erase(); }

void Progress::show(std::string_view status, double fraction_done) {
    const std::lock_guard lock(mutex_);
    const double now = seconds();
    if (!first_) first_ = {now, fraction_done};
    if (now - last_shown_ < (terminal_ ? 0.1 : 10)) return;
    last_shown_ = now;
    std::string line(status);
    if (const double gain = fraction_done - first_->fraction_done; gain > 0 && fraction_done < 1) {
        line += ", " + format_duration((now - first_->seconds) * (1 - fraction_done) / gain) + " left";
    }
    // Wrapping is off for the line, since a wrapped one could not be redrawn.
    std::fputs((terminal_ ? "\r\x1b[?7l" + line + "\x1b[K\x1b[?7h" : line + "\n").c_str(), stderr);
    showing_ = terminal_;
}

void Progress::say(std::string_view line) {
    const std::lock_guard lock(mutex_);
    erase();
    std::fputs(fmt::format("{}\n", line).c_str(), stderr);
}

void Progress::warn(std::string_view warning) { say(fmt::format("warning: {}", warning)); }

void Progress::erase() {
    if (std::exchange(showing_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace longbar
