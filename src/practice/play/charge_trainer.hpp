#pragma once

#include <optional>
#include <string>

#include "nes/console.hpp"

namespace longbar {

// A fresh press of Left or Right empties the DAS charge, unless it comes during the entry delay or against a wall.
struct ChargeLoss {
    enum class Why : std::uint8_t { Late, Tapped, Reversed };

    Why why;
    std::int64_t piece;  // counted from 1
    Piece kind;
    int frame;  // since the piece appeared, from 1
    Buttons side;

    bool operator==(const ChargeLoss&) const = default;
};

// When and why, and then what to do about it.
std::string describe(const ChargeLoss& loss);
std::string_view advice_on(const ChargeLoss& loss);

// Watches someone who plays with DAS.
class ChargeTrainer {
public:
    // After each frame.
    void watch(const Console& before, const Console& after);

    // Of the pieces that appeared with a charge, those that kept it. A tap that a wall makes up for loses nothing.
    int charged() const { return charged_; }
    int kept() const { return kept_; }
    int streak() const { return streak_; }
    const std::optional<ChargeLoss>& latest_loss() const { return latest_loss_; }

private:
    void end_piece(const Console& console);

    std::int64_t piece_ = 1;
    int frame_ = 0;
    bool had_charge_ = false;
    Buttons last_side_ = 0;  // held since the piece appeared
    bool waited_ = false;    // for the charge that this piece lost
    std::optional<ChargeLoss> loss_;

    int charged_ = 0;
    int kept_ = 0;
    int streak_ = 0;
    std::optional<ChargeLoss> latest_loss_;
};

}  // namespace longbar
