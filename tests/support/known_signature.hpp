#pragma once

#include <string_view>

namespace longbar {

// A change of the rules or of a player's choices declares its new signature here.
inline constexpr std::string_view kKnownSignature = "4cc094a255a0f7af";

}  // namespace longbar
