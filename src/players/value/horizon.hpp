#pragma once

#include <array>
#include <cstdint>

#include "core/situation.hpp"
#include "net/value_net.hpp"

namespace longbar {

// Points that a game falls short of one with tetrises alone, divided by (level + 1), in 256ths.
using Loss = std::int64_t;

inline constexpr Loss kLossPerPoint = 256;
inline constexpr Loss kLineLoss = clear_points(4, 0) / 4 * kLossPerPoint;  // a line's worth as part of a tetris
inline constexpr Loss kTetrisLoss = 4 * kLineLoss;

constexpr Loss burn_loss(int rows) { return rows * kLineLoss - clear_points(rows, 0) * kLossPerPoint; }

extern const int kValueInputCount;
extern const int kValueHeadCount;

// All that the value network is told besides the board, at one line count.
struct Stage {
    bool over = false;           // the cap is reached; `stake` is then the loss, for the lines that the last clear left
    Loss stake = 0;              // the loss of a top-out, and so the greatest there is
    std::int32_t stake_log = 0;  // its logarithm in tetrises, on the network's scale
    int head = 0;
    int charge_input = -1;  // under DAS, the input for no charge
    ActiveInputs inputs;

    ActiveInputs inputs_for(const Board& board, int das_charge) const;

    // An output is about log2 of the loss in tetrises, bent so that the loss never passes the stake.
    Loss loss_of(std::int32_t output) const;
};

// How the rest of a game looks from one situation. The cap and the next speed count only once they are near, and the
// stake is fixed for a whole search: otherwise a step in these inputs would sway the choice of when to clear.
class Horizon {
public:
    static constexpr int kNearLines = 32;
    static constexpr int kHorizonLines = 1000;

    explicit Horizon(const Situation& root);

    // At a line count from the root's on.
    const Stage& stage(std::int64_t lines);

    // A later loss counts 1% less for each piece, except near the cap, where all of them are in sight.
    Loss discounted(Loss loss) const { return near_cap_ ? loss : loss - loss / 100; }

    // About the points still to come for a good stack, up to the cap or the horizon.
    std::int64_t points_in_play() const { return points_in_play_; }

private:
    static constexpr int kMaxLinesAhead = 31;

    Stage make_stage(int lines_ahead) const;

    Rules rules_;
    int level_;
    std::int64_t lines_;
    std::int64_t lines_left_;  // to the cap, or to a speed at which the hands can no longer score
    int lines_to_faster_ = 0;  // 0 unless it is near
    int faster_mobility_ = 0;
    bool near_cap_;
    int stake_class_ = 0;
    std::int64_t points_in_play_ = 0;
    std::array<Stage, kMaxLinesAhead + 1> stages_;
    std::uint32_t stages_made_ = 0;
};

}  // namespace longbar
