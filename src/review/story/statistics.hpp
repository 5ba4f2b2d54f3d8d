#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/situation.hpp"

namespace longbar {

// The score at level 29, if the lines up to there go as the clears so far did. `base_points` are those clears' points
// at level 0. Past level 29 it is the score itself.
std::int64_t pace_of(const Situation& now, std::int64_t base_points, std::int64_t cleared_lines);

// A game's clears so far.
struct Clears {
    std::int64_t lines = 0;
    std::int64_t points = 0;
    std::int64_t base_points = 0;
    int tetrises = 0;

    void add(Clear clear);
    std::optional<std::int64_t> pace(const Situation& now) const;
};

// The part of a game before level 19, from there to 28, or after that.
struct Phase {
    std::string label;
    Clears clears;
    std::optional<std::int64_t> pace;  // at its end
};

// Takes a game's moves in order.
class GameStatistics {
public:
    void add(Situation situation, Placement placement);

    const std::vector<Phase>& phases() const { return phases_; }
    std::optional<std::int64_t> transition_score() const { return transition_score_; }  // on reaching level 19
    std::optional<std::int64_t> pace() const { return pace_; }
    std::int64_t score() const { return score_; }

    // It began with the game under way. Where its score was not seen either, there is no pace and no transition.
    bool is_clip() const { return clip_; }
    void forget_score() { knows_score_ = false; }

private:
    Clears all_;
    std::vector<Phase> phases_;
    std::optional<std::int64_t> transition_score_;
    std::optional<std::int64_t> pace_;
    std::int64_t score_ = 0;
    bool clip_ = false;
    bool knows_score_ = true;
};

}  // namespace longbar
