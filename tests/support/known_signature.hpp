#pragma once

#include <string_view>

namespace longbar {

// A change of the rules or of a player's choices declares its new signature here.
inline constexpr std::string_view kKnownSignature = "e143b773d1766e56";

}  // namespace longbar
