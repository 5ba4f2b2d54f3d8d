#include "host/exec_player.hpp"

#include <uv.h>

#include <array>
#include <cstdlib>
#include <mutex>
#include <stdexcept>

#include "core/text.hpp"
#include "host/child_process.hpp"
#include "host/exec_protocol.hpp"
#include "host/interrupt.hpp"
#include "host/progress.hpp"
#include "players/outside_player.hpp"

namespace longbar {

namespace {

constexpr std::size_t kMaxAnswerBytes = 64 << 10;
constexpr double kAnswerSeconds = 20;
constexpr double kSecondsAfterStop = 1;
constexpr int kPollMilliseconds = 50;

double patience_seconds() {
    std::array<char, 64> text{};
    std::size_t size = text.size();
    uv_os_getenv("LONGBAR_EXEC_SECONDS", text.data(), &size);  // on Windows, getenv() misses what Python has set
    const double given = std::strtod(text.data(), nullptr);
    return given > 0 ? given : kAnswerSeconds;
}

class ExecPlayer : public OutsidePlayer {
public:
    ExecPlayer(std::string name, std::unique_ptr<ChildProcess> process)
        : name_(std::move(name)), process_(std::move(process)) {}

protected:
    void ask(const Situation& situation, std::span<const Move> moves, std::span<double> numbers) const override {
        std::string question = format_exec_question(situation, moves);
        const std::lock_guard lock(mutex_);
        if (sound_) {
            sound_ = answer_to(std::move(question)).and_then([&](std::string answer) {
                return parse_exec_answer(std::move(answer), numbers);
            });
        }
        if (!sound_) throw std::runtime_error(fmt::format("the player {}: {}", name_, sound_.error().message));
    }

private:
    // Sends a line and returns the next one that comes back.
    Result<std::string> answer_to(std::string question) const {
        std::string& output = process_->output();
        process_->send(std::move(question));
        for (const Stopwatch clock; process_->sending() || output.find('\n') == std::string::npos;) {
            if (output.size() > kMaxAnswerBytes) return fail("its answer is longer than {} KB", kMaxAnswerBytes >> 10);
            if (process_->output_closed()) {
                return fail("it {} before it answered", process_->ending().value_or("closed its output"));
            }
            if (clock.seconds() > patience_) {
                return fail(
                    "it gave no answer in {} s. Does it flush its output? LONGBAR_EXEC_SECONDS allows it longer",
                    patience_);
            }
            if (interrupted() && clock.seconds() > kSecondsAfterStop) return fail("stopped while it was thinking");
            process_->wait(kPollMilliseconds);
        }
        std::string_view rest = output;
        std::string line(take_line(rest));
        output = std::string(rest);
        return line;
    }

    std::string name_;
    std::unique_ptr<ChildProcess> process_;
    double patience_ = patience_seconds();
    mutable std::mutex mutex_;
    mutable Status sound_;  // after one failure, no thread asks again
};

}  // namespace

Result<std::unique_ptr<Player>> start_exec_player(const std::string& command) {
    if (trimmed(command).empty()) return fail("the player 'exec:' names no command");
    const std::string name = in_quotes("exec:" + command);
    LONGBAR_TRY(process, at(name, ChildProcess::start(command)));
    return std::make_unique<ExecPlayer>(name, std::move(process));
}

}  // namespace longbar
