#pragma once

#include <string>
#include <string_view>

#include "core/board.hpp"
#include "core/result.hpp"

namespace longbar {

// Any number of cells as row:column, split by spaces, as a placement's four are.
std::string format_marks(const Board& cells);
Result<Board> parse_marks(std::string_view text);

}  // namespace longbar
