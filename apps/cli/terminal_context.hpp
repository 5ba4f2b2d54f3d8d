#pragma once

#include <memory>
#include <optional>

#include "host/exec_player.hpp"
#include "host/host_context.hpp"
#include "host/interrupt.hpp"

namespace longbar::cli {

// Tells the user on standard error, and takes Ctrl-C as a request to stop once the work allows it.
class TerminalContext : public HostContext {
public:
    using HostContext::HostContext;

    void show(std::string_view status, double fraction_done) override { progress_->show(status, fraction_done); }
    void warn(std::string_view warning) override { progress_->warn(warning); }
    void next_stage() override { progress_.emplace(); }
    void allow_stop() override { catch_interrupts(); }
    Result<std::unique_ptr<Player>> start_player(const std::string& command) override {
        return start_exec_player(command);
    }

    // A line that stays, above the status.
    void say(std::string_view line) { progress_->say(line); }

private:
    std::optional<Progress> progress_{std::in_place};
};

// As an argument, `*on_terminal(threads)` lasts for one call, so its status line is gone when the result is printed.
inline std::unique_ptr<Context> on_terminal(int threads = 1) { return std::make_unique<TerminalContext>(threads); }

}  // namespace longbar::cli
