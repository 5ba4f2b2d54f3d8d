#include "nes/approach.hpp"

#include <algorithm>

#include "core/drops.hpp"

namespace longbar {

namespace {

// The rows on which one of two inputs leads in from the open.
struct Entrance {
    int rows = 0;
    Placement from;

    void try_from(const Board& board, Placement one, Placement other) {
        for (const Placement at : {one, other}) {
            if (!board.fits(at) || at.y > dropped(board, at.orientation, at.x).y) continue;
            ++rows;
            from = at;
            return;
        }
    }
};

}  // namespace

Approach approach_of(const Situation& situation, Placement placement) {
    const Board& board = situation.board;
    if (is_straight_drop(board, placement)) return {};
    Entrance tuck;
    Entrance spin;
    for (Placement at = placement; board.fits(at); at = at.moved(0, -1)) {
        tuck.try_from(board, at.moved(-1, 0), at.moved(1, 0));
        spin.try_from(board, at.turned(-1), at.turned(1));
    }
    if (tuck.rows == 0 && spin.rows == 0) return {Approach::Way::Trick, 0, placement};
    const Gravity gravity = situation.gravity();
    const bool tucks = tuck.rows >= spin.rows;
    const Entrance& wider = tucks ? tuck : spin;
    return {tucks ? Approach::Way::Tuck : Approach::Way::Spin, wider.rows * gravity.frames / gravity.rows, wider.from};
}

}  // namespace longbar
