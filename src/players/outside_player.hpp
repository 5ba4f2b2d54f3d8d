#pragma once

#include <cmath>

#include "players/player.hpp"

namespace longbar {

// Any finite number, or minus infinity for a move that is never to be made.
inline bool is_outside_rating(double number) { return number < HUGE_VAL; }

inline constexpr std::string_view kExpectedOutsideRating = "expected a finite number, or -inf";

// The move to play, by such numbers: the first that ties with the highest. There is at least one.
std::size_t first_of_best(std::span<const double> numbers);

// A player in another language, which rates in real numbers of any size. Two that agree to twelve digits are a tie,
// since sums that are equal on paper may differ in their last bits. So scaling its numbers changes no move.
class OutsidePlayer : public Player {
public:
    // Such a rating is the leading bits of the number: it keeps the order, but ratings cannot be added.
    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const final;
    double shown(Rating rating) const final;
    std::size_t choose(const Situation& situation, std::span<const Move> moves) const override;

    // These are averaged, so they are in proportion to the numbers, in a unit that suits the position.
    void rate_by_next(const Situation& situation, std::span<const Move> moves,
                      std::span<PerPiece<Rating>> ratings) const final;

protected:
    // One number for each move, of which there is at least one.
    virtual void ask(const Situation& situation, std::span<const Move> moves, std::span<double> numbers) const = 0;
};

}  // namespace longbar
