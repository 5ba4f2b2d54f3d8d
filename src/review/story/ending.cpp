#include "review/story/ending.hpp"

#include <algorithm>

#include "review/judge/judge.hpp"
#include "review/judge/review.hpp"
#include "review/judge/situations.hpp"

namespace longbar {

namespace {

constexpr std::size_t kMovesLookedBack = 80;
constexpr double kLost = 0.5;
constexpr double kSound = 0.1;
constexpr double kLeastRise = 0.04;

// The chance of a top-out soon at this speed. A faster one that is near would hide what the stack itself risks.
std::optional<double> risk_in(Situation situation, const Player& glance) {
    const Gravity gravity = situation.gravity();
    for (Situation slower = situation; --slower.level >= 0 && slower.gravity() == gravity;) situation = slower;
    situation.lines = 0;
    situation.rules.max_lines = kCrashLines;
    situation.rules.killscreen = gravity.rows > 1 ? std::optional(0) : std::nullopt;
    situation.rules.goal.reset();
    const std::optional<ScoreForecast> forecast = glance.forecast(situation);
    return forecast ? std::optional(forecast->top_out_soon) : std::nullopt;
}

double risk_after(Situation situation, Placement placement, const Player& glance) {
    const int level = situation.level;
    play_move(situation, {placement, static_cast<std::uint8_t>(situation.rules.limits.das ? kFullCharge : 0)});
    situation.level = level;
    situation.piece = std::exchange(situation.next, std::nullopt).value_or(Piece::T);
    return risk_in(situation, glance).value_or(0);
}

std::string percent_of(double share) { return fmt::format("{:.0f}%", 100 * share); }

}  // namespace

std::string_view name_in_review(Ending ending) { return ending == Ending::Unfinished ? "unfinished" : name_of(ending); }

GameEnding plain_ending(const Turn& last, const Rules& rules) {
    Situation after = situation_of(last, rules);
    play_move(after, {last.placement});
    if (last.lines && after.reached_line_cap()) return {.kind = Ending::LineCap, .text = "It reached the line cap."};
    if (middle_height_after(last) < rules.height - (kRows - kTopOutRows) || after.board == Board{})
        return {.text = "The record ends before the game does."};
    return {.kind = Ending::TopOut, .text = "It topped out."};
}

bool tops_out(const Turn& last, const Situation& situation, const Player& judge) {
    constexpr int kSurelyOut = 18;
    const Player& glance = at_a_glance(judge);
    return plain_ending(last, situation.rules).kind == Ending::TopOut &&
           (middle_height_after(last) >= kSurelyOut || !risk_in(situation, glance) ||
            risk_after(situation, last.placement, glance) >= kLost);
}

GameEnding ending_of(std::span<const MoveReview> moves, std::span<const Situation> situations, const Player& judge) {
    const Player& glance = at_a_glance(judge);
    const Turn& last = moves.back().turn;
    GameEnding ending = plain_ending(last, situations.back().rules);
    if (ending.kind != Ending::TopOut || !risk_in(situations.back(), glance)) return ending;
    if (!tops_out(last, situations.back(), judge)) return {.text = "The record ends before the game does."};

    // Back to where the stack was last sound.
    std::size_t first = moves.size();
    bool lost = true;
    while (first > 0 && moves.size() - first < kMovesLookedBack) {
        const double risk = *risk_in(situations[--first], glance);
        lost = lost && (risk >= kLost || first + 2 >= moves.size());
        if (lost && risk >= kLost) ending.no_return = first;
        if (moves[first].turn.after_gap || (risk < kSound && !moves[first].excuse && !lost)) break;
    }
    std::pair<double, double> risks{0, kLeastRise};  // after the best move, and after the played one
    for (std::size_t index = first; index <= ending.no_return.value_or(moves.size() - 1); ++index) {
        const MoveReview& move = moves[index];
        if (!move.diagnosis) continue;
        const std::pair these{risk_after(situations[index], move.best, glance),
                              risk_after(situations[index], move.turn.placement, glance)};
        if (these.second - these.first <= risks.second - risks.first) continue;
        risks = these;
        ending.move = index;
    }
    Situation fresh = situations.back();
    fresh.board = {};
    if (ending.move) {
        ending.text = fmt::format(
            "Move {} lost the game: the risk of topping out soon was {} after it, and {} after the best move.",
            *ending.move + 1, percent_of(risks.second), percent_of(risks.first));
    } else if (*risk_in(fresh, glance) >= kLost) {
        ending.text = fmt::format("No one move lost the game: level {} is too fast for these hands.", fresh.level);
    } else {
        ending.text = "No one move lost the game.";
    }
    if (ending.no_return) ending.text += fmt::format(" From move {} there was little way back.", *ending.no_return + 1);
    return ending;
}

}  // namespace longbar
