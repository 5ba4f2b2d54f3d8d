#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "players/player.hpp"

namespace longbar {

// A player with twins that search deeper, for second opinions before a move is flagged. It plays as the first does.
class DeepJudge : public Player {
public:
    explicit DeepJudge(std::unique_ptr<Player> player) : player_(std::move(player)) {}

    // Each searches more nodes than the last.
    void add_twin(std::unique_ptr<Player> twin, int nodes) {
        twins_.push_back(std::move(twin));
        most_nodes_ = nodes;
    }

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
    std::optional<ScoreForecast> forecast(const Situation& situation) const override {
        return player_->forecast(situation);
    }

    std::span<const std::unique_ptr<Player>> twins() const { return twins_; }

    // How much weight a still deeper search may take off a move: with 20,000 nodes, seldom more than
    // 0.045. Without the next piece, the nodes are shared among all seven.
    double doubt(const Situation& situation) const {
        const double nodes_each = std::max(most_nodes_, 1) / (situation.next ? 1.0 : kPieceCount);
        return std::min(0.045 * std::sqrt(20'000 / nodes_each), 0.1);
    }

private:
    std::unique_ptr<Player> player_;
    std::vector<std::unique_ptr<Player>> twins_;
    int most_nodes_ = 0;
};

}  // namespace longbar
