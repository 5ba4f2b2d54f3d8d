#include "support/boards.hpp"

#include <algorithm>

#include "core/notation.hpp"

namespace longbar {

Board drawn_board(std::string_view rows) {
    Board board;
    int cell = kCells - static_cast<int>(rows.size());
    for (const char letter : rows) {
        if (letter == '#') board.fill(cell / kColumns, cell % kColumns);
        ++cell;
    }
    return board;
}

Board random_board(Random& random, int max_height) {
    Board board;
    const double density = 0.45 + 0.55 * random.uniform();
    int height = random.between(0, max_height);
    for (int column = 0; column < kColumns; ++column) {
        height = std::clamp(height + random.between(-3, 3), 0, max_height);
        for (int row = kRows - height; row < kRows; ++row) {
            if (random.chance(density)) board.fill(row, column);
        }
    }
    board.columns[random.below(kColumns)] &= ~board.full_rows();
    return board;
}

std::ostream& operator<<(std::ostream& out, const Board& board) {
    for (int row = kRows - board.max_height(); row < kRows; ++row) {
        out << '\n';
        for (int column = 0; column < kColumns; ++column) out << (board.filled(row, column) ? '#' : '.');
    }
    return out << '\n';
}

std::ostream& operator<<(std::ostream& out, Placement placement) { return out << format_cells(placement); }

}  // namespace longbar
