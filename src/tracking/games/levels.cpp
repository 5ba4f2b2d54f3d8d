#include <algorithm>
#include <cmath>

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
            Clue clue{stretch.turns[i].lines, rows_cleared(stretch.turns[i]), i > 0, seen.shown.level, {}, seen.fall};
            for (int slot = 0; slot < kReadingsPerCounter; ++slot)
                clue.paid[slot] =
                    level_paying(seen.shown.score[slot], stretch.evidence[i + 1].shown.score[slot], clue.rows);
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

// The levels that one start level gives the turns whose lines are known, and what speaks for each.
struct Progression {
    std::vector<int> levels;
    std::vector<double> support;
    double total = 0;
    int ballots = 0;  // readings that it should have matched
    bool displayed = false;
};

Progression progression_from(int start, std::span<const Clue> clues) {
    Progression result{std::vector<int>(clues.size(), -1), std::vector<double>(clues.size())};
    const auto first = std::ranges::find_if(clues, [](const Clue& clue) { return clue.lines.has_value(); });
    if (first == clues.end() || (start >= kFirstGarbledLevel && level_at(start, *first->lines) < start)) return result;
    SpeedCheck speed;
    for (int level = 0; const Clue& clue : clues) {
        if (!clue.lines) continue;
        if (!clue.follows) level = level_at(start, *clue.lines);
        speed.add(clue.fall, result.levels[&clue - clues.data()] = level);
        level = level_after(level, *clue.lines, clue.rows);
    }
    // A garbled display can show any number, so late in a game it proves no high start.
    const bool mute = speed.refutes() || (start >= kFirstGarbledLevel && *first->lines >= kLinesOfGarbledLevels);
    const double display_weight = mute ? 0 : is_usual_start(start) ? 1 : kUnusualStartWeight;
    for (std::size_t i = 0; i < clues.size(); ++i) {
        const Clue& clue = clues[i];
        if (!clue.lines) continue;
        const int level = result.levels[i];
        for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
            const auto digits = slot == 0 || speed.confirms() ? clue.digits[slot] : std::nullopt;
            if (digits &&
                (digits == level_digits(level) || (is_usual_start(start) && is_garbling_of(*digits, level)))) {
                result.support[i] += display_weight * kSlotWeights[slot];
                result.displayed = !mute;
            }
            // Most numbers could be some level's single or double, but few its triple or tetris.
            if (clue.paid[slot] && clue.paid[slot] == level_after(level, *clue.lines, clue.rows))
                result.support[i] += (clue.rows >= 3 ? 14 : 8) * kSlotWeights[slot];
        }
        result.total += result.support[i];
        result.ballots += clue.digits[0] && level <= kLastPredictableLevel ? 1 : 0;
    }
    return result;
}

// A game did not start above every level that its first readings hint at.
int highest_start(std::span<const Clue> clues) {
    constexpr int kHintsTaken = 30;
    int highest = kFirstGarbledLevel - 1;
    for (int hints = 0; const Clue& clue : clues) {
        for (const auto digits : clue.digits)
            highest = std::max(highest, decimal_level(digits.value_or(0)).value_or(0));
        for (const auto paid : clue.paid) highest = std::max(highest, paid.value_or(0));
        hints += likeliest(clue.digits) || likeliest(clue.paid) ? 1 : 0;
        if (hints == kHintsTaken) break;
    }
    return highest;
}

Progression best_progression(std::span<const Clue> clues) {
    Progression best;
    for (int start = 0, highest = highest_start(clues); start <= highest; ++start) {
        Progression progression = progression_from(start, clues);
        if (progression.total > best.total) best = std::move(progression);
    }
    return best;
}

// A turn's level stays open where another start level differs on it, and does nearly as well where the two differ.
std::vector<std::optional<int>> levels_by_lines(std::span<const Clue> clues) {
    std::vector<std::optional<int>> levels(clues.size());
    const Progression best = best_progression(clues);
    if (best.total <= 0 || best.total < std::max(0.3 * best.ballots, best.displayed ? 0 : kLeastPointsSupport))
        return {};
    for (std::size_t i = 0; i < clues.size(); ++i) {
        if (best.levels[i] >= 0) levels[i] = best.levels[i];
    }
    for (int start = 0, highest = highest_start(clues); start <= highest; ++start) {
        const Progression rival = progression_from(start, clues);
        if (rival.total <= 0) continue;
        double margin = 0;
        for (std::size_t i = 0; i < clues.size(); ++i)
            margin += rival.levels[i] == best.levels[i] ? 0 : best.support[i] - 2 * rival.support[i];
        for (std::size_t i = 0; margin <= 0 && i < clues.size(); ++i) {
            if (rival.levels[i] != best.levels[i]) levels[i].reset();
        }
    }
    return levels;
}

// The turns from one clear to the next, which all have one level.
struct Plateau {
    std::span<const Clue> clues;
    std::optional<int> paid;  // by the clear that began it
    std::optional<int> shown;
};

std::vector<Plateau> plateaus_of(std::span<const Clue> clues) {
    std::vector<Plateau> plateaus;
    for (std::size_t first = 0, end = 0; first < clues.size(); first = end) {
        for (end = first + 1; end < clues.size() && clues[end - 1].rows == 0;) ++end;
        Plateau plateau{clues.subspan(first, end - first), first > 0 ? likeliest(clues[first - 1].paid) : std::nullopt};
        Majority<int> digits;
        for (const Clue& clue : plateau.clues) digits.add(likeliest(clue.digits));
        const auto votes =
            std::ranges::count(plateau.clues, digits.value, [](const Clue& clue) { return likeliest(clue.digits); });
        if (digits.value && 2 * votes > std::ssize(plateau.clues)) plateau.shown = decimal_level(*digits.value);
        plateaus.push_back(plateau);
    }
    return plateaus;
}

// Where the lines are unknown, or the game does not keep the usual rules. Returns whether more than the display says
// so.
bool settle_without_lines(Stretch& stretch) {
    const std::vector<Clue> clues = clues_of({&stretch, 1});
    const std::vector<Plateau> plateaus = plateaus_of(clues);
    SpeedCheck speed;
    for (const Plateau& plateau : plateaus) {
        for (const Clue& clue : plateau.clues) {
            if (plateau.shown) speed.add(clue.fall, *plateau.shown);
        }
    }
    bool confirmed = speed.confirms();
    for (std::size_t i = 0; i < plateaus.size(); ++i) {
        const auto& [turns, paid, shown] = plateaus[i];
        const Plateau* before = i > 0 ? &plateaus[i - 1] : nullptr;
        const Plateau* later = i + 1 < plateaus.size() ? &plateaus[i + 1] : nullptr;
        const bool sure = paid && (paid == shown || (before && before->paid == paid) || (later && later->paid == paid));
        const bool lone = before && later && shown != before->shown && shown != later->shown;
        const bool believed = std::ranges::any_of(turns, [](const Clue& clue) { return clue.digits[0].has_value(); })
                                  ? !speed.refutes()
                                  : speed.confirms();
        const bool plain = !paid && shown < kFirstGarbledLevel && believed && !lone;
        confirmed = confirmed || sure;
        for (const Clue& clue : turns)
            stretch.turns[&clue - clues.data()].level = sure ? paid : plain ? shown : std::nullopt;
    }
    return confirmed;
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

double level_support(const Stretch& stretch) { return best_progression(clues_of({&stretch, 1})).total; }

void settle_levels(std::span<Stretch> game) {
    const std::vector<std::optional<int>> levels = levels_by_lines(clues_of(game));
    std::size_t first = 0;
    for (Stretch& stretch : game) {
        if (levels.empty() || !stretch.turns.front().lines) {
            blank_what_disagrees(stretch, settle_without_lines(stretch));
        } else {
            for (std::size_t i = 0; i < stretch.turns.size(); ++i) stretch.turns[i].level = levels[first + i];
        }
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
