#include "tracking/games/game_variant.hpp"

#include <algorithm>
#include <cmath>

#include "core/notation.hpp"

namespace longbar {

namespace {

constexpr int kFewestSpawns = 6;
constexpr int kFewestTimings = 6;
constexpr double kPalFrame = 1 / kPalTiming.frames_per_second;
constexpr int kSoftDropFrames = 2;

Piece mirror_image(Piece piece) {
    using enum Piece;
    return PerPiece<Piece>{T, L, S, O, Z, J, I}[index_of(piece)];
}

Placement mirror_image(Placement placement) {
    Cells cells = placement.cells();
    for (Cell& cell : cells) cell.column = kColumns - 1 - cell.column;
    return *placement_of(cells);
}

int pal_frames_a_row(int level) { return gravity_at(level, {}, Region::Pal).frames; }

// How much likelier some timings are under PAL, as a logarithm. One that suits neither console is left out.
class Odds {
public:
    void add(double seconds, double on_ntsc, double on_pal) {
        constexpr double kSpread = 0.02;  // of a time taken from two pictures
        const double from_ntsc = (seconds - on_ntsc) / kSpread;
        const double from_pal = (seconds - on_pal) / kSpread;
        ++timings_;
        if (std::min(std::abs(from_ntsc), std::abs(from_pal)) > 2.5) return;
        ++used_;
        for_pal_ += std::clamp((from_ntsc * from_ntsc - from_pal * from_pal) / 2, -3.0, 3.0);
    }

    bool exceeds(double log_odds) const {
        return used_ >= kFewestTimings && 3 * used_ > timings_ && for_pal_ > log_odds;
    }
    int used() const { return used_; }

private:
    int timings_ = 0;
    int used_ = 0;
    double for_pal_ = 0;
};

}  // namespace

std::optional<bool> is_mirrored(std::span<const Stretch> game) {
    // A piece may have moved before it is first seen. O and I appear in the very middle, and so show how often.
    std::array<int, kColumns> odd{};
    int even = 0;
    int even_to_the_left = 0;
    for (const Stretch& stretch : game) {
        for (const Turn& turn : stretch.turns) {
            if (turn.path.empty() || turn.path.front().placement.y > 1) continue;
            const Placement first = turn.path.front().placement;
            if (first.piece() != Piece::O && first.piece() != Piece::I) {
                odd[first.x] += first.orientation == spawn_orientation(first.piece()) ? 1 : 0;
            } else if (first.orientation == spawn_orientation(first.piece())) {
                ++even;
                even_to_the_left += first.x < spawn_placement(first.piece()).x ? 1 : 0;
            }
        }
    }
    if (odd[3] + odd[4] + odd[5] + odd[6] < kFewestSpawns) return std::nullopt;
    return odd[4] > 2 * odd[5] && 20 * odd[6] <= odd[4] && 3 * even_to_the_left <= even && (even > 0 || odd[5] == 0);
}

void unmirror(Stretch& stretch) {
    for (Turn& turn : stretch.turns) {
        std::ranges::reverse(turn.board.columns);
        turn.placement = mirror_image(turn.placement);
        if (turn.next) turn.next = mirror_image(*turn.next);
        for (PathPoint& point : turn.path) point.placement = mirror_image(point.placement);
    }
    for (TurnEvidence& evidence : stretch.evidence) evidence.shown = {};
}

bool is_pal(std::span<const Stretch> game) {
    Odds falls;
    Odds waits;
    for (const Stretch& stretch : game) {
        for (std::size_t i = 0; i < stretch.turns.size(); ++i) {
            const Turn& turn = stretch.turns[i];
            const TurnEvidence& seen = stretch.evidence[i];
            if (!turn.level || !seen.fall) continue;
            const bool pushed = pal_frames_a_row(*turn.level) > 3 && seen.fall->frames_a_row() < 2.7;
            const double ntsc_row = (pushed ? kSoftDropFrames : gravity_at(*turn.level).frames) * kNtscFrame;
            const double pal_row = (pushed ? kSoftDropFrames : pal_frames_a_row(*turn.level)) * kPalFrame;
            falls.add(seen.fall->seconds, seen.fall->rows * ntsc_row, seen.fall->rows * pal_row);
            const int delay = entry_delay_frames(turn.placement);
            if (seen.rest_to_spawn)
                waits.add(*seen.rest_to_spawn, ntsc_row + delay * kNtscFrame, pal_row + delay * kPalFrame);
        }
    }
    // Each can mislead alone: soft drop at level 18 is as fast as PAL, and at level 9 the two fall alike.
    return (waits.exceeds(5) && falls.exceeds(-2 - 0.05 * falls.used())) || (falls.exceeds(12) && waits.exceeds(0));
}

}  // namespace longbar
