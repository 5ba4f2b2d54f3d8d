#include "train/value/curriculum.hpp"

#include <algorithm>
#include <array>

#include "core/scoring.hpp"
#include "players/value/pace.hpp"

namespace longbar {

namespace {

template <class T>
struct Share {
    T value;
    int percent;
};

template <class T, std::size_t Count>
T pick(Random& random, const std::array<Share<T>, Count>& shares) {
    int ticket = random.below(100);
    for (const Share<T>& share : shares) {
        ticket -= share.percent;
        if (ticket < 0) return share.value;
    }
    return shares.back().value;
}

constexpr int kDas = 0;
constexpr int kNoGravity = -1;
constexpr int kAny = -1;
constexpr int kNoPreview = -2;

constexpr std::array<Share<int>, 9> kHands{
    {{30, 46}, {12, 22}, {kDas, 7}, {20, 7}, {kNoGravity, 6}, {15, 5}, {10, 3}, {24, 3}, {6, 1}}};
constexpr std::array<Share<int>, 5> kTapReactions{{{0, 60}, {18, 22}, {21, 7}, {kAny, 6}, {kNoPreview, 5}}};
constexpr std::array<Share<int>, 4> kDasReactions{{{18, 65}, {0, 15}, {kAny, 12}, {kNoPreview, 8}}};
constexpr std::array<Share<int>, 4> kStartLevels{{{18, 78}, {19, 5}, {29, 8}, {kAny, 9}}};
constexpr std::array<Share<int>, 4> kLineCaps{{{230, 70}, {430, 10}, {kCrashLines, 15}, {kAny, 5}}};

void set_limits(Rules& rules, int hand, int reaction, Random& random) {
    rules.preview = reaction != kNoPreview;
    rules.limits = {hand == kDas ? kMaxTapRate : hand, hand == kDas,
                    reaction == kAny ? random.between(3, 33) : std::max(reaction, 0)};
}

// From level 18 up to level 29.
Exercise classic(Random& random) {
    constexpr std::array<Share<int>, 6> kClassicHands{{{30, 52}, {12, 22}, {kDas, 15}, {10, 5}, {15, 3}, {20, 3}}};
    Exercise exercise{{.max_lines = 230}, std::max(random.between(-10, 220), 0)};
    const int hand = pick(random, kClassicHands);
    set_limits(exercise.rules, hand, hand == kDas ? pick(random, kDasReactions) : pick(random, kTapReactions), random);
    return exercise;
}

// The last speeds that each hand can play, in a game that goes on to double speed.
Exercise endgame(Random& random) {
    struct Hands {
        int taps;
        int from_line;
        int to_line;
    };
    constexpr std::array<Share<Hands>, 9> kEndgames{{{{kDas, 150, 232}, 3},
                                                     {{10, 110, 245}, 6},
                                                     {{12, 175, 290}, 14},
                                                     {{15, 185, 320}, 23},
                                                     {{20, 190, 335}, 14},
                                                     {{24, 200, 380}, 7},
                                                     {{30, 200, 328}, 14},
                                                     {{30, 325, 400}, 17},
                                                     {{30, 400, 425}, 2}}};
    constexpr std::array<Share<int>, 7> kReactions{{{0, 30}, {18, 34}, {21, 16}, {24, 4}, {30, 4}, {61, 4}, {kAny, 8}}};
    const Hands hands = pick(random, kEndgames);
    Exercise exercise{{.max_lines = 430, .killscreen = 39}, random.between(hands.from_line, hands.to_line)};
    set_limits(exercise.rules, hands.taps, pick(random, kReactions), random);
    if (exercise.first_line < 330 && random.chance(0.15)) {
        exercise.rules.killscreen.reset();
        exercise.rules.max_lines = kCrashLines;
    }
    return exercise;
}

// The default game, and the one without gravity.
Exercise marathon(Random& random) {
    Exercise exercise{default_rules(random.chance(0.35) ? RuleSet::Free : RuleSet::Nes)};
    if (exercise.rules.set == RuleSet::Free) {
        exercise.rules.preview = random.chance(0.6);
        if (random.chance(0.5)) exercise.rules.max_lines = random.between(10, 400);
    } else {
        set_limits(exercise.rules, kMaxTapRate, pick(random, kTapReactions), random);
    }
    const int lines = static_cast<int>(exercise.rules.max_lines);
    exercise.first_line = random.below(random.chance(0.5) ? std::min(lines, 300) : lines);
    return exercise;
}

Exercise anything(Random& random) {
    constexpr std::array<Share<int>, 3> kReactions{{{0, 15}, {kAny, 55}, {kNoPreview, 30}}};
    constexpr std::array<Share<int>, 3> kCaps{{{100, 55}, {kAny, 15}, {kCrashLines, 30}}};
    Exercise exercise;
    Rules& rules = exercise.rules;
    const int taps = random.chance(0.03) ? random.between(1, 5) : random.between(6, random.chance(0.4) ? 19 : 30);
    const int hand = random.chance(0.07) ? kDas : taps;
    set_limits(rules, hand, pick(random, kReactions), random);
    rules.start_level = random.between(random.chance(0.6) ? 15 : 0, 42);
    if (random.chance(0.5)) rules.killscreen = random.chance(0.3) ? 29 : 39;
    const int cap = pick(random, kCaps);
    rules.max_lines = cap == kAny ? random.between(10, 400) : cap;
    exercise.first_line = random.below(static_cast<int>(std::min<std::int64_t>(rules.max_lines, 200)));
    return exercise;
}

Exercise any_exercise(Random& random) {
    constexpr std::array<Share<Exercise (*)(Random&)>, 4> kKinds{
        {{classic, 36}, {endgame, 38}, {marathon, 6}, {anything, 20}}};
    constexpr std::array<Share<int>, 5> kBonusPercents{{{100, 64}, {70, 10}, {140, 14}, {50, 5}, {200, 7}}};
    Exercise exercise = pick(random, kKinds)(random);
    exercise.bonus_percent = pick(random, kBonusPercents);
    InputLimits& limits = exercise.rules.limits;
    limits.quick_tap = limits.das && random.chance(0.2);
    limits.plain_moves = !limits.das && exercise.rules.killscreen && random.chance(0.15);
    return exercise;
}

bool is_hard(const Exercise& exercise) {
    const Rules& rules = exercise.rules;
    const auto lines = std::min<std::int64_t>(exercise.first_line + value_input::kNearLines, rules.max_lines - 1);
    return rules.limits.quick_tap || GamePace(rules, level_at(rules.start_level, lines)).hard();
}

}  // namespace

Exercise random_exercise(Random random, bool hard_only) {
    Exercise exercise = any_exercise(random);
    while (hard_only && !is_hard(exercise)) exercise = any_exercise(random);
    return exercise;
}

Rules random_easy_rules(Random random) {
    const int hand = pick(random, kHands);
    Rules rules = default_rules(hand == kNoGravity ? RuleSet::Free : RuleSet::Nes);
    const int reaction = hand == kDas ? pick(random, kDasReactions) : pick(random, kTapReactions);
    const int level = pick(random, kStartLevels);
    const int cap = pick(random, kLineCaps);
    rules.start_level = level == kAny ? random.between(0, 17) : level;
    rules.max_lines = cap == kAny ? random.between(10, 400) : cap;
    if (hand == kNoGravity) {
        rules.preview = random.chance(0.5);
        if (random.chance(0.6)) rules = {.set = RuleSet::Free, .start_level = 0, .preview = rules.preview};
        return rules;
    }
    set_limits(rules, hand, reaction, random);
    if (cap == 430) rules.killscreen = 39;
    return rules;
}

}  // namespace longbar
