#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/range.hpp"
#include "runs/long_run.hpp"

// Each request lists its members once, as flags with their help and limits. The command line makes its options of that
// list, and the other front ends fill it from named text.
namespace longbar::api {

// The limits that several requests share. docs/limits.md lists all of them.
inline constexpr Range kSecondsRange{0.01, 1e7};
inline constexpr Range kSearchRange{0, 1e7};
inline constexpr Range kLearningRateRange{1e-9, 1e38};  // what a float holds
inline constexpr Range kShareRange{0, 1};
inline constexpr double kMaxGames = 1e6;
inline constexpr double kMaxCount = 1e15;  // of pieces, lines, positions or steps; a double holds it exactly

// What a request does with the file that a flag names. A player may also be a shipped one, or a command.
enum class FileRole : std::uint8_t { None, Input, Player, Output };

// A flag such as "--games", or a positional argument such as "FILE", and the variable that it fills.
// The variable's first value is the default. A bool is a switch, and a vector may be repeated.
struct Flag {
    std::string name;
    std::variant<bool*, int*, std::int64_t*, std::uint64_t*, double*, std::string*, std::optional<int>*,
                 std::optional<std::int64_t>*, std::optional<double>*, std::vector<std::string>*>
        variable;
    std::string help;
    std::optional<Range> range;  // of a number, unless the use case checks it
    bool* alone = nullptr;       // if given, a number may be left out after its flag, which sets this instead
    bool required = false;
    FileRole file = FileRole::None;
};
using Flags = std::vector<Flag>;

Flag required(Flag flag);
Flag names_input(Flag flag);
Flag names_player(Flag flag);
Flag names_output(Flag flag);
Flags operator+(Flags left, const Flags& right);

// Gives a flag its value. `name` is what an error calls it. A switch takes "true" or "false".
Status set_flag(const Flag& flag, std::string_view name, std::string_view text);

// Whether a flag has another value than the same flag of a new request.
bool differs(const Flag& flag, const Flag& untouched);

// Numbers are within their ranges, and what is required is not empty.
Status check_values(const Flags& flags);

// Values by the flags' names, without the dashes, as a form or a link has them.
using Fields = std::map<std::string, std::string, std::less<>>;

// Sets and checks the flags that have a field. An empty field leaves the default; one without a flag is the caller's.
Status fill(const Flags& flags, const Fields& fields);

// Flags that mean the same in every request.
Flag seed_flag(std::uint64_t& seed);
Flag record_flag(std::string& path);
Flag trace_flag(std::string& path);
Flags checkpoint_flags(Checkpointing& checkpointing);

}  // namespace longbar::api
