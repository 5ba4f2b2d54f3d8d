#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/move.hpp"
#include "core/situation.hpp"
#include "players/score_forecast.hpp"

namespace longbar {

// Higher is better. Ratings are integers so that every machine picks the same move; they stay within +-2^50.
using Rating = std::int64_t;

// Rates moves. The caller lists them, so one player serves every rule set, and can judge a move it would never make.
// Players keep no state, and may be used from many threads at once.
class Player {
public:
    virtual ~Player() = default;

    // One rating for each move. The first of the highest is the one to play.
    virtual void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const = 0;

    // The ratings that each next piece would bring, for planning while it is unseen. `situation.next` is ignored.
    virtual void rate_by_next(const Situation& situation, std::span<const Move> moves,
                              std::span<PerPiece<Rating>> ratings) const;

    // The index of the move to play; `moves` is not empty.
    virtual std::size_t choose(const Situation& situation, std::span<const Move> moves) const;

    // A rating in the player's own unit, for people to read.
    virtual double shown(Rating rating) const { return static_cast<double>(rating); }

    // Whether a difference of shown ratings is the expected score lost.
    virtual bool rates_in_points() const { return false; }

    // How the game would end if this player went on from here. Most players cannot tell.
    virtual std::optional<ScoreForecast> forecast(const Situation& /*situation*/) const { return std::nullopt; }
};

}  // namespace longbar
