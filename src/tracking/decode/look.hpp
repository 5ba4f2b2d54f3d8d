#pragma once

#include <vector>

#include "tracking/cell_sets.hpp"
#include "tracking/decode/evidence.hpp"

namespace longbar {

// How blocks and empty cells look in one place of one recording. It corrects the network, which knows only drawings.
class Look {
public:
    Look() { grounds_.fill(255); }

    Evidence weigh(const FieldReading& reading);

    // Learns the kinds of block from those that the network is sure of. A single picture can teach this much.
    void study(const FieldReading& reading);

    // Learns from a frame that the rules explain: `stack`, whose newest blocks are `placed`, and the piece in `fit`.
    void learn(const Evidence& seen, const Board& stack, const Board& placed, const FrameFit& fit);

private:
    // What is known of one cell.
    struct Spot {
        std::optional<CellLook> empty;
        std::optional<CellLook> decoy;  // how it looked when it was empty, and the network took it for something
        float false_light = 0;          // the share of the recent time in which it was lit, and could not be a block
    };

    struct Verdict {
        CellSight sight;
        float log_odds = 0;  // of a block
        bool junk = false;
    };

    Verdict verdict_on(const CellSight& sight, int cell) const;
    void add_block(const CellLook& look);
    void follow_grounds(const CellSights& sights, float seconds);

    std::vector<CellLook> blocks_;  // the one seen latest comes last
    std::array<Spot, kCells> spots_;
    std::array<float, kCells> grounds_;  // the luma behind each cell
    Board crossed_;                      // by a piece, since they were last learnt
    double studied_at_ = -1;
    double learnt_at_ = -1;

    std::array<Verdict, kCells> verdicts_;  // on the latest sights
    Board outdated_ = whole_rows(kVisibleRows);
};

}  // namespace longbar
