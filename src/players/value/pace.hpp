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

}  // namespace value_input

// An index of kTapRates, kDasHand or kFreeHand.
int hand_class(const Rules& rules);

// Of a class of hands at a class of speeds.
int mobility_of(int hand, int speed);

// Slower gravity than this level's opens hardly another move to hands of 6 Hz or more, and takes longer to search.
inline constexpr int kSlowLevel = 9;

// The same for any hands.
int slow_level(const InputLimits& limits);

// How hard one speed is for the player's hands and eyes, as encoding 2 tells it. An easy pace is told just as in
// encoding 1, so that a model of that can be trained on.
struct GamePace {
    GamePace() = default;
    GamePace(const Rules& rules, int level);

    // Such paces need another way of stacking, and have input rows of their own.
    bool hard() const { return mobility < value_input::kMobilities[1]; }
    int head(bool before_hard) const;

    void add_inputs(ActiveInputs& inputs) const;

    // What is told of this pace so many lines before it.
    void add_inputs_of_coming(int lines_to_it, ActiveInputs& inputs) const;

    bool operator==(const GamePace&) const = default;

    int hand = 0;
    int speed = 0;
    int mobility = 0;
    int blind_rows = 0;
    bool quick_tap = false;
    bool plain_moves = false;
    std::array<int, value_input::kTapsTold> tap_rows{};  // the rows that a piece has fallen at each
};

// Heads come in pairs, for a next piece that is seen early or late, and a pair is for a mobility. First come those
// for easy paces, then those for the last easy lines before a hard pace, then those for hard paces.
inline constexpr int kFirstLateSight = 2;  // of kBlindRows
inline constexpr int kEasyHeads = 2 * (value_input::kMobilityCount - 1);
inline constexpr int kFirstHardHead = 2 * kEasyHeads;
inline constexpr int kPaceHeadCount = kFirstHardHead + 2 * value_input::kHardMobilityCount;

// The head of encoding 1 that is the best start for one of encoding 2. Its first pair learnt to give up.
constexpr int first_encodings_head(int head) { return 2 + (head < kFirstHardHead ? head % kEasyHeads : head % 2); }

}  // namespace longbar
