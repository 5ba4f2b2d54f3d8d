#pragma once

#include <span>
#include <vector>

#include "records/game_record.hpp"

namespace longbar {

// What the player faced at each turn, as it is judged.
std::vector<Situation> situations_to_judge(const GameRecord& record, const Rules& rules);

// Takes a game's turns in order, and gives each the score that was seen, or else the last one with the clears since.
class RunningScore {
public:
    void fill(Situation& situation, const Turn& turn);

private:
    std::int64_t score_ = 0;
};

// Whether the scores of a game with this first turn are the screen's, and not just those of a clip.
inline bool knows_score(const Turn& first) { return first.score || first.lines.value_or(0) == 0; }

// In seconds. A CSV has only frames, which count as a 60th of a second here: enough to put locks in order.
inline double lock_time(const Turn& turn) { return turn.seconds.value_or(static_cast<double>(turn.frame) / 60); }

Board board_after(const Turn& turn);

// The height of the middle, where pieces appear, after this turn.
int middle_height_after(const Turn& turn);

// A record may lack the last two or three pieces of a top-out, so its pile need not touch the top.
inline constexpr int kTopOutRows = 14;

// It came down about where it appeared.
bool is_central(Placement placement);

// The turns before the pile in the middle that ends a game.
std::size_t moves_in_earnest(std::span<const Turn> turns);

}  // namespace longbar
