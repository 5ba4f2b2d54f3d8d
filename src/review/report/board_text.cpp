#include "review/report/board_text.hpp"

#include <array>

#include "core/text.hpp"

namespace longbar {

std::string in_colour(std::string_view text, Grade grade, TextStyle style) {
    constexpr std::array kColours{43, 111, 221, 209, 197};
    if (!style.colour) return std::string(text);
    return fmt::format("\x1b[38;5;{}m{}\x1b[0m", kColours[static_cast<int>(grade)], text);
}

std::vector<std::string> draw_board(const Board& board, std::optional<Placement> piece, int top, Grade grade,
                                    TextStyle style, const Board& marks) {
    Board placed;
    if (piece) placed.add(*piece);
    std::vector<std::string> lines;
    for (int row = top; row < kRows; ++row) {
        std::string& text = lines.emplace_back("│");
        for (int column = 0; column < kColumns; ++column) {
            text += placed.filled(row, column)  ? in_colour("██", grade, style)
                    : board.filled(row, column) ? "░░"
                    : marks.filled(row, column) ? in_colour("><", grade, style)
                                                : "· ";
        }
        text += "│";
    }
    lines.emplace_back(" 1 2 3 4 5 6 7 8 9 10 ");
    return lines;
}

}  // namespace longbar
