#pragma once

#include <optional>
#include <string>
#include <vector>

#include "review/explain/fact.hpp"
#include "review/explain/habit.hpp"
#include "review/hands/care.hpp"
#include "review/judge/appraisal.hpp"

namespace longbar {

struct Alternative {
    Placement placement;
    double loss = 0;

    bool operator==(const Alternative&) const = default;
};

// Whether the piece was meant for a good place and missed it, or went where it was meant to.
enum class Cause : std::uint8_t { Hands, Choice };

inline constexpr std::array kCauses{Cause::Hands, Cause::Choice};

constexpr std::string_view name_of(Cause cause) { return cause == Cause::Hands ? "hands" : "choice"; }

// What went wrong with a flagged move.
struct Diagnosis {
    Habit habit = Habit::RoughSurface;
    std::string reason;
    std::optional<Placement> follow_up;         // the judge's move with the next piece, after the better move
    std::optional<Placement> played_follow_up;  // and after the played one
    double loss_without_next = 0;
    std::vector<Alternative> alternatives;  // other good moves
    std::optional<Cause> cause;             // absent where it takes a path to tell
    std::optional<Placement> meant;         // where the cause is the hands
    Board highlight;                        // the cells that the reason speaks of
    Contrast contrast;                      // its facts, which are not stored

    ErrorKind kind() const { return info_of(habit).kind; }
    bool operator==(const Diagnosis&) const = default;
};

// `played` is the turn's move, and is flagged with this weight.
Diagnosis diagnose(const Appraisal& appraisal, const Turn& turn, Move played, double weight, const Care& care);

}  // namespace longbar
