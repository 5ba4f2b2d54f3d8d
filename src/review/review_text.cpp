#include <algorithm>
#include <cmath>

#include "arena/statistics.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "review/report.hpp"

namespace longbar {

namespace {

constexpr std::size_t kChartColumns = 64;
constexpr int kChartRows = 6;

std::string without_controls(std::string text) {
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
    return text;
}

class TextReport {
public:
    TextReport(const Review& review, TextStyle style) : review_(review), style_(style) {}

    std::string text() && {
        for (const GameReview& game : review_.games) {
            if (!text_.empty()) text_ += "\n";
            add_summary(game);
            if (!game.worst.empty()) add_chart(game);
            for (const std::size_t index : game.worst) add_boards(game.moves[index], index);
            if (style_.every_move) add_table(game);
        }
        return std::move(text_);
    }

private:
    template <class... Args>
    void line(fmt::format_string<Args...> format, Args&&... args) {
        text_ += fmt::format(format, std::forward<Args>(args)...);
        text_.erase(text_.find_last_not_of(' ') + 1);
        text_ += '\n';
    }

    std::string amount(double loss) const {
        return review_.in_points ? with_commas(std::llround(loss)) : fmt::format("{:.2f}", loss);
    }

    std::string_view unit() const { return review_.in_points ? "points" : "in rating"; }

    std::string painted(std::string_view text, Grade grade) const {
        constexpr std::array kColours{43, 111, 221, 209, 197};
        if (!style_.colour) return std::string(text);
        return fmt::format("\x1b[38;5;{}m{}\x1b[0m", kColours[static_cast<int>(grade)], text);
    }

    void add_summary(const GameReview& game) {
        const GameTally& tally = game.tally;
        line("{}, player {}, game {}", without_controls(game.origin), game.player, game.game);
        line("Judge     {}", without_controls(review_.judge));
        line("Limits    {}", describe(game.limits));
        line("Played    {} pieces, {} lines, {} points", with_commas(std::ssize(game.moves)), with_commas(tally.lines),
             with_commas(tally.points));
        line("Clears    tetris rate {:.0f}%, {} lines burnt", 100 * tetris_rate(tally.tetrises, tally.lines),
             with_commas(tally.burns()));
        line("Droughts  {}; the longest wait for an I was {} pieces", tally.droughts, tally.longest_drought);
        line("Lost      {} {}, {} a move", amount(tally.total_loss), unit(), amount(tally.mean_loss));
        std::string grades;
        for (const Grade grade : kGrades) {
            grades += fmt::format("{} {}   ", painted(name_of(grade), grade), tally.grades[static_cast<int>(grade)]);
        }
        line("Grades    {}", grades);
        if (tally.gaps > 0) line("Gaps      {} (marked ~): pieces that were not seen are not graded", tally.gaps);
    }

    // Each column shows the costliest of its moves, in eighths of a row.
    void add_chart(const GameReview& game) {
        constexpr std::array kBars{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
        const std::size_t columns = std::min(game.moves.size(), kChartColumns);
        const double top = game.moves[game.worst.front()].loss;
        std::array<std::string, kChartRows> rows;
        std::string axis;
        for (std::size_t column = 0; column < columns; ++column) {
            const auto first = game.moves.begin() + column * game.moves.size() / columns;
            const auto last = game.moves.begin() + (column + 1) * game.moves.size() / columns;
            const MoveReview& costliest = *std::ranges::max_element(first, last, {}, &MoveReview::loss);
            const auto eighths = static_cast<int>(std::ceil(8 * kChartRows * costliest.loss / top));
            for (int row = 0; row < kChartRows; ++row) {
                rows[row] += painted(kBars[std::clamp(eighths - 8 * (kChartRows - 1 - row), 0, 8)], costliest.grade());
            }
            axis += std::any_of(first, last, [](const MoveReview& move) { return move.turn.after_gap; }) ? "~" : "─";
        }
        line("");
        for (int row = 0; row < kChartRows; ++row) line("{:>9} │{}", row == 0 ? amount(top) : "", rows[row]);
        line("{:>9} └{}", "loss", axis);
        line("{:>9}  1{:>{}}", "move", game.moves.size(), std::max<std::size_t>(columns - 1, 2));
    }

    std::string board_row(const Board& board, Placement placement, int row, Grade grade) const {
        const Cells cells = placement.cells();
        std::string text = "│";
        for (int column = 0; column < kColumns; ++column) {
            const bool placed = std::ranges::find(cells, Cell{row, column}) != cells.end();
            text += placed ? painted("██", grade) : board.filled(row, column) ? "░░" : " ·";
        }
        return text + "│";
    }

    void add_boards(const MoveReview& move, std::size_t index) {
        const Turn& turn = move.turn;
        std::string facts = fmt::format("{}", letter_of(turn.placement.piece()));
        if (turn.next) facts += fmt::format(" then {}", letter_of(*turn.next));
        if (turn.level) facts += fmt::format(", level {}", *turn.level);
        if (turn.lines) facts += fmt::format(", {} lines", *turn.lines);
        if (!move.reachable) facts += ", beyond the limits";
        line("\nMove {}: {}, lost {} {} ({})", index + 1, painted(name_of(move.grade()), move.grade()),
             amount(move.loss), unit(), facts);
        line("   {:<24}{}", "played", "best");
        const int top =
            std::min({kRows - turn.board.max_height(), turn.placement.cells()[0].row, move.best.cells()[0].row});
        for (int row = top; row < kRows; ++row) {
            line("  {}  {}", board_row(turn.board, turn.placement, row, move.grade()),
                 board_row(turn.board, move.best, row, Grade::Best));
        }
    }

    void add_table(const GameReview& game) {
        line("\n{:>5}  {:<6}{:<22}{:<22}{:>9}  {}", "move", "piece", "played", "best", "loss", "grade");
        for (std::size_t index = 0; index < game.moves.size(); ++index) {
            const MoveReview& move = game.moves[index];
            if (move.turn.after_gap) line("{:>5}  gap", "~");
            line("{:>5}  {:<6}{:<22}{:<22}{:>9}  {}{}", index + 1, letter_of(move.best.piece()),
                 format_cells(move.turn.placement), format_cells(move.best), amount(move.loss),
                 painted(name_of(move.grade()), move.grade()), move.reachable ? "" : ", beyond the limits");
        }
    }

    const Review& review_;
    TextStyle style_;
    std::string text_;
};

}  // namespace

std::string format_review_text(const Review& review, TextStyle style) { return TextReport(review, style).text(); }

}  // namespace longbar
