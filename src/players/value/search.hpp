#pragma once

#include <optional>
#include <span>
#include <vector>

#include "players/opening.hpp"
#include "players/value/horizon.hpp"
#include "players/value/slip_toll.hpp"

namespace longbar {

// Looks ahead from one situation with a value network. Its ratings are losses with the sign turned.
class ValueSearch {
public:
    explicit ValueSearch(Horizon& horizon) : horizon_(horizon) {}

    // What the network says of the board after each move, by next piece, with the move's own burn.
    void estimate(const Situation& situation, std::span<const Move> moves, std::span<PerPiece<Rating>> ratings);

    // The same at less cost: a move that clears nothing and covers far more empty cells than another would
    // counts as a top-out.
    void estimate_sound(const Situation& situation, std::span<const Move> moves, std::span<PerPiece<Rating>> ratings);

    // One such rating, found by playing the next piece too, and `depth` more pieces after it.
    Rating searched(const Situation& situation, Move move, Piece next, int depth);

    // Whether a move is close enough to the best for a deeper look to change the choice.
    bool is_contender(const Situation& situation, Rating rating, Rating best, int depth);

    Rating top_out(const Situation& situation) { return -horizon_.stage(situation.lines).stake; }

    bool thorough = false;  // makes estimate_sound leave no move out

    // The boards rated so far.
    std::int64_t nodes() const { return nodes_; }
    Horizon& horizon() { return horizon_; }

private:
    Horizon& horizon_;
    std::int64_t nodes_ = 0;
};

// A piece at its spawn, with the one after it still unknown: its moves, and what the turn is worth.
class TurnSearch {
public:
    // With a depth, the best moves for each next piece are searched that many pieces further.
    TurnSearch(ValueSearch& search, const Situation& situation, int depth);
    TurnSearch(const TurnSearch&) = delete;
    TurnSearch& operator=(const TurnSearch&) = delete;

    // The expected rating under the situation's limits: the value that the network learns.
    Rating value() const { return value_; }

    // None if the game is lost.
    std::span<const Move> legal() const { return planner_ ? planner_->legal() : moves_; }

    // The moves that are open once `next` is known, best first.
    std::vector<Move> ranked(Piece next) const;

private:
    void take_tolls(ValueSearch& search);
    void deepen(ValueSearch& search, int depth);
    Rating rating(std::size_t move, Piece next) const;

    Situation situation_;
    std::optional<Reach> reach_;
    std::optional<OpeningPlanner> planner_;
    std::optional<Goal> opening_;
    MoveList plain_moves_;
    std::span<const Move> moves_;
    std::vector<PerPiece<Rating>> ratings_;
    std::vector<SlipToll> tolls_;  // by move, where there are misdrops
    Rating value_ = 0;
};

}  // namespace longbar
