#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.hpp"
#include "records/game_record.hpp"

namespace longbar {

// The .games format keeps everything in a GameRecord, in ten bytes a turn, or thirty with its path.
// docs/formats.md has the layout.
inline constexpr int kGamesVersion = 3;

// Refuses more than one file may hold.
Status check_record_counts(std::size_t games, std::size_t turns);

// The same, and it refuses what would not read back.
Status check_storable(std::span<const GameRecord> records);

// By the first bytes alone, so that a damaged file still counts.
bool looks_like_games_file(std::string_view bytes);

Result<std::vector<GameRecord>> parse_games_file(std::string_view bytes);
std::string format_games_file(std::span<const GameRecord> records);

}  // namespace longbar
