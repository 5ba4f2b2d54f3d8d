#include "review/explain/landing.hpp"

namespace longbar {

Landing Landing::then(Placement placement) const {
    Landing after = *this;
    after.board.add(placement);
    after.cleared = after.board.full_rows();
    after.board.remove_rows(after.cleared);
    const int rows = std::popcount(after.cleared);
    after.tetris = tetris || rows == 4;
    if (rows < 4) after.burnt += rows;
    return after;
}

Board Landing::marked(int column, Column cells) const {
    Board marks;
    for (Column row = 1; row <= kVisibleRows; row <<= 1) {
        if ((cleared & row) != 0) continue;
        if ((cells & 1) != 0) marks.columns[column] |= row;
        cells >>= 1;
    }
    return marks;
}

}  // namespace longbar
