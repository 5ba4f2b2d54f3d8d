#pragma once

#include "api/json_fwd.hpp"
#include "api/players.hpp"
#include "arena/move_match.hpp"
#include "dataset/dataset.hpp"

namespace longbar::api {

Flags level_flags(LevelRange& levels);

// How often players pick the recorded move. A game keeps its own rules, but for what the settings say.
struct MatchRequest {
    GameSettings game;
    LevelRange levels;
    std::vector<std::string> only;

    Flags flags();
};

struct MatchResult {
    std::vector<GameRecord> games;
    std::vector<RecordedMove> moves;  // they point into `games`, so a result may be moved and not copied
    std::vector<MoveRanks> players;
};

// `source` names the games in an error.
Result<MatchResult> match(MatchRequest request, std::vector<GameRecord> games, std::string_view source,
                          std::span<const NamedPlayer> players, Context& context);

Json json_of(const MatchResult& result);

}  // namespace longbar::api
