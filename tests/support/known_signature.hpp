#pragma once

#include <string_view>

namespace longbar {

// A change of the rules or of a player's choices declares its new signature here.
inline constexpr std::string_view kKnownSignature = "2b7033dfefe4eb4b";

}  // namespace longbar
