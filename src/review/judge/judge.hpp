#pragma once

#include <memory>
#include <vector>

#include "players/player.hpp"

namespace longbar {

// A player with twins that search deeper, for second opinions before a move is flagged, and one that does not search,
// for looking at every move. It plays as the first does.
class DeepJudge : public Player {
public:
    explicit DeepJudge(std::unique_ptr<Player> player, std::unique_ptr<Player> glance = {})
        : player_(std::move(player)), glance_(std::move(glance)) {}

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
    const Player& glance() const { return glance_ ? *glance_ : *player_; }

    // How much weight a still deeper search may take off a move.
    double doubt(const Situation& situation) const;

private:
    std::unique_ptr<Player> player_;
    std::unique_ptr<Player> glance_;
    std::vector<std::unique_ptr<Player>> twins_;
    int most_nodes_ = 0;
};

// The champion as a DeepJudge, for a first search of so many nodes. Any other player stays as it is.
std::unique_ptr<Player> as_judge(std::unique_ptr<Player> player, std::optional<int> search_nodes);

// A judge without its search, where it has such a twin.
const Player& at_a_glance(const Player& judge);

}  // namespace longbar
