#pragma once

#include <memory>

#include "players/player.hpp"

namespace longbar {

// A player with a twin that searches deeper, for a second opinion before a move is flagged. It plays as the first does.
class DeepJudge : public Player {
public:
    DeepJudge(std::unique_ptr<Player> player, std::unique_ptr<Player> deeper)
        : player_(std::move(player)), deeper_(std::move(deeper)) {}

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override {
        player_->rate(situation, moves, ratings);
    }
    void rate_by_next(const Situation& situation, std::span<const Move> moves,
                      std::span<PerPiece<Rating>> ratings) const override {
        player_->rate_by_next(situation, moves, ratings);
    }
    std::size_t choose(const Situation& situation, std::span<const Move> moves) const override {
        return player_->choose(situation, moves);
    }
    double shown(Rating rating) const override { return player_->shown(rating); }
    bool rates_in_points() const override { return player_->rates_in_points(); }

    const Player& deeper() const { return *deeper_; }

private:
    std::unique_ptr<Player> player_;
    std::unique_ptr<Player> deeper_;
};

}  // namespace longbar
