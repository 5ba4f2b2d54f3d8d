#pragma once

#include <cstdint>

#include "core/scoring.hpp"
#include "players/value/speed_class.hpp"

namespace longbar {

// Points that a game falls short of one with tetrises alone, divided by (level + 1), in 256ths.
using Loss = std::int64_t;

inline constexpr Loss kLossPerPoint = 256;
inline constexpr Loss kLineLoss = clear_points(4, 0) / 4 * kLossPerPoint;  // a line's worth as part of a tetris
inline constexpr Loss kTetrisLoss = 4 * kLineLoss;

constexpr Loss burn_loss(int rows) { return rows * kLineLoss - clear_points(rows, 0) * kLossPerPoint; }

// Far from the cap and from the next speed, encoding 2 learns a game that ends by chance, after this many lines on
// average, and then pays a bonus that stands for all the rest of the real one.
inline constexpr int kLinesInSight = 40;

// For an index of kStakes.
constexpr Loss bonus_of_stake(int stake) {
    return value_input::kStakes[stake] * kTetrisLoss - kLinesInSight * kLineLoss;
}

inline constexpr Loss kMostBonus = bonus_of_stake(value_input::kStakes.size() - 1);

// Every input has a row in each of three tables: for easy speeds, for hard ones, and in encoding 3 for easy speeds with
// misdrops. Hard speeds with misdrops share the second, and have only their heads to themselves.
inline constexpr int kTableRows = value_input::kPlainMoves.end();
inline constexpr int kFirstSlipRow = 2 * kTableRows;

// The share of misdrops, in half octaves from kLeastMisdrops. These rows follow the tables.
inline constexpr InputGroup kEasyMisdrops{3 * kTableRows, 15};
inline constexpr InputGroup kHardMisdrops = kEasyMisdrops.then(kEasyMisdrops.size);

// How a later loss counts for less. By the piece, the cells on the board count as if they were sure to be cleared.
// That is close where games are long; at a hard speed it would reward stacking to the top.
enum class Fade : std::uint8_t { None, ByPiece, ByLine };

// All that the value network is told besides the board, at one line count, and what its outputs mean there.
struct Stage {
    // Sets the stake, and sums the inputs. Call it last.
    void finish(const ValueNet& net, Loss top_out);

    // What the network says of a board, for each piece to come.
    PerPiece<Loss> losses(const ValueNet& net, const Board& board, int das_charge) const;

    // The same inputs as one list of the network's rows, for training.
    ActiveInputs inputs_for(const Board& board, int das_charge) const;

    // An output is about log2 of the loss in tetrises, bent so that the loss never passes the stake.
    Loss loss_of(std::int32_t output) const;

    // The loss here of clearing `rows` rows, which leads to `next`, and then losing `later` there.
    Loss loss_through(int rows, const Stage& next, Loss later) const {
        if (fade == Fade::ByPiece) return burn_loss(rows) + later - later / 100;
        if (fade == Fade::ByLine) return burn_loss(rows) + later - later * rows / kLinesInSight;
        return stake - clear_points(rows, 0) * kLossPerPoint - std::max<Loss>(next.worth - later, 0);
    }

    bool over = false;    // the cap is reached
    int full_charge = 0;  // of a hand that holds keys, whose charge is told
    bool hard = false;    // see SpeedClass
    Fade fade = Fade::None;
    Loss stake = 0;              // the loss of a top-out, and so the greatest there is
    Loss worth = 0;              // what is to come if nothing is lost, for an earlier stage that leads here
    std::int32_t stake_log = 0;  // the stake's logarithm in tetrises, on the network's scale
    ActiveInputs inputs;
    ValueNet::Setting setting;
};

// A speed that begins so many lines on, or none.
struct ComingSpeed {
    const SpeedClass* speed = nullptr;
    int lines = 0;
};

// Stages of encoding 2, each perhaps with a `faster` easy speed in sight. One that is far from the cap and from the
// next hard speed, with a bonus of 0 to kMostBonus:
Stage steady_stage(const ValueNet& net, const SpeedClass& speed, ComingSpeed faster, Loss bonus);

// One that is near its `end`: a speed, or the cap if there is none. From there on, at most `ceiling` can be gained.
Stage closing_stage(const ValueNet& net, const SpeedClass& speed, ComingSpeed faster, ComingSpeed end, Loss ceiling);

// From one size up to another, to the nearest.
int quarter_octaves(std::int64_t size, std::int64_t from);

// Two rows that are half an octave apart, or one of them twice, tell a size to a quarter of an octave.
void add_in_halves(InputGroup rows, int quarters, ActiveInputs& inputs);

// The mean over the pieces. An empty board stands in for the sound stacks of a game that goes well.
Loss empty_board_loss(const ValueNet& net, const Stage& stage);

}  // namespace longbar
