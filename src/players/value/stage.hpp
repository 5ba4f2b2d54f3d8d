#pragma once

#include <cstdint>

#include "core/scoring.hpp"
#include "players/value/pace.hpp"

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
inline constexpr Loss kMostBonus = value_input::kStakes.back() * kTetrisLoss - kLinesInSight * kLineLoss;

// Encoding 2 has every input twice: for the easy paces, and from here for the hard ones.
inline constexpr int kFirstHardRow = value_input::kPlainMoves.end();

// How a later loss counts for less. By the piece, the cells on the board count as if they were sure to be cleared.
// That is close where games are long; at a hard pace it would reward stacking to the top.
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

    bool over = false;  // the cap is reached
    bool das = false;
    bool hard = false;  // see GamePace
    Fade fade = Fade::None;
    Loss stake = 0;              // the loss of a top-out, and so the greatest there is
    Loss worth = 0;              // what is to come if nothing is lost, for an earlier stage that leads here
    std::int32_t stake_log = 0;  // the stake's logarithm in tetrises, on the network's scale
    ActiveInputs inputs;
    ValueNet::Setting setting;
};

// A pace that begins so many lines on, or none.
struct ComingPace {
    const GamePace* pace = nullptr;
    int lines = 0;
};

// Stages of encoding 2, each perhaps with a `faster` easy pace in sight. One that is far from the cap and from the
// next hard pace, with a bonus of 0 to kMostBonus:
Stage steady_stage(const ValueNet& net, const GamePace& pace, ComingPace faster, Loss bonus);

// One that is near its `end`: a pace, or the cap if there is none. From there on, at most `ceiling` can be gained.
Stage closing_stage(const ValueNet& net, const GamePace& pace, ComingPace faster, ComingPace end, Loss ceiling);

// The mean over the pieces. An empty board stands in for the sound stacks of a game that goes well.
Loss empty_board_loss(const ValueNet& net, const Stage& stage);

}  // namespace longbar
