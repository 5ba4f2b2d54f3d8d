#pragma once

#include <optional>
#include <string>
#include <vector>

#include "review/explain/habit.hpp"
#include "review/judge/appraisal.hpp"

namespace longbar {

struct Alternative {
    Placement placement;
    double loss = 0;

    bool operator==(const Alternative&) const = default;
};

// What went wrong with a flagged move.
struct Diagnosis {
    Habit habit = Habit::RoughSurface;
    std::string reason;                         // one sentence
    std::optional<Placement> follow_up;         // of the next piece, after the better move
    std::optional<Placement> played_follow_up;  // and after the played one
    double loss_without_next = 0;
    std::vector<Alternative> alternatives;  // other good moves

    ErrorKind kind() const { return info_of(habit).kind; }
    bool operator==(const Diagnosis&) const = default;
};

// `played` is the turn's move, and is flagged with this weight.
Diagnosis diagnose(const Appraisal& appraisal, const Turn& turn, Move played, double weight);

}  // namespace longbar
