#include "core/notation.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace longbar {

Result<Board> parse_board(std::string_view text) {
    Board board;
    int count = 0;
    for (const std::string_view word : split_words(text)) {
        for (const char cell : word) {
            if (cell != '0' && cell != '1') {
                return fail("cell {} of the board is {}; expected 0 or 1", count + 1, in_quotes({&cell, 1}));
            }
            if (cell == '1' && count < kCells) board.fill(count / kColumns, count % kColumns);
            ++count;
        }
    }
    if (count != kCells) return fail("the board has {} cells; expected 200, row by row from the top", count);
    return board;
}

std::string format_board(const Board& board) {
    std::string text(kCells, '0');
    for (int cell = 0; cell < kCells; ++cell) {
        if (board.filled(cell / kColumns, cell % kColumns)) text[cell] = '1';
    }
    return text;
}

Result<Piece> parse_piece(std::string_view text) {
    const std::string letter = lower_case(trimmed(text));
    const std::size_t index = letter.size() == 1 ? lower_case(kPieceLetters).find(letter) : std::string::npos;
    if (index == std::string::npos) return fail("the piece is {}; expected one of T J Z O S L I", in_quotes(text));
    return kPieces[index];
}

Result<Placement> parse_cells(std::string_view text) {
    const auto words = split_words(text);
    Cells cells;
    if (words.size() != cells.size())
        return fail("the cells are {}; expected four, each as row:column", in_quotes(text));
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::size_t colon = words[i].find(':');
        const auto row = parse_integer(words[i].substr(0, colon));
        const auto column = colon == std::string_view::npos ? std::nullopt : parse_integer(words[i].substr(colon + 1));
        if (!row || !column || *row < -kHiddenRows || *row >= kRows || *column < 0 || *column >= kColumns) {
            return fail("a cell is {}; expected row:column within the field", in_quotes(words[i]));
        }
        cells[i] = {static_cast<int>(*row), static_cast<int>(*column)};
    }
    if (const auto placement = placement_of(cells)) return *placement;
    return fail("the cells {} do not form a piece", in_quotes(text));
}

std::string format_cells(Placement placement) {
    std::string text;
    for (const Cell cell : placement.cells()) {
        text += fmt::format("{}{}:{}", text.empty() ? "" : " ", cell.row, cell.column);
    }
    return text;
}

std::optional<Placement> placement_of(Cells cells) {
    std::ranges::sort(cells);
    for (int index = 0; index < kOrientationCount; ++index) {
        const auto orientation = static_cast<Orientation>(index);
        const Cell first = offsets_of(orientation).front();
        const Placement placement =
            Placement{orientation}.moved(cells.front().column - first.column, cells.front().row - first.row);
        if (placement.cells() == cells && Board{}.fits(placement)) return placement;
    }
    return std::nullopt;
}

}  // namespace longbar
