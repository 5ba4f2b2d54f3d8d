#pragma once

#include <string_view>

namespace longbar {

// A change of the rules or of a player's choices declares its new signature here.
inline constexpr std::string_view kKnownSignature = "b546da608bace547";

}  // namespace longbar
