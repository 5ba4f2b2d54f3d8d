#pragma once

#include "review/judge/review.hpp"
#include "review/report/hands_shown.hpp"

namespace longbar {

inline constexpr std::size_t kHabitsShown = 3;

// What one person's reviewed games have in common. It keeps no game, so they can pass through one at a time.
class PlayerSummary {
public:
    struct Band {
        int from = 0;
        int to = 0;
        Accuracy accuracy;

        std::string label() const;
    };

    struct Example {
        std::size_t game = 0;
        std::size_t move = 0;
        double weight = 0;
        std::string where;  // for people
    };

    struct Cost {
        std::int64_t count = 0;
        double lost = 0;  // accuracy, summed over those moves
        double points = 0;
    };

    struct CostlyHabit {
        Habit habit;
        Cost cost;
        std::vector<Example> examples;       // the worst first
        std::optional<double> points;        // that it costs a game, by a judge that rates in points
        std::optional<double> usual_points;  // at this strength
    };

    struct Trend {
        std::optional<double> change;  // from the first game to the last, along a fitted line
        std::string_view direction;    // "improving", "steady", "declining", or empty with too few games
        std::string text;
    };

    PlayerSummary();

    // The oldest game first. `index` is its place among all the review's games.
    void add(const GameReview& game, std::size_t index);

    const std::vector<std::size_t>& games() const { return games_; }
    const HandsShown& hands() const { return hands_; }
    const Accuracy& accuracy() const { return accuracy_; }
    const std::vector<std::optional<double>>& accuracies() const { return accuracies_; }

    // The bands in which moves were graded.
    std::vector<Band> by_level() const;
    std::vector<Band> by_height() const;

    Cost cost_of(ErrorKind kind) const;

    // What a cost takes off the accuracy.
    double share_of(const Cost& cost) const;

    // The kHabitsShown that cost most beyond what is usual.
    std::vector<CostlyHabit> habits() const;
    const std::vector<CostlyHabit>& all_habits() const { return habits_; }

    Trend trend() const;

private:
    std::vector<std::size_t> games_;
    HandsShown hands_;
    std::int64_t games_in_points_ = 0;
    Accuracy accuracy_;
    std::vector<std::optional<double>> accuracies_;
    std::vector<Band> by_level_;
    std::vector<Band> by_height_;
    std::vector<CostlyHabit> habits_;
};

}  // namespace longbar
