#include "review/explain/marks.hpp"

#include "core/text.hpp"

namespace longbar {

std::string format_marks(const Board& cells) {
    std::string text;
    for (int row = -kHiddenRows; row < kRows; ++row) {
        for (int column = 0; column < kColumns; ++column) {
            if (cells.filled(row, column)) text += fmt::format("{}{}:{}", text.empty() ? "" : " ", row, column);
        }
    }
    return text;
}

Result<Board> parse_marks(std::string_view text) {
    Board cells;
    for (const std::string_view word : split_words(text)) {
        const std::size_t colon = word.find(':');
        const auto row = parse_integer(word.substr(0, colon));
        const auto column = colon == std::string_view::npos ? std::nullopt : parse_integer(word.substr(colon + 1));
        if (row < -kHiddenRows || row >= kRows || column < 0 || column >= kColumns)
            return fail("{} is no cell; expected row:column", in_quotes(word));
        cells.fill(static_cast<int>(*row), static_cast<int>(*column));
    }
    return cells;
}

}  // namespace longbar
