#include "train/value/curriculum.hpp"

#include <algorithm>
#include <array>

#include "core/scoring.hpp"
#include "nes/slips.hpp"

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
constexpr int kAny = -1;
constexpr int kNoPreview = -2;

constexpr std::array<Share<int>, 5> kTapReactions{{{0, 60}, {18, 22}, {21, 7}, {kAny, 6}, {kNoPreview, 5}}};
constexpr std::array<Share<int>, 4> kDasReactions{{{18, 65}, {0, 15}, {kAny, 12}, {kNoPreview, 8}}};

void set_limits(Rules& rules, int hand, int reaction, Random& random) {
    rules.preview = reaction != kNoPreview;
    rules.limits = {hand == kDas ? kMaxTapRate : hand, hand == kDas,
                    reaction == kAny ? random.between(3, 33) : std::max(reaction, 0)};
}

// From level 18 up to level 29.
TrainingGame classic(Random& random) {
    constexpr std::array<Share<int>, 6> kClassicHands{{{30, 52}, {12, 22}, {kDas, 15}, {10, 5}, {15, 3}, {20, 3}}};
    TrainingGame exercise{{.max_lines = 230}, std::max(random.between(-10, 220), 0)};
    const int hand = pick(random, kClassicHands);
    set_limits(exercise.rules, hand, hand == kDas ? pick(random, kDasReactions) : pick(random, kTapReactions), random);
    return exercise;
}

// The last speeds that each hand can play, in a game that goes on to double speed.
TrainingGame endgame(Random& random) {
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
    TrainingGame exercise{{.max_lines = 430, .killscreen = 39}, random.between(hands.from_line, hands.to_line)};
    set_limits(exercise.rules, hands.taps, pick(random, kReactions), random);
    if (exercise.first_line < 330 && random.chance(0.15)) {
        exercise.rules.killscreen.reset();
        exercise.rules.max_lines = kCrashLines;
    }
    return exercise;
}

// The default game, and the one without gravity.
TrainingGame marathon(Random& random) {
    TrainingGame exercise{default_rules(random.chance(0.35) ? RuleSet::Free : RuleSet::Nes)};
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

TrainingGame anything(Random& random) {
    constexpr std::array<Share<int>, 3> kReactions{{{0, 15}, {kAny, 55}, {kNoPreview, 30}}};
    constexpr std::array<Share<int>, 3> kCaps{{{100, 55}, {kAny, 15}, {kCrashLines, 30}}};
    TrainingGame exercise;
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

// People's games: any hands, mostly from level 18 or 19, to the end of level 28 or without a cap.
TrainingGame human(Random& random) {
    constexpr std::array<Share<int>, 8> kHands{
        {{12, 27}, {kDas, 23}, {20, 20}, {15, 9}, {10, 6}, {30, 8}, {24, 4}, {8, 3}}};
    constexpr std::array<Share<int>, 5> kReactions{{{0, 48}, {18, 32}, {21, 5}, {kAny, 12}, {kNoPreview, 3}}};
    constexpr std::array<Share<int>, 4> kLevels{{{18, 76}, {19, 8}, {15, 4}, {kAny, 12}}};
    TrainingGame exercise{{.max_lines = random.chance(0.65) ? 230 : kCrashLines},
                          std::max(random.between(-10, 220), 0)};
    const int level = pick(random, kLevels);
    exercise.rules.start_level = level == kAny ? random.between(0, 17) : level;
    const int hand = pick(random, kHands);
    set_limits(exercise.rules, hand, pick(random, kReactions), random);
    return exercise;
}

TrainingGame on_pal(Random& random) {
    TrainingGame exercise = human(random);
    exercise.rules = in_region(exercise.rules, Region::Pal);
    if (exercise.rules.start_level >= 18) exercise.first_line = random.below(160);
    return exercise;
}

using Kinds = std::array<Share<TrainingGame (*)(Random&)>, 6>;

const Kinds& kinds_for(Lesson lesson) {
    static constexpr Kinds kSteady{
        {{classic, 35}, {endgame, 37}, {marathon, 6}, {anything, 19}, {on_pal, 3}, {human, 0}}};
    static constexpr Kinds kSlips{
        {{classic, 0}, {endgame, 11}, {marathon, 2}, {anything, 9}, {on_pal, 4}, {human, 74}}};
    static constexpr Kinds kChances{
        {{classic, 5}, {endgame, 17}, {marathon, 7}, {anything, 20}, {on_pal, 7}, {human, 44}}};
    return lesson == Lesson::Slips ? kSlips : lesson == Lesson::Chances ? kChances : kSteady;
}

// Evenly in the logarithm, with more near people's. The champion stacks for 6% at most, but must foretell any share.
double random_misdrops(Random& random, Lesson lesson) {
    using Octaves = std::array<Share<int>, 9>;
    constexpr Octaves kPlayed{{{0, 4}, {1, 8}, {2, 18}, {3, 42}, {4, 28}}};
    constexpr Octaves kForetold{{{0, 3}, {1, 6}, {2, 11}, {3, 23}, {4, 22}, {5, 16}, {6, 10}, {7, 5}, {8, 4}}};
    const int least = value_input::kLeastMisdrops << pick(random, lesson == Lesson::Slips ? kPlayed : kForetold);
    return static_cast<double>(random.between(least, 2 * least)) / Risk::kCertain;
}

TrainingGame any_exercise(Random& random, Lesson lesson) {
    constexpr std::array<Share<int>, 5> kBonusPercents{{{100, 64}, {70, 10}, {140, 14}, {50, 5}, {200, 7}}};
    constexpr std::array<Share<int>, 10> kGoalStakes{
        {{0, 25}, {1, 6}, {2, 8}, {3, 9}, {4, 11}, {5, 11}, {6, 11}, {7, 8}, {8, 5}, {9, 6}}};
    TrainingGame exercise = pick(random, kinds_for(lesson))(random);
    Rules& rules = exercise.rules;
    InputLimits& limits = rules.limits;
    const bool forecast = lesson == Lesson::Chances;
    if (!forecast) exercise.daring.bonus_percent = pick(random, kBonusPercents);
    if (random.chance(lesson >= Lesson::Slips ? 0.25 : 0.05))
        exercise.daring.bonus = bonus_of_stake(pick(random, kGoalStakes));
    limits.quick_tap = limits.das && random.chance(0.2);
    limits.das_only = forecast && limits.quick_tap && random.chance(0.06);  // they are slow to play
    limits.quick_tap = limits.quick_tap && !limits.das_only;
    limits.plain_moves = !limits.das && rules.killscreen && random.chance(lesson >= Lesson::Slips ? 0.03 : 0.15);
    const bool slips = lesson == Lesson::Slips || (forecast && random.chance(0.62));
    if (slips && rules.set == RuleSet::Nes) limits.misdrops = random_misdrops(random, lesson);
    return exercise;
}

// The first line from `first_line` on that is played at a hard speed, or else the cap.
std::int64_t first_hard_line(const TrainingGame& exercise) {
    const Rules& rules = exercise.rules;
    constexpr int kLastChange = 450;  // no game of the curriculum gets faster after this
    std::int64_t line = exercise.first_line;
    for (int level = level_at(rules.start_level, line); line < std::min<std::int64_t>(rules.max_lines, kLastChange);) {
        if (SpeedClass(rules, level).hard()) return line;
        const int lines = 10 - static_cast<int>(line % 10);
        level = level_after(level, std::exchange(line, line + lines), lines);
    }
    return SpeedClass(rules, level_at(rules.start_level, rules.max_lines - 1)).hard() ? line : rules.max_lines;
}

bool suits(const TrainingGame& exercise, Lesson lesson) {
    const Rules& rules = exercise.rules;
    if (lesson == Lesson::Slips) return rules.limits.misdrops > 0;
    if (lesson == Lesson::Easy) return first_hard_line(exercise) > exercise.first_line;
    if (lesson != Lesson::Hard || rules.limits.quick_tap) return true;
    const std::int64_t hard = first_hard_line(exercise);
    return hard < rules.max_lines && hard <= exercise.first_line + value_input::kNearLines;
}

}  // namespace

TrainingGame random_exercise(Random random, Lesson lesson) {
    TrainingGame exercise = any_exercise(random, lesson);
    while (!suits(exercise, lesson)) exercise = any_exercise(random, lesson);
    if (lesson == Lesson::Easy) exercise.rules.max_lines = first_hard_line(exercise);
    return exercise;
}

}  // namespace longbar
