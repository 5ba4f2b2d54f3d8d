#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/result.hpp"

namespace longbar {

// The bytes of a shipped player's file, by the player's name.
using PlayerFiles = std::function<Result<std::string>(std::string_view name)>;

// Sixteen hexadecimal digits that sum up fixed games of shipped players under all three rule sets. They are the same
// on every instruction set and in the browser, and change when the rules or a player's choices do.
Result<std::string> bench_signature(const PlayerFiles& files);

}  // namespace longbar
