#include "support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "support/files.hpp"

namespace longbar {

std::string longbar_program() {
    const char* other = std::getenv("LONGBAR_UNDER_TEST");
    return other != nullptr ? other : built_path("longbar");
}

Outcome run_program(const std::vector<std::string>& command) {
    const Scratch scratch;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, scratch.path("out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, scratch.path("err").c_str(), O_WRONLY | O_CREAT, 0600);
    std::vector<char*> words(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) words[i] = const_cast<char*>(command[i].c_str());
    pid_t child = 0;
    const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return {127, "", "cannot start " + command[0]};
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contents_of(scratch.path("out")),
            contents_of(scratch.path("err"))};
}

Outcome run_longbar(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), longbar_program());
    return run_program(arguments);
}

testing::AssertionResult refused(const Outcome& outcome, const std::string& cause, int status) {
    const bool one_line = outcome.err.find('\n') + 1 == outcome.err.size();
    if (outcome.status == status && outcome.out.empty() && one_line && outcome.err.find(cause) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "status " << outcome.status << "\nstdout: " << outcome.out
                                       << "\nstderr: " << outcome.err;
}

}  // namespace longbar
