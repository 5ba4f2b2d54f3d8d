#pragma once

#include <memory>
#include <vector>

#include "tracking/decode/piece_track.hpp"
#include "tracking/decode/prices.hpp"

namespace longbar {

// One stack of the game that was found.
struct DecodedTrack {
    std::shared_ptr<const PieceTrack> track;
    bool sure = false;  // of its arrival: every rival that has another placement, or none, is far less likely
};

// Finds the most likely legal game in the frames of one field.
//
// It keeps several hypotheses. Each supposes a stack, and pays for every cell of a frame that the stack and one moving
// piece do not explain. It moves on by an event: a lock, rows that rise, a cover, or a cut to another stack. The
// cheapest wins some placements later, so no single frame decides. Each placement keeps its margin over the nearest
// rival that lacks it, as in the soft-output Viterbi algorithm.
class Decoder {
public:
    explicit Decoder(const Prices& prices = {}) : prices_(prices) {}

    // Returns the track, if any, that no later frame can change now.
    std::optional<DecodedTrack> see(const Evidence& seen);

    // Those after it as the best hypothesis has them, oldest first. The last is the one on the screen.
    std::vector<DecodedTrack> unsettled() const;

    struct Step {
        std::shared_ptr<const PieceTrack> track;  // that it ended
        std::uint64_t key = 0;                    // of that stack and the placement; 0 for a cut
        float margin = kCells;
    };

    struct Hypothesis {
        PieceTrack track;
        Board filled;  // the stack before, with the piece that arrived and its full rows
        double born = 0;
        Board mask;  // where it supposes something in front of the field
        float cost = 0;
        float price = 0;  // of the latest frame
        FrameFit fit;     // at the latest frame
        std::vector<Step> past;
        std::shared_ptr<const std::vector<Placement>> places;  // on its stack; worked out when first needed
    };

    const Hypothesis& best() const { return hypotheses_.front(); }

private:
    void fit_frame(Hypothesis& hypothesis, const Evidence& seen) const;
    void note_frame(Hypothesis& hypothesis, const Evidence& seen) const;
    void offer(Hypothesis child, float event, const Evidence& seen);
    void add_locks(Hypothesis& parent, const Evidence& seen);
    void add_rises(const Hypothesis& parent, const Evidence& seen);
    void add_cover(const Hypothesis& parent, const Evidence& seen);
    void add_cuts(const Hypothesis& parent, const Evidence& seen);
    void keep_the_best();
    bool is_sure(const Step& step) const;

    Prices prices_;
    std::vector<Hypothesis> hypotheses_{1};  // cheapest first
    std::vector<Hypothesis> born_;           // in this frame
    Board last_lit_;
    std::optional<int> shown_lines_;
    double last_seconds_ = 0;
    int repeats_ = 0;
    bool front_is_sure_ = false;  // the arrival of the oldest unsettled track
};

}  // namespace longbar
