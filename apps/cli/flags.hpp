#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/range.hpp"

namespace longbar::cli {

// The limits that several commands share. docs/limits.md lists all of them.
inline constexpr Range kSecondsRange{0.01, 1e7};
inline constexpr Range kSearchRange{0, 1e7};
inline constexpr Range kLearningRateRange{1e-9, 1e38};  // what a float holds
inline constexpr Range kShareRange{0, 1};
inline constexpr double kMaxGames = 1e6;
inline constexpr double kMaxCount = 1e15;  // of pieces, lines, positions or steps; a double holds it exactly

// A flag such as "--games", or a positional argument such as "FILE", and the variable that it fills.
// The variable's first value is the default. A bool is a switch, and a vector may be repeated.
struct Flag {
    std::string name;
    std::variant<bool*, int*, std::int64_t*, std::uint64_t*, double*, std::string*, std::optional<int>*,
                 std::optional<std::int64_t>*, std::optional<double>*, std::vector<std::string>*>
        variable;
    std::string help;
    std::optional<Range> range;  // of a number, unless the library checks it
    bool* alone = nullptr;       // if given, a number may be left out after its flag, which sets this instead
    bool required = false;
};
using Flags = std::vector<Flag>;

Flag required(Flag flag);
Flags operator+(Flags left, const Flags& right);

// For help: "N" for a whole number, "X" for any number, "TEXT", or nothing for a switch or a positional argument.
std::string value_name(const Flag& flag);

// After parsing: numbers are within their ranges, and what is required is not empty.
Status check_values(const Flags& flags);

// Flags that mean the same in every command.
Flag json_flag(bool& json);
Flag threads_flag(int& threads);
Flag seed_flag(std::uint64_t& seed);
Flag resume_flag(bool& resume);
Flag speed_flag(double& speed);
Flag record_flag(std::string& path);
Flag trace_flag(std::string& path);

}  // namespace longbar::cli
