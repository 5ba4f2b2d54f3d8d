#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "core/board.hpp"
#include "core/result.hpp"
#include "core/timing.hpp"

namespace longbar {

enum class RuleSet : std::uint8_t {
    Nes,       // A-type, exact to the frame
    Free,      // NES scoring, levels, odds and preview, but no gravity: any straight drop
    Research,  // the one-piece benchmark: uniform pieces, no preview, strict game over
};

inline constexpr std::int64_t kNoLineCap = std::numeric_limits<std::int64_t>::max();
inline constexpr std::int64_t kCrashLines = 1490;  // about where the original stops working
inline constexpr std::int64_t kMaxoutScore = 999'999;
inline constexpr int kMaxLevel = 255;
inline constexpr std::int64_t kMaxScore = 1'000'000'000'000;  // of a goal, or of a position
inline constexpr int kMaxReactionFrames = 120;
inline constexpr int kMinHeight = 4;

// What the player's hands and eyes can do. They matter under NES rules alone.
struct InputLimits {
    int tap_hz = kMaxTapRate;  // a console with fewer frames may allow less
    bool das = false;          // shift by holding; tap_hz is then unused
    int reaction_frames = 0;   // how long after a spawn the next piece stays unseen
    bool quick_tap = false;    // under DAS, a held shift may end in one tap, which costs the charge
    bool plain_moves = false;  // only the moves that BetaTetris allows too
    bool das_only = false;     // under DAS, also the taps that TetrisGYM's DAS-only rule allows
    double misdrops = 0;       // the share of pieces that slip

    bool operator==(const InputLimits&) const = default;
};

struct Rules {
    RuleSet set = RuleSet::Nes;
    int start_level = 18;
    InputLimits limits;
    bool preview = true;
    std::int64_t max_lines = kCrashLines;  // the clear that reaches it counts in full and ends the game
    int height = kRows;                    // below 20 under research rules only; the floor stays row 19
    std::optional<int> killscreen;         // the level from which pieces fall two rows a frame
    Region region = Region::Ntsc;
    std::optional<std::int64_t> goal;  // the score that the player wants to reach, in place of a high mean

    const Timing& timing() const { return timing_of(region); }

    bool operator==(const Rules&) const = default;
};

Rules default_rules(RuleSet set);
Status validate(const Rules& rules);

std::string_view name_of(RuleSet set);
Result<RuleSet> parse_rule_set(std::string_view name);

std::string_view name_of(Region region);
Result<Region> parse_region(std::string_view name);

// The same rules on that console. Hands that tapped as fast as the other allows tap as fast as this one does.
Rules in_region(Rules rules, Region region);

// For people: "12 Hz", "DAS" or "DAS-only rule".
std::string describe_taps(const InputLimits& limits);

// As `--taps` spells it: a rate in Hz, "das" or "das-only".
std::string taps_name(const InputLimits& limits);
Result<InputLimits> with_taps(InputLimits limits, std::string_view taps);

// For people: "nes rules, level 18, 30 Hz, reaction 0, 230 lines".
std::string describe(const Rules& rules);

// The flags that ask for these rules: "--rules nes --level 18 --taps 30 --reaction 0 --max-lines 230".
std::string flags_of(const Rules& rules);

}  // namespace longbar
