#include <algorithm>
#include <cmath>
#include <set>

#include "tracking/games/counters.hpp"

namespace longbar {

namespace {

constexpr int kFirstGarbledLevel = 30;
constexpr int kLastPredictableLevel = 49;
constexpr std::int64_t kLinesOfGarbledLevels = 300;  // by then every usual start has reached them
constexpr double kUnusualStartWeight = 0.45;
constexpr double kLeastPointsSupport = 10;

// What one turn tells of the level.
struct Clue {
    std::optional<std::int64_t> lines;
    int rows = 0;
    bool follows = false;  // the clue before it, without a gap
    Readings digits;
    Readings paid;  // the level after its clear, by the points
    std::optional<FreeFall> fall;
    bool legible = false;  // the lines or the score were read
};

// A cartridge offers 0 to 19, and a cheat code 29. Only these can have the original's garbled display.
bool is_usual_start(int level) { return level < 20 || level == kFirstGarbledLevel - 1; }

std::optional<int> decimal_level(int digits) {
    const int level = digits / 0x100 * 100 + digits / 0x10 % 0x10 * 10 + digits % 0x10;
    return level_digits(level) == digits && level <= kMaxLevel ? std::optional(level) : std::nullopt;
}

// Past its table of 30 levels the original reads on into a table of multiples of ten.
bool is_garbling_of(int digits, int level) {
    return level >= kFirstGarbledLevel && level <= kLastPredictableLevel && digits == 10 * (level - kFirstGarbledLevel);
}

std::optional<int> level_paying(std::optional<int> from, std::optional<int> to, int rows) {
    if (rows == 0 || !from || !to) return std::nullopt;
    const int unit = clear_points(std::min(rows, 4), 0);
    const int level = (*to - *from) / unit - 1;
    const bool exact = level >= 0 && level <= kMaxLevel && (*to - *from) % unit <= kMaxPushDownPoints;
    return exact ? std::optional(level) : std::nullopt;
}

std::vector<Clue> clues_of(std::span<const Stretch> game) {
    std::vector<Clue> clues;
    for (const Stretch& stretch : game) {
        for (std::size_t i = 0; i < stretch.turns.size(); ++i) {
            const TurnEvidence& seen = stretch.evidence[i];
            Clue clue{stretch.turns[i].lines, stretch.rows_counted(i), i > 0, seen.shown.level, {}, seen.fall};
            for (int slot = 0; slot < kReadingsPerCounter; ++slot)
                clue.paid[slot] =
                    level_paying(seen.shown.score[slot], stretch.evidence[i + 1].shown.score[slot], clue.rows);
            clue.legible = likeliest(seen.shown.lines) || likeliest(seen.shown.score);
            clues.push_back(clue);
        }
    }
    return clues;
}

// Whether pieces can fall so at a level. Soft drop takes two frames a row, and PAL from level 19 takes 1.2.
class SpeedCheck {
public:
    void add(std::optional<FreeFall> fall, int level) {
        if (!fall) return;
        const double frames = fall->frames_a_row();
        const double fastest = level < 19 ? 1.5 : level < 29 ? 1.1 : 0;
        const double share = frames / gravity_at(level).frames;
        ++(frames < fastest || share > 1.45 ? wrong_ : std::abs(share - 1) < 0.12 ? exact_ : possible_);
    }

    bool refutes() const { return wrong_ >= 2 && wrong_ > exact_ + possible_; }
    bool confirms() const { return exact_ >= 3 && exact_ > wrong_ + possible_; }

private:
    int exact_ = 0;
    int possible_ = 0;
    int wrong_ = 0;
};

// One way in which the level may have gone, and what speaks for it at each turn.
struct Progression {
    std::vector<int> levels;  // -1 where it says nothing
    std::vector<int> after;   // each turn's clear
    bool usual = true;        // it may have the original's garbled display
    bool late = false;        // so late that a garbled display can show any number; its display then proves nothing

    std::vector<double> support;
    double total = 0;
    int ballots = 0;  // readings that it should have matched
    bool displayed = false;
    bool confirmed = false;  // by more than the display
};

Progression weighed(Progression way, std::span<const Clue> clues) {
    SpeedCheck speed;
    for (std::size_t i = 0; i < clues.size(); ++i) {
        if (way.levels[i] >= 0) speed.add(clues[i].fall, way.levels[i]);
    }
    const bool mute = speed.refutes() || way.late;
    const double display_weight = mute ? 0 : way.usual ? 1 : kUnusualStartWeight;
    way.confirmed = speed.confirms();
    way.support.resize(clues.size());
    for (std::size_t i = 0; i < clues.size(); ++i) {
        const Clue& clue = clues[i];
        const int level = way.levels[i];
        if (level < 0) continue;
        for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
            const auto digits = slot == 0 || speed.confirms() ? clue.digits[slot] : std::nullopt;
            if (digits && (digits == level_digits(level) || (way.usual && is_garbling_of(*digits, level)))) {
                way.support[i] += display_weight * kSlotWeights[slot];
                way.displayed = !mute;
            }
            // Most numbers could be some level's single or double, but few its triple or tetris.
            if (clue.paid[slot] && clue.paid[slot] == way.after[i]) {
                way.support[i] += (clue.rows >= 3 ? 14 : 8) * kSlotWeights[slot];
                way.confirmed = true;
            }
        }
        way.total += way.support[i];
        way.ballots += clue.digits[0] && level <= kLastPredictableLevel ? 1 : 0;
    }
    return way;
}

// The levels that the first readings and clears hint at.
std::set<int> hinted_levels(std::span<const Clue> clues) {
    constexpr int kHintsTaken = 30;
    std::set<int> levels;
    for (int hints = 0; const Clue& clue : clues) {
        for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
            for (const auto level :
                 {clue.digits[slot] ? decimal_level(*clue.digits[slot]) : std::nullopt, clue.paid[slot]}) {
                if (level) levels.insert(*level);
            }
        }
        hints += likeliest(clue.digits) || likeliest(clue.paid) ? 1 : 0;
        if (hints == kHintsTaken) break;
    }
    return levels;
}

// Where the lines are known, each start level gives one way. A game did not start above every hint.
std::vector<Progression> ways_by_lines(std::span<const Clue> clues) {
    const auto first = std::ranges::find_if(clues, [](const Clue& clue) { return clue.lines.has_value(); });
    const std::set<int> hints = hinted_levels(clues);
    const int highest = std::max(kFirstGarbledLevel - 1, hints.empty() ? 0 : *hints.rbegin());
    // Where no other digits can be read, an unusual level is more likely a misreading.
    const bool legible = std::ranges::any_of(clues, &Clue::legible);
    std::vector<Progression> ways;
    for (int start = 0; start <= highest && first != clues.end(); ++start) {
        if (start >= kFirstGarbledLevel && level_at(start, *first->lines) < start) continue;
        Progression way{.usual = is_usual_start(start),
                        .late = start >= kFirstGarbledLevel && (*first->lines >= kLinesOfGarbledLevels || !legible)};
        for (const Clue& clue : clues) {
            const int level = !clue.lines ? -1 : clue.follows ? way.after.back() : level_at(start, *clue.lines);
            way.levels.push_back(level);
            way.after.push_back(clue.lines ? level_after(level, *clue.lines, clue.rows) : -1);
        }
        if (way = weighed(std::move(way), clues); way.total > 0) ways.push_back(std::move(way));
    }
    return ways;
}

// Otherwise the level first rises after any number of lines, or never, and then after every ten.
std::vector<Progression> ways_without_lines(std::span<const Clue> clues) {
    constexpr int kMostLinesToARise = 200;
    int all_rows = 0;
    for (const Clue& clue : clues) all_rows += clue.rows;
    std::set<int> firsts;
    for (const int hint : hinted_levels(clues)) firsts.insert({hint, std::max(hint - 1, 0)});
    std::vector<Progression> ways;
    for (const int first : firsts) {
        for (int wait = 1; wait <= std::min(all_rows, kMostLinesToARise) + 1; ++wait) {
            const auto level_by = [&](int rows) {
                return rows < wait || wait > kMostLinesToARise ? first : (first + 1 + (rows - wait) / 10) & kMaxLevel;
            };
            Progression way{.late = first >= kFirstGarbledLevel};
            for (int rows = 0; const Clue& clue : clues) {
                way.levels.push_back(level_by(rows));
                way.after.push_back(level_by(rows += clue.rows));
            }
            if (way = weighed(std::move(way), clues); way.total > 0) ways.push_back(std::move(way));
        }
    }
    return ways;
}

struct Levels {
    std::vector<std::optional<int>> of_turns;  // empty where no way has enough support
    bool confirmed = false;
};

// A turn's level stays open where another way differs on it, and does nearly as well where the two differ.
Levels likeliest_levels(std::span<const Progression> ways, double least_support) {
    if (ways.empty()) return {};
    const Progression& best = *std::ranges::max_element(ways, {}, &Progression::total);
    if (best.total < std::max(0.3 * best.ballots, best.displayed ? 0 : least_support)) return {};
    Levels levels{.confirmed = best.confirmed};
    for (const int level : best.levels) levels.of_turns.push_back(level >= 0 ? std::optional(level) : std::nullopt);
    for (const Progression& rival : ways) {
        double margin = 0;
        for (std::size_t i = 0; i < best.levels.size(); ++i) {
            if (rival.levels[i] != best.levels[i] || rival.after[i] != best.after[i])
                margin += best.support[i] - (rival.levels[i] != best.levels[i] ? 2 : 1) * rival.support[i];
        }
        for (std::size_t i = 0; margin <= 0 && i < best.levels.size(); ++i) {
            if (rival.levels[i] != best.levels[i]) levels.of_turns[i].reset();
        }
    }
    return levels;
}

// No game has fewer levels than tens of lines, so one of the two counters is wrong.
void blank_what_disagrees(Stretch& stretch, bool level_is_confirmed) {
    const bool disagree = std::ranges::any_of(
        stretch.turns, [](const Turn& turn) { return turn.level && turn.lines && *turn.level < *turn.lines / 10; });
    if (!disagree || (stretch.opens_game() && level_is_confirmed)) return;
    stretch.doubts_lines = level_is_confirmed;
    for (Turn& turn : stretch.turns) {
        if (level_is_confirmed) turn.lines.reset();
        if (!level_is_confirmed) turn.level.reset();
    }
}

}  // namespace

double level_support(const Stretch& stretch) {
    const std::vector<Progression> ways = ways_by_lines(clues_of({&stretch, 1}));
    return ways.empty() ? 0 : std::ranges::max_element(ways, {}, &Progression::total)->total;
}

void settle_levels(std::span<Stretch> game) {
    const Levels by_lines = likeliest_levels(ways_by_lines(clues_of(game)), kLeastPointsSupport);
    for (std::size_t first = 0; Stretch & stretch : game) {
        const bool alone = by_lines.of_turns.empty() || !stretch.turns.front().lines;
        const Levels own =
            alone ? likeliest_levels(ways_without_lines(clues_of({&stretch, 1})), 1.5 * kLeastPointsSupport) : Levels{};
        for (std::size_t i = 0; i < stretch.turns.size(); ++i)
            stretch.turns[i].level = !alone                 ? by_lines.of_turns[first + i]
                                     : own.of_turns.empty() ? std::nullopt
                                                            : own.of_turns[i];
        if (alone) blank_what_disagrees(stretch, own.confirmed);
        first += stretch.turns.size();
    }
}

std::optional<int> level_shown_as(int digits, std::optional<int> lines) {
    const std::optional<int> plain = decimal_level(digits);
    if (!lines) return plain;
    for (int start = 0; start < kFirstGarbledLevel; ++start) {
        const int level = level_at(start, *lines);
        if (is_usual_start(start) && is_garbling_of(digits, level)) return level;
    }
    return plain >= *lines / 10 || *lines < kLinesOfGarbledLevels ? plain : std::nullopt;
}

}  // namespace longbar
