#include "review/report/player_summary.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "review/report/usual_habits.hpp"

namespace longbar {

namespace {

using Band = PlayerSummary::Band;

constexpr std::size_t kExamples = 3;
constexpr std::size_t kLeastGamesForTrend = 4;
constexpr double kMostPointsLost = 200'000;

void add_to_band(std::span<Band> bands, int value, const MoveReview& move) {
    for (Band& band : bands) {
        if (value >= band.from && value <= band.to) band.accuracy.add(move);
    }
}

std::vector<Band> those_played(std::vector<Band> bands) {
    std::erase_if(bands, [](const Band& band) { return band.accuracy.moves == 0; });
    return bands;
}

// The judge's loss counts all that the champion would go on to score, which for one slip at level 29 can be millions.
double points_lost_by(const MoveReview& move) {
    if (!move.forecast || !move.turn.score) return std::min(move.loss, kMostPointsLost);
    const auto to_come = static_cast<double>(move.forecast->score_p90 - *move.turn.score);
    return std::min({move.loss, std::max(to_come, 0.0), kMostPointsLost});
}

std::string place_of(const GameReview& game, std::size_t move) {
    std::string text = game.file.empty() ? game.origin : game.file;
    if (game.player > 1) text += fmt::format(", player {}", game.player);
    if (game.game > 1) text += fmt::format(", game {}", game.game);
    return text + fmt::format(", move {}", move + 1);
}

}  // namespace

std::string Band::label() const {
    if (to == kMaxLevel) return fmt::format("{}+", from);
    return from == to ? std::to_string(from) : fmt::format("{}-{}", from, to);
}

// The levels are grouped by speed.
PlayerSummary::PlayerSummary()
    : by_level_{{0, 9}, {10, 12}, {13, 15}, {16, 18}, {19, 28}, {29, 38}, {39, kMaxLevel}},
      by_height_{{0, 4}, {5, 8}, {9, 12}, {13, kRows}} {
    for (std::size_t habit = 0; habit < kHabits.size(); ++habit) habits_.push_back({static_cast<Habit>(habit)});
}

void PlayerSummary::add(const GameReview& game, std::size_t game_index) {
    games_.push_back(game_index);
    hands_.add(game.limits, std::ssize(game.moves));
    if (game.in_points) ++games_in_points_;
    for (std::size_t index = 0; index < game.moves.size(); ++index) {
        const MoveReview& move = game.moves[index];
        accuracy_.add(move);
        add_to_band(by_level_, move.turn.level.value_or(game.limits.rules.start_level), move);
        add_to_band(by_height_, move.turn.board.max_height(), move);
        if (!move.diagnosis) continue;
        auto& [habit, cost, examples, points, usual_points] = habits_[static_cast<int>(move.diagnosis->habit)];
        ++cost.count;
        cost.lost += 1 - accuracy_of(move.weight);
        if (game.in_points) cost.points += points_lost_by(move);
        const auto place = std::ranges::upper_bound(examples, move.weight, std::greater{}, &Example::weight);
        examples.insert(place, {game_index, index, move.weight, place_of(game, index)});
        if (examples.size() > kExamples) examples.pop_back();
    }
    accuracies_.push_back(game.tally.accuracy.mean());
}

std::vector<Band> PlayerSummary::by_level() const { return those_played(by_level_); }
std::vector<Band> PlayerSummary::by_height() const { return those_played(by_height_); }

PlayerSummary::Cost PlayerSummary::cost_of(ErrorKind kind) const {
    Cost sum;
    for (const CostlyHabit& each : habits_) {
        if (info_of(each.habit).kind == kind)
            sum = {sum.count + each.cost.count, sum.lost + each.cost.lost, sum.points + each.cost.points};
    }
    return sum;
}

double PlayerSummary::share_of(const Cost& cost) const {
    return cost.count == 0 ? 0 : rounded(cost.lost / static_cast<double>(accuracy_.moves));
}

std::vector<PlayerSummary::CostlyHabit> PlayerSummary::habits() const {
    std::vector<CostlyHabit> ranked = habits_;
    std::erase_if(ranked, [](const CostlyHabit& each) { return each.cost.count == 0; });
    double all = 0;
    for (const CostlyHabit& each : ranked) all += each.cost.points;
    const std::optional<Estimate> strength = hands_.strength();
    const auto games = static_cast<double>(games_in_points_);
    for (CostlyHabit& each : ranked) {
        if (games > 0) each.points = std::round(each.cost.points / games);
        if (games > 0 && strength)
            each.usual_points = std::round(usual_share(each.habit, strength->mean) * all / games);
    }
    std::ranges::stable_sort(ranked, std::greater{}, [](const CostlyHabit& each) {
        return each.points ? *each.points - each.usual_points.value_or(0) : each.cost.lost;
    });
    if (ranked.size() > kHabitsShown) ranked.erase(ranked.begin() + kHabitsShown, ranked.end());
    return ranked;
}

// A least-squares line. It counts as a change only if the games' scatter about it would rarely give that slope.
PlayerSummary::Trend PlayerSummary::trend() const {
    std::vector<double> values;
    for (const auto& accuracy : accuracies_) {
        if (accuracy) values.push_back(*accuracy);
    }
    const auto count = static_cast<double>(values.size());
    if (values.size() < kLeastGamesForTrend)
        return {.text = fmt::format("A trend needs {} games.", kLeastGamesForTrend)};
    const auto from_middle = [&](std::size_t game) { return static_cast<double>(game) - (count - 1) / 2; };
    const double spread = count * (count * count - 1) / 12;
    double mean = 0;
    double slope = 0;
    for (std::size_t game = 0; game < values.size(); ++game) {
        mean += values[game] / count;
        slope += values[game] * from_middle(game) / spread;
    }
    double scatter = 0;
    for (std::size_t game = 0; game < values.size(); ++game) {
        scatter += std::pow(values[game] - mean - slope * from_middle(game), 2) / (count - 2);
    }
    const double change = rounded(slope * (count - 1));
    const double student_t = 1.65 + 2.5 / (count - 2);  // about its 95th percentile
    const std::string games = counted(std::ssize(values), "game");
    if (std::abs(change) < 0.01 || std::abs(slope) < student_t * std::sqrt(scatter / spread)) {
        return {change, "steady", fmt::format("No clear change over {}.", games)};
    }
    return {change, change > 0 ? "improving" : "declining",
            fmt::format("Accuracy {} by about {:.1f} percentage points over {}.", change > 0 ? "rose" : "fell",
                        100 * std::abs(change), games)};
}

}  // namespace longbar
