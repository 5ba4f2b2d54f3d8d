#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/rules.hpp"
#include "players/value/inputs.hpp"

namespace longbar {

// The last of `steps` that `value` has reached, or the first.
template <std::size_t Count>
constexpr int class_of(std::int64_t value, const std::array<int, Count>& steps) {
    return std::max(static_cast<int>(std::ranges::upper_bound(steps, value) - steps.begin()) - 1, 0);
}

// The inputs that tell of the game round the board. Changing any of them makes a new encoding.
namespace value_input {

inline constexpr int kNearLines = 32;  // the cap and the next speed are told from this far

inline constexpr std::array kTapRates{6, 10, 12, 15, 20, 24, 30};
inline constexpr int kDasHand = kTapRates.size();
inline constexpr int kFreeHand = kDasHand + 1;
inline constexpr std::array kHalfFramesPerRow{1, 2, 4, 6, 8, 10, 12};
inline constexpr int kSpeeds = kHalfFramesPerRow.size();

// Mobility is the taps that fit into 60 rows of fall: 90 for 30 Hz at level 18, 12 for 12 Hz at level 29.
inline constexpr std::array kMobilities{0, 20, 30, 36, 50, 80};
inline constexpr int kMobilityCount = kMobilities.size();

// The rows that a piece has fallen when the next one is seen.
inline constexpr std::array kBlindRows{0, 1, 5, 8, 11, 15, kRows};

// In tetrises.
inline constexpr std::array kStakes{10, 14, 20, 28, 40, 57, 80, 160, 320, 640};

inline constexpr InputGroup kHandAndSpeed = kDigCells.then((kFreeHand + 1) * kSpeeds);
inline constexpr InputGroup kSight = kHandAndSpeed.then(kBlindRows.size() * kMobilityCount);
inline constexpr InputGroup kStake = kSight.then(kStakes.size());
inline constexpr InputGroup kLinesLeft = kStake.then(kNearLines);
inline constexpr InputGroup kLinesToFaster = kLinesLeft.then(kNearLines * kMobilityCount);
inline constexpr InputGroup kCharge = kLinesToFaster.then(17);

// Encoding 1 ends here. Encoding 2 tells apart the speeds at which the walls are hard to reach.
inline constexpr std::array kHardMobilities{0, 11, 14, 17};
inline constexpr int kHardMobilityCount = kHardMobilities.size();
inline constexpr int kRowCounts = kRows + 2;  // 0 to 20 rows, and "never"
inline constexpr int kTapsTold = 3;           // the third, fourth and fifth: those that reach the walls

inline constexpr InputGroup kTapRow = kCharge.then(kTapsTold * kRowCounts);
inline constexpr InputGroup kBlindRow = kTapRow.then(kRowCounts);
inline constexpr InputGroup kBonus = kBlindRow.then(22);  // in half octaves
inline constexpr InputGroup kLinesToHard = kBonus.then(kNearLines * kHardMobilityCount);
inline constexpr InputGroup kComingTapRow = kLinesToHard.then(kRowCounts);
inline constexpr InputGroup kComingSight = kComingTapRow.then(kBlindRows.size());
inline constexpr InputGroup kQuickTap = kComingSight.then(kSpeeds);
inline constexpr InputGroup kPlainMoves = kQuickTap.then(1);

inline constexpr int kLeastMisdrops = 1 << 7;  // of Risk::kCertain: 0.2%

}  // namespace value_input

// An index of kTapRates, kDasHand or kFreeHand.
int hand_class(const Rules& rules);

// Of a class of hands at a class of speeds.
int mobility_of(int hand, int gravity);

// Slower gravity than this level's opens hardly another move to hands of 6 Hz or more, and takes longer to search.
inline constexpr int kSlowLevel = 9;

// The same for any hands.
int slow_level(const Rules& rules);

// How hard one speed is for the player's hands and eyes, as encoding 2 tells it. PAL is told as the NTSC game that
// moves a piece as far for each row that it falls.
struct SpeedClass {
    SpeedClass() = default;
    SpeedClass(const Rules& rules, int level);

    // Such speeds need another way of stacking, and have input rows of their own.
    bool hard() const { return mobility < value_input::kMobilities[1]; }
    int head(bool before_hard) const;

    void add_inputs(ActiveInputs& inputs) const;

    // What is told of this speed so many lines before it.
    void add_inputs_of_coming(int lines_to_it, ActiveInputs& inputs) const;

    bool operator==(const SpeedClass&) const = default;

    int hand = 0;
    int gravity = 0;
    int mobility = 0;
    int blind_rows = 0;
    int full_charge = kFullCharge;
    int misdrops = 0;  // of Risk::kCertain; 0 also where they are too rare to change the way to stack
    bool quick_tap = false;
    bool plain_moves = false;
    std::array<int, value_input::kTapsTold> tap_rows{};  // the rows that a piece has fallen at each
};

// Heads come in pairs, for a next piece that is seen early or late, and a pair is for a mobility. First come those
// for easy speeds, then those for the last easy lines before a hard speed, then those for hard speeds.
inline constexpr int kFirstLateSight = 2;  // of kBlindRows
inline constexpr int kEasyHeads = 2 * (value_input::kMobilityCount - 1);
inline constexpr int kFirstHardHead = 2 * kEasyHeads;
inline constexpr int kTableHeads = kFirstHardHead + 2 * value_input::kHardMobilityCount;

}  // namespace longbar
