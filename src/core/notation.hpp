#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/board.hpp"
#include "core/result.hpp"

namespace longbar {

// 200 characters 0 or 1, row by row from the top. White space between them is ignored.
Result<Board> parse_board(std::string_view text);
std::string format_board(const Board& board);

// One of T J Z O S L I, in either case.
Result<Piece> parse_piece(std::string_view text);

// Four cells as row:column, split by spaces, in any order.
Result<Placement> parse_cells(std::string_view text);
std::string format_cells(Placement placement);

// The placement that covers these cells, if they form a piece within the walls, the floor and the hidden rows.
std::optional<Placement> placement_of(Cells cells);

}  // namespace longbar
