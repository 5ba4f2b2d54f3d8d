#pragma once

#include <memory>
#include <string>
#include <vector>

#include "api/flags.hpp"
#include "cli/output.hpp"

namespace longbar::cli {

using api::Flag;
using api::Flags;

// A command fills in a request of `api` or `jobs`, makes the call and prints the result. When run() is called, the
// flags are filled in and within their ranges. An error from it is printed, and the exit status is 1.
class Command {
public:
    virtual ~Command() = default;
    virtual Flags flags() = 0;

    // Refuses flags that are missing or clash, which is bad usage: the exit status is 2.
    virtual Status check_usage() const { return {}; }

    virtual bool trains_cnn() const { return false; }
    virtual Status run() = 0;
};

struct CommandEntry {
    std::string name;  // "train value" is the subcommand "value" of "train"
    std::string summary;
    std::unique_ptr<Command> command;  // none for a name that only groups subcommands
};

std::vector<CommandEntry> all_commands();

// Flags of the command line itself.
Flag json_flag(bool& json);
Flag threads_flag(int& threads);
Flag speed_flag(double& speed);

// For help: "N" for a whole number, "X" for any number, "FILE", "PLAYER" or "TEXT"; nothing for a switch or a
// positional argument.
std::string value_name(const Flag& flag);

// For help: the flag's own, and for --player the names of the shipped players.
std::string help_of(const Flag& flag);

}  // namespace longbar::cli
