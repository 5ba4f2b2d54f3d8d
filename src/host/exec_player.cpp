#include "host/exec_player.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "core/text.hpp"
#include "host/exec_protocol.hpp"
#include "host/interrupt.hpp"
#include "host/progress.hpp"
#include "players/outside_rating.hpp"

namespace longbar {

namespace {

constexpr std::size_t kMaxAnswerBytes = 64 << 10;
constexpr double kAnswerSeconds = 20;
constexpr double kLeavingSeconds = 1;
constexpr int kPollMilliseconds = 50;

double patience_seconds() {
    const char* text = std::getenv("LONGBAR_EXEC_SECONDS");
    const double given = text == nullptr ? 0 : std::strtod(text, nullptr);
    return given > 0 ? given : kAnswerSeconds;
}

// A shell command with a socket for its input and output. It has a process group of its own, so that Ctrl-C is ours
// to handle, and all that it started can be ended with it.
class Process {
public:
    Process() = default;
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    ~Process() {
        if (socket_ >= 0) close(socket_);
        if (id_ <= 0) return;
        how_it_ended();
        kill(-id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    Status start(std::string command) {
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            return fail("{}", std::strerror(errno));
        socket_ = ends[0];
        posix_spawn_file_actions_t streams;
        posix_spawn_file_actions_init(&streams);
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
            posix_spawn_file_actions_adddup2(&streams, ends[1], stream);
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        std::string shell = "sh";
        std::string flag = "-c";
        const std::array<char*, 4> arguments{shell.data(), flag.data(), command.data(), nullptr};
        const int error = posix_spawn(&id_, "/bin/sh", &streams, &attributes, arguments.data(), environ);
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&streams);
        close(ends[1]);
        return error == 0 ? Status() : fail("cannot start it: {}", std::strerror(error));
    }

    // Sends a line and returns the next one that comes back.
    Result<std::string> ask(std::string_view question) {
        const Stopwatch clock;
        while (!question.empty() || received_.find('\n') == std::string::npos) {
            if (received_.size() > kMaxAnswerBytes)
                return fail("its answer is longer than {} KB", kMaxAnswerBytes >> 10);
            if (clock.seconds() > patience_) {
                return fail(
                    "it gave no answer in {} s. Does it flush its output? LONGBAR_EXEC_SECONDS allows it longer",
                    patience_);
            }
            pollfd ready{socket_, static_cast<short>(question.empty() ? POLLIN : POLLOUT), 0};
            if (poll(&ready, 1, kPollMilliseconds) <= 0) {
                if (interrupted() && clock.seconds() > kLeavingSeconds) return fail("stopped while it was thinking");
            } else if (!(question.empty() ? receive_some() : send_some(question))) {
                return fail("it {} before it answered", how_it_ended());
            }
        }
        std::string_view rest = received_;
        std::string line(take_line(rest));
        received_ = std::string(rest);
        return line;
    }

private:
    bool send_some(std::string_view& text) const {
        const ssize_t sent = send(socket_, text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        text.remove_prefix(std::max<ssize_t>(sent, 0));
        return sent >= 0 || errno == EAGAIN;
    }

    bool receive_some() {
        std::array<char, 4096> bytes{};
        const ssize_t count = recv(socket_, bytes.data(), bytes.size(), 0);
        received_.append(bytes.data(), std::max<ssize_t>(count, 0));
        return count > 0;
    }

    // Gives it a moment to end, and leaves it to be reaped.
    std::string how_it_ended() const {
        for (const Stopwatch clock; clock.seconds() < kLeavingSeconds;) {
            siginfo_t end{};
            if (waitid(P_PID, id_, &end, WEXITED | WNOHANG | WNOWAIT) != 0) break;
            if (end.si_pid != 0) {
                return fmt::format("ended {} {}", end.si_code == CLD_EXITED ? "with status" : "by signal",
                                   end.si_status);
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
        return "closed its output";
    }

    pid_t id_ = 0;
    int socket_ = -1;
    double patience_ = patience_seconds();
    std::string received_;
};

class ExecPlayer : public OutsidePlayer {
public:
    explicit ExecPlayer(const std::string& command) : name_(in_quotes("exec:" + command)) {}

    Status start(const std::string& command) { return at(name_, process_.start(command)); }

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override {
        if (moves.empty()) return;
        const std::string question = format_exec_question(situation, moves);
        const std::lock_guard lock(mutex_);
        if (sound_) {
            sound_ = process_.ask(question).and_then(
                [&](std::string answer) { return parse_exec_answer(std::move(answer), ratings.first(moves.size())); });
        }
        if (!sound_) throw std::runtime_error(fmt::format("the player {}: {}", name_, sound_.error().message));
    }

private:
    std::string name_;
    mutable std::mutex mutex_;
    mutable Process process_;
    mutable Status sound_;  // after one failure, no thread asks again
};

}  // namespace

Result<std::unique_ptr<Player>> start_exec_player(const std::string& command) {
    if (trimmed(command).empty()) return fail("the player 'exec:' names no command");
    auto player = std::make_unique<ExecPlayer>(command);
    LONGBAR_CHECK(player->start(command));
    return player;
}

}  // namespace longbar
