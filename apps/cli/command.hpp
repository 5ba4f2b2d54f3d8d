#pragma once

#include <memory>
#include <string>
#include <vector>

#include "flags.hpp"
#include "output.hpp"

namespace longbar::cli {

// A command parses, calls the library and prints. When run() is called, the flags are filled in and within their
// ranges. An error from it is printed, and the exit status is 1.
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

}  // namespace longbar::cli
