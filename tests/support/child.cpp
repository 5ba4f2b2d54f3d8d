#include "support/child.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>

namespace longbar {

Child::Child(const std::vector<std::string>& command) {
    std::array<int, 2> ends{};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    const timeval patience{.tv_sec = 60};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, scratch_.write("err", "").c_str(), O_WRONLY, 0);
    std::vector<char*> words(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) words[i] = const_cast<char*>(command[i].c_str());
    const int error = posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) throw std::runtime_error("cannot start " + command[0]);
    stream_ = fdopen(ends[0], "r");
}

Child::~Child() {
    kill(id_, SIGTERM);
    std::fclose(stream_);
    waitpid(id_, nullptr, 0);
}

void Child::write(std::string_view bytes) const { send(fileno(stream_), bytes.data(), bytes.size(), MSG_NOSIGNAL); }

std::optional<std::string> Child::read_line() {
    std::string line;
    for (int letter = std::fgetc(stream_); letter != EOF; letter = std::fgetc(stream_)) {
        if (letter == '\n') return line;
        line += static_cast<char>(letter);
    }
    return std::nullopt;
}

std::string Child::errors() const { return contents_of(scratch_.path("err")); }

}  // namespace longbar
