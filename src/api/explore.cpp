#include "api/explore.hpp"

#include "arena/recorded_moves.hpp"

namespace longbar::api {

Result<TriedMove> try_move(const RateRequest& request, const NamedPlayer& judge) {
    LONGBAR_TRY(move, grade_played(request, judge));
    LONGBAR_TRY(after, situation_of(request));
    const Placement placement = move.turn.placement;
    play_move(after, move_to(after, placement).value_or(Move{placement}));
    Fields fields = position_of(after);
    fields["score"] = std::to_string(after.score);
    for (const char* dealt : {"piece", "next"}) fields.erase(dealt);
    return TriedMove{std::move(move), std::move(fields)};
}

}  // namespace longbar::api
