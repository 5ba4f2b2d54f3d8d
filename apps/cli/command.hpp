#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/result.hpp"

namespace longbar::cli {

// A flag such as "--games", or a positional argument such as "FILE", and the variable that it fills.
// The variable's first value is the default. A bool is a switch, and a vector may be repeated.
struct Flag {
    std::string name;
    std::variant<bool*, int*, std::int64_t*, std::uint64_t*, double*, std::string*, std::optional<int>*,
                 std::optional<std::int64_t>*, std::optional<double>*, std::vector<std::string>*>
        variable;
    std::string help;
    bool required = false;
    std::string alone;  // if not empty, a whole-number flag may come without a value, and then has this one
};
using Flags = std::vector<Flag>;

inline constexpr bool kRequired = true;

Flags operator+(Flags left, const Flags& right);

// A command parses, calls the library and prints. An error from run() is printed, and the exit status is 1.
class Command {
public:
    virtual ~Command() = default;
    virtual Flags flags() = 0;
    virtual Status run() = 0;
};

struct CommandEntry {
    std::string name;  // "train value" is the subcommand "value" of "train"
    std::string summary;
    std::unique_ptr<Command> command;  // none for a name that only groups subcommands
};

std::vector<CommandEntry> all_commands();

using Json = nlohmann::ordered_json;

Flag json_flag(bool& json);
Flag threads_flag(int& threads);

// For a flag's value: "--games is 0; expected 1 to 1,000,000".
Status check_flag(std::string_view name, double value, double low, double high);
Status check_threads(int threads);

// To stdout. Unlike fmt::print, these never throw: main reports a failed write.
void print(std::string_view text);
void print_json(const Json& object);

}  // namespace longbar::cli
