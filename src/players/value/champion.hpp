#pragma once

#include <memory>
#include <optional>

#include "players/player.hpp"
#include "players/value/horizon.hpp"

namespace longbar {

class Windows;

// Plays for score with a value network, and searches the best-rated moves deeper while its nodes last.
// A rating is the score to expect from this move on.
class Champion : public Player {
public:
    // Without `search_nodes`, the effort suits the input limits.
    Champion(ValueModel model, std::optional<int> search_nodes)
        : model_(std::make_shared<const ValueModel>(std::move(model))), search_nodes_(search_nodes) {}

    // The same model with another effort, and perhaps with a fixed bonus, as it has for a goal.
    Champion varied(std::optional<int> search_nodes, std::optional<Loss> bonus) const;
    const ValueModel& model() const { return *model_; }

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override;
    void rate_by_next(const Situation& situation, std::span<const Move> moves,
                      std::span<PerPiece<Rating>> ratings) const override;
    double shown(Rating rating) const override;
    bool rates_in_points() const override { return true; }
    std::optional<ScoreForecast> forecast(const Situation& situation) const override;

    // Whether it looks further than the network alone.
    bool searches(const Rules& rules) const;

private:
    int nodes_for(const Rules& rules) const;
    Windows windows_of(const Situation& situation) const;
    Daring daring_for(const Situation& situation) const;

    std::shared_ptr<const ValueModel> model_;
    std::optional<int> search_nodes_;
    std::optional<Loss> bonus_;
};

Result<std::unique_ptr<Player>> load_champion(const TensorFile& file, std::optional<int> search_nodes);

}  // namespace longbar
