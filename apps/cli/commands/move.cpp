#include <algorithm>

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "cli/terminal_context.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "jobs/files/rate.hpp"
#include "review/explain/wording.hpp"
#include "review/judge/chances.hpp"
#include "review/report/report.hpp"

namespace longbar::cli {

namespace {

void print_explanation(const Explanation& explanation) {
    const auto term_of = [&](std::string_view name) {
        const auto term = std::ranges::find(explanation.terms, name, &Explanation::Values::value_type::first);
        return term == explanation.terms.end() ? std::string() : fmt::format("{:>12.3f}", term->second);
    };
    for (const auto& [name, value] : explanation.features) {
        print(fmt::format("  {:<22}{:>12}{}\n", name, value, term_of(name)));
    }
    if (const std::string term = term_of(kNextPieceTerm); !term.empty()) {
        print(fmt::format("  {:<34}{}\n", kNextPieceTerm, term));
    }
}

void print_position(const api::RatedMoves& rated) {
    const Situation& seen = rated.situation;
    print(fmt::format("Piece {}, next {}.\n", letter_of(seen.piece),
                      seen.next ? std::string(1, letter_of(*seen.next)) : "unknown"));
    const TextStyle style{has_colour()};
    if (const auto& played = rated.played) {
        print(fmt::format("Played: {}{}\n", name_of(played->grade()),
                          played->diagnosis ? fmt::format(", {}", words_for(played->diagnosis->kind())) : ""));
        return print(format_move_text(*played, style));
    }
    const auto best = rated.moves.empty() ? std::nullopt : std::optional(rated.moves[0].rated.move.placement);
    const int top = std::min(kRows - seen.board.max_height(), best ? best->cells()[0].row : kRows);
    for (const std::string& row : draw_board(seen.board, best, top, Grade::Best, style)) print("  " + row + "\n");
}

void print_chances(const Chances& chances, const Rules& rules) {
    print(fmt::format("\nFinal score: about {}; in 8 games of 10, between {} and {}.\n", with_commas(chances.score_p50),
                      with_commas(chances.score_p10), with_commas(chances.score_p90)));
    print(fmt::format("Chance of {}: {:.0f}%. Risk of a top-out within {} lines: {:.1f}%.\n",
                      with_commas(goal_of(rules)), 100 * chances.goal, ScoreForecast::kSoonLines,
                      100 * chances.top_out_soon));
}

void print_table(const api::RatedMoves& rated) {
    if (rated.moves.empty()) return print("No move: the game is lost.\n");
    if (rated.forecast) print_chances(chances_in(*rated.forecast, rated.situation.rules), rated.situation.rules);
    print(fmt::format("\n{:<22}{:>14}  {:<12}{}\n", "cells (row:column)", "rating", "grade", "place"));
    if (!rated.moves[0].explanation.terms.empty()) {
        print(fmt::format("  {:<22}{:>12}{:>12}\n", "feature", "value", "term"));
    }
    for (const auto& entry : rated.moves) {
        const Placement placement = entry.rated.move.placement;
        const auto verdict = entry.verdict.value_or(api::RatedMoves::Verdict{});
        print(fmt::format("{:<22}{:>14.2f}  {:<12}{}{}\n", format_cells(placement), entry.shown_rating,
                          name_of(verdict.grade), place_of(rated.situation.board, placement),
                          verdict.reliable ? "" : " (tight timing)"));
        print_explanation(entry.explanation);
    }
}

class MoveCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{json_flag(json_)}; }
    Status check_usage() const override { return request_.check_usage(); }

    Status run() override {
        LONGBAR_TRY(rated, jobs::rate(request_, *on_terminal()));
        if (!json_) print_position(rated);
        json_ ? print_json(json_of(rated)) : print_table(rated);
        return {};
    }

private:
    jobs::RateRequest request_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> move_command() { return std::make_unique<MoveCommand>(); }

}  // namespace longbar::cli
