#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.hpp"
#include "records/game_record.hpp"

namespace longbar {

// A row for each turn. Only `board` and `cells` are required; `origin` stands in where the rows name no source.
// A gap is wherever a row does not lead to the next one's board.
Result<std::vector<GameRecord>> parse_record_csv(std::string_view bytes, std::string_view origin);

// Refuses records whose table would not read back.
Status check_fit_for_csv(std::span<const GameRecord> records);

// Paths, times and final scores are left out. Games of several origins are numbered on, so that player and game always
// tell them apart.
std::string format_record_csv(std::span<const GameRecord> records);

}  // namespace longbar
