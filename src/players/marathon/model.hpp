#pragma once

#include <cstdint>
#include <vector>

#include "players/marathon/view.hpp"

namespace longbar {

// A board's risk is the discounted chance of dying from it, before its piece is known, in units of 2^-kRiskBits / 7.
using DeathRisk = std::int64_t;
inline constexpr int kRiskBits = 46;

// The log2 of that chance.
double log_risk(DeathRisk risk);

// The network's output for a piece, plus this, is the log2 of the chance if that piece comes. So a new network is
// hopeful, and learns of deaths sooner than it could unlearn them.
inline constexpr int kFirstLogRisk = -10;

// Some of the boards of a Views, in order.
struct Shortlist {
    std::array<std::uint8_t, Views::kCapacity> boards;
    int size = 0;

    std::span<const std::uint8_t> span() const { return {boards.data(), static_cast<std::size_t>(size)}; }
};

// A value network, and a scout that spares it the hopeless moves. The scout has one weight for each input. Their sum
// is the natural logarithm, give or take a constant, of the chance that the network would choose a move.
struct MarathonModel {
    static constexpr int kScoutUnit = 256;
    static constexpr int kEveryDrop = 1 << 24;  // as a margin

    DeathRisk risk_of(const Views& views, int board) const;
    int scouted(const Views& views, int board) const;

    // Of the first `count` boards, those that have room and are within `margin` of the scout's favourite.
    Shortlist shortlist(const Views& views, int count, int margin) const;

    // Without the record of where it came from.
    TensorFile file() const;

    ValueNet net{view_input::kCount, 1};
    std::vector<std::int16_t> scout = std::vector<std::int16_t>(view_input::kCount);
};

bool is_marathon_model(const TensorFile& file);
Result<MarathonModel> load_marathon_model(const TensorFile& file);

}  // namespace longbar
