#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/board.hpp"
#include "review/judge/grade.hpp"

namespace longbar {

struct TextStyle {
    bool colour = false;
    bool every_move = false;
};

std::string in_colour(std::string_view text, Grade grade, TextStyle style);

// A stack with a piece on it, from row `top` down, one line of text for each row and one for the columns' numbers.
// Empty cells among the `marks` are pointed at.
std::vector<std::string> draw_board(const Board& board, std::optional<Placement> piece, int top, Grade grade,
                                    TextStyle style, const Board& marks = {});

}  // namespace longbar
