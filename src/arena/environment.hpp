#pragma once

#include <span>
#include <vector>

#include "arena/game.hpp"

// Games for an agent that learns: it answers with a number, and gets a reward.
namespace longbar {

// An action is 40 x depth + 10 x quarter turns clockwise from the spawn + the piece's leftmost column. Of turns that
// look alike the first counts. Depth 0 is the straight drop, and depth n the nth tuck or spin under it.
inline constexpr int kDropActions = 4 * kColumns;
inline constexpr int kDepths = 10;

constexpr int action_count(RuleSet set) { return set == RuleSet::Nes ? kDepths * kDropActions : kDropActions; }

// The action of each move. `moves` are all the legal ones, in the order of legal_moves.
std::vector<int> actions_of(const Board& board, std::span<const Move> moves);

// The lowest `rows` rows of a board, from the top, a byte 0 or 1 for each cell.
void write_cells(const Board& board, int rows, std::uint8_t* cells);

struct StepResult {
    std::int64_t reward = 0;  // the points gained; under research rules, the lines
    bool terminated = false;  // the game is lost
    bool truncated = false;   // the line cap is reached
    bool illegal = false;     // the action was not open, which loses the game
};

// A step is a placement.
class PlacementEnvironment {
public:
    PlacementEnvironment(const Rules& rules, Random pieces, const GameStart& start);

    StepResult step(int action);

    const PlacementGame& game() const { return game_; }
    bool over() const { return over_; }

    // For each action, whether it is open. None is once the game is over.
    void write_mask(bool* mask) const;

private:
    void list_actions();
    std::optional<Move> move_of(int action) const;

    PlacementGame game_;
    bool over_ = false;

    // Without gravity a move follows from its action, so a bit for each is enough. That is most of a step's speed.
    std::uint64_t open_drops_ = 0;
    std::vector<Move> moves_;
    std::vector<int> actions_;
};

// A step is a frame of the console.
class FrameEnvironment {
public:
    FrameEnvironment(const Rules& rules, std::uint64_t seed, const GameStart& start)
        : console_(Console::start(rules, seed, start)), scorekeeper_(rules, start.lines) {}

    StepResult step(Buttons buttons);

    const Console& console() const { return console_; }
    bool over() const { return scorekeeper_.result().over(); }

private:
    Console console_;
    Scorekeeper scorekeeper_;
};

}  // namespace longbar
