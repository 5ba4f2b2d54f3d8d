#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/rules.hpp"

// Rules as checkpoints and CSV files store them.
namespace longbar {

// Each value under the name of its flag, without the dashes. First comes the set. What is the set's default, or plays
// no part in it, is left out: so a setting that is added later does not change what is stored for the other rules.
std::vector<std::pair<std::string_view, std::string>> settings_of(const Rules& rules);

// The same on one line: "nes level=19 taps=das max-lines=230".
std::string format_rules(const Rules& rules);
Result<Rules> parse_rules(std::string_view text);

}  // namespace longbar
