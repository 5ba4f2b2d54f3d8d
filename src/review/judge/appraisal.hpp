#pragma once

#include <optional>
#include <vector>

#include "players/ranking.hpp"
#include "review/hands/skill.hpp"
#include "review/judge/grade.hpp"

namespace longbar {

// What a move gives up, against the advised one.
struct Cost {
    Rating shortfall = 0;  // never negative
    double loss = 0;       // in the judge's unit

    // In tetrises. For a judge that does not rate in points, the gap from its best to its middle move stands for one.
    double severity = 0;

    // The severity, made to mean the same in any position. Where most moves risk the game, every gap is wide, and where
    // the game is all but lost, none is. A move that the search cannot be sure of stays just below kFlagWeight.
    double weight = 0;

    bool is_flagged() const { return weight >= kFlagWeight; }
};

struct JudgedMove {
    RatedMove rated;
    Cost cost;
};

// One position in a judge's eyes: the move that it advises, and what any other gives up. A move's figures do not depend
// on which others were asked about, so a review, which asks about few, agrees with a list of them all.
class Appraisal {
public:
    Appraisal(const Situation& situation, const Skill& skill, const Player& judge);

    const Situation& situation() const { return situation_; }
    const Skill& skill() const { return skill_; }
    const Player& judge() const { return judge_; }

    // What the judge would play with this player's hands and eyes; nothing if the game is lost.
    const std::optional<Move>& advised() const { return advised_; }
    bool is_reliable(Placement placement) const { return holds(reliable_, placement); }

    Cost cost(Move move) const;

    // Against the best move, had the next piece stayed unseen.
    Cost cost_without_next(Move move) const;

    // Reliable moves that would not be flagged, other than the advised one; the best first.
    std::vector<JudgedMove> good_moves(std::size_t most) const;

    // The advised move, and then the `most` best of the others.
    std::vector<JudgedMove> ranking(std::size_t most = kMaxMoves) const;

    // The next piece's reliable moves after this one, and where it is best put. There are none if it is not known.
    MoveList next_moves(Move move) const;
    std::optional<Placement> follow_up(Move move) const;

private:
    const std::vector<RatedMove>& ranked() const;
    Cost cost_of(const Player& judge, const Situation& situation, Move better, Move move) const;
    Cost first_cost(const Situation& situation, Move move) const;
    Cost checked(Cost cost, const Situation& situation, Move move) const;
    bool locks_unseen(Placement placement) const;
    bool could_adjust(Placement from) const;
    Situation without_next() const;
    Situation turn_after(Move move) const;

    Situation situation_;
    Skill skill_;
    const Player& judge_;
    MoveList reliable_;
    std::optional<Move> advised_;
    mutable std::vector<RatedMove> ranked_;  // once it is needed
};

}  // namespace longbar
