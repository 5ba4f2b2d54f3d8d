#pragma once

#include "api/rate.hpp"

namespace longbar::api {

inline constexpr std::size_t kMaxDrillsOfAGame = 20;

// A position in which the player went wrong, to be tried again.
struct Drill {
    std::string id;        // the same for the same board and pieces
    std::size_t move = 0;  // its index in the game
    Fields position;       // for a RateRequest
    MoveReview review;
    std::string pieces;  // those that followed in the game, from the next one on
    bool spare = false;  // it is asked only when its habit is
};

Drill drill_of(const GameReview& game, std::size_t index);

// One for each accident that began with a mistake or a blunder, or with an inaccuracy if those are few; the worst come
// first. Then one for each of the game's habits that has none yet.
std::vector<Drill> drills_of(const GameReview& game);

// The fields of a game that plays on from a RateRequest's position, at its speed. There `level` is the level now, and
// here it is a start level that leads to it. Where none does, as after a misread counter, the lines give way.
Result<Fields> start_of(Fields position);

struct DrillAnswer {
    bool passed = false;  // the move is within the limits, and would not be flagged
    MoveReview move;
};

// `position.played` is the answer.
Result<DrillAnswer> answer_drill(const RateRequest& position, const NamedPlayer& judge);

// When a drill comes back. Times are in seconds, from any moment that the caller keeps to.
struct DrillProgress {
    int step = 0;  // passes in a row, each when it was due
    double due = 0;
    int tries = 0;
    int misses = 0;

    bool operator==(const DrillProgress&) const = default;
};

// A miss comes back in a minute. Passes come back after 1, 3, 7 and 21 days, and then the drill is learnt.
DrillProgress after_answer(DrillProgress progress, bool passed, double now);
bool is_learnt(const DrillProgress& progress);

// The indices of the drills to do now: those last missed, then the other repeats, then the new ones.
std::vector<std::size_t> due_drills(std::span<const DrillProgress> drills, double now);

Json json_of(const Drill& drill);
Json json_of(const DrillAnswer& answer);
Json json_of(const DrillProgress& progress);
Result<DrillProgress> drill_progress_of(const Json& json);

}  // namespace longbar::api
