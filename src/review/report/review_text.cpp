#include <algorithm>
#include <cmath>

#include "arena/statistics.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "records/games_read.hpp"
#include "review/explain/landing.hpp"
#include "review/explain/wording.hpp"
#include "review/report/report.hpp"

namespace longbar {

namespace {

constexpr std::size_t kChartColumns = 64;
constexpr int kChartRows = 6;
constexpr double kChartTop = 1.5;  // so that one disaster does not flatten the rest
constexpr std::size_t kTextColumns = 78;

std::string without_controls(std::string text) {
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
    return text;
}

std::string percent(std::optional<double> share) { return share ? fmt::format("{:.1f}%", 100 * *share) : "-"; }

class TextReport {
public:
    explicit TextReport(TextStyle style, bool in_points = true) : style_(style), in_points_(in_points) {}

    std::string text;

    void add_game(const Review& review, const GameReview& game) {
        add_figures(review, game);
        if (!game.worst.empty()) add_chart(game);
        if (game.ending.kind == Ending::TopOut) {
            line("");
            paragraph("Ending    ", game.ending.text);
        }
        std::vector<std::size_t> shown = game.worst;
        if (game.ending.move) {
            std::erase(shown, *game.ending.move);
            shown.insert(shown.begin(), *game.ending.move);
        }
        for (const std::size_t index : shown) {
            add_heading(game.moves[index], index);
            add_move(game.moves[index]);
        }
        if (style_.every_move) add_table(game);
    }

    void add_move(const MoveReview& move) {
        const Board& board = move.turn.board;
        const std::optional<Diagnosis>& found = move.diagnosis;
        paragraph("  ", move.reason());
        const auto follow_up = found ? found->follow_up : std::nullopt;
        const Board after = Landing{board}.then(move.best).board;
        const int top = std::min({kRows - board.max_height(), move.turn.placement.cells()[0].row,
                                  move.best.cells()[0].row, follow_up.value_or(move.best).cells()[0].row});
        const auto played =
            draw_board(board, move.turn.placement, top, move.grade(), style_, found ? found->highlight : Board{});
        const auto best = draw_board(board, move.best, top, Grade::Best, style_);
        const auto then = draw_board(after, follow_up, top, Grade::Good, style_);
        line("   {:<24}{:<24}{}", "played", "best",
             follow_up ? fmt::format("then the judge's {}", letter_of(follow_up->piece())) : "");
        for (std::size_t row = 0; row < played.size(); ++row) {
            line("  {}  {}  {}", played[row], best[row], follow_up ? then[row] : "");
        }
        if (!found || found->alternatives.empty()) return;
        std::string others;
        for (const Alternative& good : found->alternatives) {
            others += (others.empty() ? "" : "; ") + place_of(board, good.placement);
        }
        paragraph("  ", fmt::format("Also good: {}.", others));
    }

    void add_summary(const Review& review, const ReviewSummary& summary) {
        for (const Match& match : summary.matches()) add_match(match);
        for (const auto& [name, own] : summary.people()) {
            line("");
            if (summary.people().size() > 1) line("{}", without_controls(name));
            add_person(own);
        }
        for (const UnreadPart& part : review.unread) {
            line("Not read  {}, player {}, {} to {}: {}", without_controls(part.file), part.player,
                 clock_time(part.from), clock_time(part.to), without_controls(part.reason));
        }
        if (!review.failed.empty()) line("\nNot reviewed");
        for (const FailedFile& failed : review.failed) line("  {}", without_controls(failed.error));
    }

private:
    template <class... Args>
    void line(fmt::format_string<Args...> format, Args&&... args) {
        text += fmt::format(format, std::forward<Args>(args)...);
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }

    // Lines after the first are indented as far as `lead` is long.
    void paragraph(std::string lead, std::string_view words) {
        const std::size_t indent = lead.size();
        for (const std::string_view word : split_words(words)) {
            if (lead.size() > indent && lead.size() + word.size() > kTextColumns) {
                line("{}", std::exchange(lead, std::string(indent, ' ')));
            }
            lead += without_controls(std::string(word)) + ' ';
        }
        if (lead.size() > indent) line("{}", lead);
    }

    std::string amount(double loss) const {
        return in_points_ ? with_commas(std::llround(loss)) : fmt::format("{:.2f}", loss);
    }

    std::string painted(std::string_view words, Grade grade) const { return in_colour(words, grade, style_); }

    template <class Count>
    static std::string errors(Count count_of) {
        std::string list;
        for (const ErrorKind kind : kErrorKinds) {
            if (count_of(kind) > 0) list += fmt::format("{} {}   ", words_for(kind), count_of(kind));
        }
        return list.empty() ? "none" : list;
    }

    void add_bands(std::string_view name, const std::vector<PlayerSummary::Band>& bands) {
        std::string list;
        for (const auto& band : bands) list += fmt::format("{}: {}   ", band.label(), percent(band.accuracy.mean()));
        line("{:<10}{}", name, list);
    }

    static std::string roughly(double points) { return with_commas(std::llround(points / 1000) * 1000); }

    void add_hands(const HandsShown& shown) {
        if (const auto strength = shown.strength())
            line("Strength  {} ± {}: the score to expect from level 18", roughly(strength->mean),
                 roughly(strength->ci95));
        if (shown.rhythm() != Rhythm{}) paragraph("Hands     ", shown.text());
    }

    void add_statistics(const GameStatistics& statistics) {
        for (const auto& [label, clears, pace] : statistics.phases()) {
            if (statistics.phases().size() < 2) break;
            line("  {:<8}{}, {}, tetris rate {:.0f}%{}", label, counted(clears.lines, "line"),
                 counted(clears.points, "point"), 100 * tetris_rate(clears.tetrises, clears.lines),
                 pace ? ", pace " + roughly(*pace) : "");
        }
        std::string pace = statistics.pace() ? roughly(*statistics.pace()) + " by level 29" : "";
        if (const auto score = statistics.transition_score())
            pace += fmt::format("; {} at the transition to 19", with_commas(*score));
        if (!pace.empty()) line("Pace      {}", pace);
    }

    void add_person(const PlayerSummary& summary) {
        const auto games = std::ssize(summary.games());
        if (games > 1) {
            line("Accuracy  {} over {} in {}", percent(summary.accuracy().mean()),
                 counted(summary.accuracy().moves, "move"), counted(games, "game"));
            add_hands(summary.hands());
            line("Trend     {}", summary.trend().text);
            line("Errors    {}", errors([&](ErrorKind kind) { return summary.cost_of(kind).count; }));
        }
        add_bands("Level", summary.by_level());
        add_bands("Height", summary.by_height());
        if (!summary.habits().empty()) line("\nWhat costs most");
        for (const auto& [habit, cost, examples, points, usual] : summary.habits()) {
            const std::string price =
                points ? roughly(*points) + " points a game" : percent(summary.share_of(cost)) + " of accuracy";
            paragraph("  ", fmt::format("{}: {}, {}{}", info_of(habit).text, counted(cost.count, "time"), price,
                                        usual ? fmt::format(" ({} is usual)", roughly(*usual)) : ""));
            paragraph("    ", info_of(habit).advice);
            line("    Worst: {}", without_controls(examples.front().where));
        }
    }

    void add_match(const Match& match) {
        constexpr std::size_t kRowsShown = 8;
        line("\nMatch: {}, player {} against player {}. {}", without_controls(match.where), match.players[0],
             match.players[1], match.text);
        line("{:>9}{:>12}{:>12}{:>12}  chance of player {}", "time", "lead",
             fmt::format("pace of {}", match.players[0]), fmt::format("pace of {}", match.players[1]),
             match.players[0]);
        const std::size_t rows = std::min(kRowsShown, match.standings.size());
        for (std::size_t row = 1; row <= rows; ++row) {
            const auto& [seconds, chance, lead, pace] = match.standings[row * match.standings.size() / rows - 1];
            line("{:>9}{:>12}{:>12}{:>12}  {}", clock_time(seconds),
                 (lead < 0 ? "-" : "+") + with_commas(std::abs(lead)), pace[0] ? roughly(*pace[0]) : "-",
                 pace[1] ? roughly(*pace[1]) : "-", percent(chance));
        }
        for (const Match::TurningPoint& turn : match.turning_points) {
            line("  At {}, player {}'s move {} took {:.0f} points off their chance.", clock_time(turn.seconds),
                 turn.player, turn.move + 1, -100 * turn.swing);
        }
    }

    void add_figures(const Review& review, const GameReview& game) {
        const GameTally& tally = game.tally;
        line("{}, player {}, game {}", without_controls(game.origin), game.player, game.game);
        line("Accuracy  {}", percent(tally.accuracy.mean()));
        HandsShown shown;
        shown.add(game.limits, std::ssize(game.moves));
        add_hands(shown);
        if (!review.in_points && tally.accuracy.moves > 0)
            line("Agreement {} of the moves are the judge's own",
                 percent(tally.agreed / static_cast<double>(tally.accuracy.moves)));
        std::string grades;
        for (const Grade grade : kGrades) {
            const int count = tally.grades[static_cast<int>(grade)] - (grade == Grade::Best ? tally.excused : 0);
            grades += fmt::format("{} {}   ", painted(name_of(grade), grade), count);
        }
        line("Grades    {}", grades);
        line("Errors    {}", errors([&](ErrorKind kind) { return tally.kinds[static_cast<int>(kind)]; }));
        line("Played    {}, {}, {}", counted(std::ssize(game.moves), "piece"), counted(tally.lines, "line"),
             counted(tally.points, "point"));
        line("Clears    tetris rate {:.0f}%, {} burnt", 100 * tetris_rate(tally.tetrises, tally.lines),
             counted(tally.burns(), "line"));
        add_statistics(game.statistics);
        line("Droughts  {}; the longest wait for an I was {}", tally.droughts, counted(tally.longest_drought, "piece"));
        line("Judge     {}", without_controls(review.judge));
        paragraph("Limits    ", describe(game.limits));
        if (tally.gaps > 0) line("Gaps      {} (marked ~): pieces that were not seen are not graded", tally.gaps);
        for (const std::string& note : notes_on(game)) paragraph("Note      ", note);
    }

    // Each column shows the costliest of its moves, in eighths of a row.
    void add_chart(const GameReview& game) {
        constexpr std::array kBars{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
        const std::size_t columns = std::min(game.moves.size(), kChartColumns);
        const double top = std::min(std::ranges::max(game.moves, {}, &MoveReview::weight).weight, kChartTop);
        std::array<std::string, kChartRows> rows;
        std::string axis;
        for (std::size_t column = 0; column < columns; ++column) {
            const auto first = game.moves.begin() + static_cast<std::ptrdiff_t>(column * game.moves.size() / columns);
            const auto last =
                game.moves.begin() + static_cast<std::ptrdiff_t>((column + 1) * game.moves.size() / columns);
            const MoveReview& costliest = *std::ranges::max_element(first, last, {}, &MoveReview::weight);
            const auto eighths = static_cast<int>(std::ceil(8 * kChartRows * std::min(costliest.weight / top, 1.0)));
            for (int row = 0; row < kChartRows; ++row) {
                rows[row] += painted(kBars[std::clamp(eighths - 8 * (kChartRows - 1 - row), 0, 8)], costliest.grade());
            }
            axis += std::any_of(first, last, [](const MoveReview& move) { return move.turn.after_gap; }) ? "~" : "─";
        }
        line("");
        for (int row = 0; row < kChartRows; ++row)
            line("{:>9} │{}", row == 0 ? fmt::format("{:.2f}", top) : "", rows[row]);
        line("{:>9} └{}", "weight", axis);
        line("{:>9}  1{:>{}}", "move", game.moves.size(), std::max<std::size_t>(columns - 1, 2));
    }

    void add_heading(const MoveReview& move, std::size_t index) {
        const Turn& turn = move.turn;
        std::string facts = fmt::format("{}", letter_of(turn.placement.piece()));
        if (turn.next) facts += fmt::format(" then {}", letter_of(*turn.next));
        if (turn.level) facts += fmt::format(", level {}", *turn.level);
        if (turn.lines) facts += ", " + counted(*turn.lines, "line");
        if (turn.seconds) facts += ", at " + clock_time(*turn.seconds);
        if (!move.reachable) facts += ", beyond the limits";
        if (move.diagnosis && move.diagnosis->cause)
            facts += move.diagnosis->cause == Cause::Hands ? "; the hands" : "; the choice";
        line("\nMove {}: {}{} ({})", index + 1, painted(name_of(move.grade()), move.grade()),
             move.diagnosis ? fmt::format(", {}", words_for(move.diagnosis->kind())) : "", facts);
    }

    void add_table(const GameReview& game) {
        line("\n{:>5}  {:<6}{:<22}{:<22}{:>9}  {}", "move", "piece", "played", "best", "loss", "grade");
        for (std::size_t index = 0; index < game.moves.size(); ++index) {
            const MoveReview& move = game.moves[index];
            if (move.turn.after_gap) line("{:>5}  gap", "~");
            std::string verdict = move.excuse ? "not graded" : painted(name_of(move.grade()), move.grade());
            if (move.diagnosis) verdict += fmt::format(", {}", words_for(move.diagnosis->kind()));
            if (move.diagnosis && move.turn.seconds) verdict += ", at " + clock_time(*move.turn.seconds);
            if (!move.reachable) verdict += ", beyond the limits";
            line("{:>5}  {:<6}{:<22}{:<22}{:>9}  {}", index + 1, letter_of(move.best.piece()),
                 format_cells(move.turn.placement), format_cells(move.best), amount(move.loss), verdict);
            if (move.diagnosis) paragraph("       ", move.reason());
        }
    }

    TextStyle style_;
    bool in_points_;
};

}  // namespace

std::string format_move_text(const MoveReview& move, TextStyle style) {
    TextReport report(style);
    report.add_move(move);
    return std::move(report.text);
}

std::string format_game_text(const Review& review, const GameReview& game, TextStyle style) {
    TextReport report(style, review.in_points);
    report.add_game(review, game);
    return std::move(report.text);
}

std::string format_game_row(const GameReview& game, bool with_heading) {
    constexpr std::string_view kRow = "{:>8} {:>7} {:>6} {:>10} {:>10} {:>7}  {}\n";
    const InputLimits& limits = game.limits.rules.limits;
    const std::string hands =
        (limits.das ? "DAS" : fmt::format("{} Hz", limits.tap_hz)) + (game.limits.is_guess() ? "?" : "");
    const std::optional<Ability> ability = game.limits.ability();
    const std::optional<Estimate> strength = ability ? strength_of(*ability) : std::nullopt;
    return (with_heading ? fmt::format(kRow, "accuracy", "pieces", "lines", "points", "strength", "hands",
                                       "game (a ? marks hands that are a guess)")
                         : "") +
           fmt::format(kRow, percent(game.tally.accuracy.mean()), with_commas(std::ssize(game.moves)),
                       with_commas(game.tally.lines), with_commas(game.tally.points),
                       strength ? with_commas(std::llround(strength->mean / 1000) * 1000) : "-",
                       game.limits.rules.set == RuleSet::Nes ? hands : "-",
                       fmt::format("{}, player {}, game {}", without_controls(game.file), game.player, game.game));
}

std::string format_summary_text(const Review& review, const ReviewSummary& summary) {
    TextReport report({});
    report.add_summary(review, summary);
    return std::move(report.text);
}

std::string format_review_text(const Review& review, TextStyle style) {
    std::string text;
    for (const GameReview& game : review.games)
        text += (text.empty() ? "" : "\n") + format_game_text(review, game, style);
    return text + format_summary_text(review, ReviewSummary(review.games));
}

}  // namespace longbar
