#pragma once

#include <optional>
#include <vector>

#include "players/ranking.hpp"
#include "review/skill.hpp"

namespace longbar {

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

    // How far a move rates below the advised one; never negative.
    Rating shortfall(Move move) const;

    // A shortfall in the judge's unit, and in tetrises. For a judge that does not rate in points, the gap between its
    // best and its middle move stands for a tetris.
    double loss(Rating shortfall) const;
    double severity(Rating shortfall) const;

    // The shortfall from the best move, had the next piece stayed unseen.
    Rating shortfall_without_next(Move move) const;

    // Reliable moves that would not be flagged, other than the advised one, each with its shortfall; the best first.
    std::vector<RatedMove> good_moves(std::size_t most) const;

    // Every legal move with its rating, the advised one first.
    std::vector<RatedMove> ranking() const;

    // Where the next piece is best put after a move.
    std::optional<Placement> follow_up(Move move) const;

private:
    Rating gap(const Situation& situation, Move better, Move move) const;
    bool locks_unseen(Placement placement) const;
    bool could_adjust(Placement from) const;
    Situation without_next() const;

    Situation situation_;
    Skill skill_;
    const Player& judge_;
    MoveList reliable_;
    std::optional<Move> advised_;
    mutable std::optional<double> tetris_;
};

}  // namespace longbar
