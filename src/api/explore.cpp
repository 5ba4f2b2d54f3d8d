#include "api/explore.hpp"

#include <algorithm>

#include "core/notation.hpp"

namespace longbar::api {

std::optional<Fields> after_played(const RatedMoves& rated) {
    if (!rated.played) return std::nullopt;
    const Placement placement = rated.played->turn.placement;
    const auto listed = std::ranges::find(rated.moves, placement,
                                          [](const RatedMoves::Entry& entry) { return entry.rated.move.placement; });
    Situation after = rated.situation;
    play_move(after, listed == rated.moves.end() ? Move{placement} : listed->rated.move);
    Fields fields{{"board", format_board(after.board)},
                  {"level", std::to_string(after.level)},
                  {"lines", std::to_string(after.lines)},
                  {"score", std::to_string(after.score)}};
    if (after.rules.limits.das) fields["charge"] = std::to_string(after.das_charge);
    return fields;
}

}  // namespace longbar::api
