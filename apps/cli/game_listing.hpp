#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"
#include "records/game_record.hpp"

namespace longbar::cli {

// A counter, or a question mark where it was not seen.
std::string shown(std::optional<std::int64_t> counter);

// Each game's placements, gaps, lines and score.
std::string table_of(std::span<const GameRecord> records);

}  // namespace longbar::cli
