#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "net/value_net.hpp"
#include "players/player.hpp"

namespace longbar {

inline constexpr std::string_view kValueModelKind = "value";
inline constexpr int kValueModelVersion = 1;

// Plays for score with a value network, and searches the best-rated moves deeper while its nodes last.
// A rating is about the points still to come; docs/champion.md says how far ahead it counts.
class Champion : public Player {
public:
    // Without `search_nodes`, the effort suits the input limits.
    Champion(ValueNet net, std::optional<int> search_nodes) : net_(std::move(net)), search_nodes_(search_nodes) {}

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override;
    void rate_by_next(const Situation& situation, std::span<const Move> moves,
                      std::span<PerPiece<Rating>> ratings) const override;
    double shown(Rating rating) const override;
    bool rates_in_points() const override { return true; }

private:
    int nodes_for(const Rules& rules) const;

    ValueNet net_;
    std::optional<int> search_nodes_;
};

Result<std::unique_ptr<Player>> load_champion(const TensorFile& file, std::optional<int> search_nodes);

}  // namespace longbar
