#pragma once

#include "core/situation.hpp"

// An action is 40 x depth + 10 x quarter turns clockwise from the spawn + the piece's leftmost column. Of turns that
// look alike the first counts. Depth 0 is the straight drop, and depth n the nth tuck or spin under it.
namespace longbar::python {

using Action = std::int16_t;

inline constexpr int kDropActions = 4 * kColumns;
inline constexpr int kDepths = 10;

constexpr int action_count(RuleSet set) { return set == RuleSet::Nes ? kDepths * kDropActions : kDropActions; }

// The action of each move. `legal` are all the legal ones, in the order of legal_moves.
void write_actions(const Board& board, std::span<const Move> legal, Action* actions);

// The same for any moves, such as those that are left after a reaction time.
void write_actions_of_some(const Situation& situation, std::span<const Move> moves, Action* actions);

// Without gravity a move follows from its action, so a bit for each open one is enough.
std::uint64_t open_drops(const Situation& situation);
Move drop_of(const Situation& situation, int action);

}  // namespace longbar::python
