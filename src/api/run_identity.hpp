#pragma once

#include <span>

#include "api/players.hpp"

namespace longbar::api {

// Tells a player from all others. For one of Longbar's own, that is the checksum of its file. One in another language
// may change behind its name, so its program counts too, and its ratings of 512 fixed positions under these rules.
Result<std::uint64_t> fingerprint_of(const NamedPlayer& named, const Rules& rules, Context& context);

// What a run of these players is known by, but for the settings that its request adds.
Result<RunIdentity> identity_of(std::string command, std::span<const NamedPlayer> players, const GameSettings& game,
                                LongRun& run);

}  // namespace longbar::api
