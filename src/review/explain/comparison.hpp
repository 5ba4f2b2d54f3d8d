#pragma once

#include "core/situation.hpp"
#include "review/explain/facts.hpp"

namespace longbar {

// The most telling of the facts that it was offered. A new hole tells about 60, and a slight bump 10.
struct Telling {
    std::optional<Fact> fact;
    double weight = 0;

    void offer(const std::optional<Fact>& other, double its_weight) {
        if (other && its_weight > weight) *this = {other, its_weight};
    }
};

// A played move beside a better one.
struct Comparison {
    Comparison(const Situation& situation, const Prospect& worse, const Prospect& best);

    facts::Pair now() const { return {before, played.landing, better.landing, hard_rows}; }

    // At a row a frame, people play to stay low, and a burn is no fault.
    bool is_top_speed() const { return hard_rows <= facts::kTopSpeedRows; }

    Fact of_next(Fact::Kind kind, const Board& cells = {}) const { return {kind, 0, 0, *next, cells}; }

    // Where the judge puts the next piece after the better move, if it lies well there and cannot after the played one.
    std::optional<Placement> lost_spot() const;
    bool was_there(Placement spot) const;

    // A gap that the better move goes into, and the played one leaves as it is. It is a Fills.
    Telling filled_gap() const;

    const Board& before;
    std::optional<Piece> next;
    const Prospect& played;
    const Prospect& better;
    int hard_rows;  // from this height, the stack is in the way to the sides
};

// Of the played move. With `for_next`, what the next piece can do counts for more.
Telling worst_fault(const Comparison& moves, bool for_next);

// What a player would ask about the better move.
std::optional<Fact> drawback_of(const Comparison& moves);

inline constexpr double kAnswersTheFault = 50;  // a merit that tells this much needs its fault beside it

// Of the better move. It answers the drawback, if there is one.
Telling best_merit(const Comparison& moves, const std::optional<Fact>& fault, const std::optional<Fact>& drawback);

}  // namespace longbar
