#include "tracking/counters.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

namespace longbar {

namespace {

constexpr std::array<double, kReadingsPerCounter> kSlotWeights{1, 0.85, 0.75};
constexpr std::int64_t kLinesWrap = 1000;
constexpr std::int64_t kScoreWrap = 1'600'000;  // a patched game counts its first digit up to F
constexpr int kMaxPushDownPoints = 25;
constexpr int kFirstGarbledLevel = 30;
constexpr int kLastPredictableLevel = 49;

std::int64_t wrapped(std::int64_t number, std::int64_t wrap) { return (number % wrap + wrap) % wrap; }

bool any(const Readings& readings) {
    return std::ranges::any_of(readings, [](auto reading) { return reading.has_value(); });
}

int rows_cleared(const Turn& turn) {
    Board board = turn.board;
    return lock_piece(board, turn.placement, RuleSet::Nes);
}

bool starts_empty(const Stretch& stretch) { return stretch.turns.front().board.cell_count() == 0; }

std::optional<std::int64_t> lines_after(const Stretch& stretch) {
    const Turn& last = stretch.turns.back();
    return last.lines ? std::optional(*last.lines + rows_cleared(last)) : std::nullopt;
}

void set_lines(Stretch& stretch, std::optional<std::int64_t> lines) {
    for (Turn& turn : stretch.turns) {
        turn.lines = lines;
        if (lines) *lines += rows_cleared(turn);
    }
}

// The placements give every rise, so each reading is a vote on the count at the start.
void settle_lines(Stretch& stretch) {
    std::map<std::int64_t, double> votes;
    std::int64_t cleared = 0;
    int ballots = 0;
    for (std::size_t i = 0; i < stretch.turns.size(); ++i) {
        for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
            const auto lines = stretch.shown[i].lines[slot];
            if (!lines) continue;
            // Only a count that was seen before the display wrapped can have wrapped.
            const std::int64_t start = *lines >= cleared ? *lines - cleared : wrapped(*lines - cleared, kLinesWrap);
            if (*lines >= cleared || votes.contains(start)) votes[start] += kSlotWeights[slot];
        }
        ballots += any(stretch.shown[i].lines) ? 1 : 0;
        cleared += rows_cleared(stretch.turns[i]);
    }
    if (starts_empty(stretch)) votes[0] += 1.5;
    const auto best = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    if (best != votes.end() && best->second >= 0.3 * ballots) set_lines(stretch, best->first);
}

bool starts_new_game(const Stretch& before, const Stretch& stretch) {
    const auto lines = stretch.turns.front().lines;
    if (starts_empty(stretch) && lines.value_or(0) == 0) return true;
    const auto score = stretch.shown.front().score[0];
    const auto old_score = before.shown[before.turns.size() - 1].score[0];
    if (const auto old_lines = lines_after(before); lines && old_lines && (*lines > 0 || *old_lines > 0)) {
        const bool wraps = *old_lines % kLinesWrap > kLinesWrap - 100 || *old_lines >= kLinesWrap;
        const bool sure = score && old_score ? *score < *old_score : stretch.turns.size() >= 3;
        return *lines < *old_lines && sure && !wraps;
    }
    return before.turns.back().board.max_height() >= kRows - 5 && stretch.turns.front().board.max_height() <= 5;
}

// Lines never fall within a game: either the display has wrapped, or it was misread.
void carry_lines(const Stretch& before, Stretch& stretch) {
    const auto old_lines = lines_after(before);
    const auto lines = stretch.turns.front().lines;
    if (!old_lines || !lines || *lines >= *old_lines) return;
    const std::int64_t missed = wrapped(*lines - *old_lines, kLinesWrap);
    set_lines(stretch, missed < 100 ? std::optional(*old_lines + missed) : std::nullopt);
}

std::optional<int> decimal_level(int digits) {
    const int level = digits / 0x100 * 100 + digits / 0x10 % 0x10 * 10 + digits % 0x10;
    return level_digits(level) == digits && level <= kMaxLevel ? std::optional(level) : std::nullopt;
}

// Past its table of 30 levels the original reads on into a table of multiples of ten. The small bonus breaks the tie
// between level 35 shown as 32 and a patched game's level 32.
double display_match(int digits, int level, int start_level) {
    if (digits == level_digits(level)) return 1;
    const bool garbled = level >= kFirstGarbledLevel && level <= kLastPredictableLevel;
    if (!garbled || digits != 10 * (level - kFirstGarbledLevel)) return 0;
    return start_level < kFirstGarbledLevel ? 1.01 : 0.9;
}

// The level display and the points paid for clears both tell the level.
double support_for(int start_level, std::span<const Stretch> game) {
    double support = 0;
    for (const Stretch& stretch : game) {
        if (!stretch.turns.front().lines) continue;
        int level = level_at(start_level, *stretch.turns.front().lines);
        for (std::size_t i = 0; i < stretch.turns.size(); ++i) {
            const int rows = i + 1 < stretch.turns.size()
                                 ? static_cast<int>(*stretch.turns[i + 1].lines - *stretch.turns[i].lines)
                                 : rows_cleared(stretch.turns[i]);
            const int later = level_after(level, *stretch.turns[i].lines, rows);
            for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
                const auto digits = stretch.shown[i].level[slot];
                if (digits) support += kSlotWeights[slot] * display_match(*digits, level, start_level);
                const auto from = stretch.shown[i].score[slot];
                const auto to = stretch.shown[i + 1].score[slot];
                if (rows == 0 || !from || !to) continue;
                const int push_down = *to - *from - clear_points(std::min(rows, 4), later);
                if (push_down >= 0 && push_down <= kMaxPushDownPoints) support += 4 * kSlotWeights[slot];
            }
            level = later;
        }
    }
    return support;
}

// Where the lines are unknown, or the game does not keep the usual rules: the commonest reading nearby.
std::optional<int> level_nearby(const Stretch& stretch, std::size_t turn) {
    const auto near = std::span(stretch.shown).subspan(turn - std::min<std::size_t>(turn, 2));
    const auto window = near.first(std::min<std::size_t>(near.size(), std::min<std::size_t>(turn, 2) + 3));
    for (const ShownCounters& shown : window) {
        const auto agreeing = std::ranges::count(window, shown.level[0], [](const auto& c) { return c.level[0]; });
        if (shown.level[0] && 2 * agreeing > std::ssize(window)) return decimal_level(*shown.level[0]);
    }
    return std::nullopt;
}

void settle_levels(std::span<Stretch> game) {
    int start_level = 0;
    double best = 0;
    for (int level = 0; level <= kMaxLevel; ++level) {
        const double support = support_for(level, game);
        if (support > best) std::tie(best, start_level) = std::pair(support, level);
    }
    int ballots = 0;
    for (const Stretch& stretch : game) {
        for (std::size_t i = 0; i < stretch.turns.size(); ++i) {
            const auto lines = stretch.turns[i].lines;
            if (lines && any(stretch.shown[i].level) && level_at(start_level, *lines) <= kLastPredictableLevel)
                ++ballots;
        }
    }
    const bool agreed = best > 0 && best >= 0.3 * ballots;
    for (Stretch& stretch : game) {
        for (std::size_t i = 0; i < stretch.turns.size(); ++i) {
            Turn& turn = stretch.turns[i];
            turn.level = agreed && turn.lines ? level_at(start_level, *turn.lines) : level_nearby(stretch, i);
        }
    }
}

// The least and the most that a run has scored before each turn, and after the last.
struct Earned {
    std::int64_t least = 0;
    std::int64_t most = 0;
};

std::vector<Earned> earnings_of(const Stretch& stretch) {
    std::vector<Earned> earned(1);
    for (const Turn& turn : stretch.turns) {
        const int rows = std::min(rows_cleared(turn), 4);
        const int level = turn.lines ? level_after(turn.level.value_or(0), *turn.lines, rows) : turn.level.value_or(0);
        const int highest = !turn.level ? kMaxLevel : turn.lines ? level : level + 1;
        earned.push_back({earned.back().least + clear_points(rows, level),
                          earned.back().most + clear_points(rows, highest) + kMaxPushDownPoints});
    }
    return earned;
}

struct ScoreReading {
    std::size_t turn = 0;
    std::int64_t score = 0;  // counted on past a wrap of the display
    double support = 0;      // of the best chain that ends here
    int previous = -1;
};

// The longest chain of readings whose steps the rules allow. A score stuck at 999,999 tells nothing.
std::vector<ScoreReading> consistent_scores(const Stretch& stretch, const std::vector<Earned>& earned) {
    constexpr int kLookBack = 90;
    std::vector<ScoreReading> readings;
    for (std::size_t turn = 0; turn < stretch.shown.size(); ++turn) {
        const int earlier = static_cast<int>(readings.size());
        for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
            const auto shown = stretch.shown[turn].score[slot];
            if (!shown || *shown == kMaxoutScore) continue;
            ScoreReading reading{turn, *shown, kSlotWeights[slot]};
            for (int i = std::max(earlier - kLookBack, 0); i < earlier; ++i) {
                const ScoreReading& from = readings[i];
                const std::int64_t rise = wrapped(*shown - from.score, kScoreWrap);
                const std::int64_t least = earned[turn].least - earned[from.turn].least;
                const double support = from.support + kSlotWeights[slot] - (rise == least ? 0 : 0.1);
                const bool allowed = rise >= least && rise <= earned[turn].most - earned[from.turn].most;
                if (allowed && support > reading.support) reading = {turn, from.score + rise, support, i};
            }
            readings.push_back(reading);
        }
    }
    std::vector<ScoreReading> chain;
    const auto best = std::ranges::max_element(readings, {}, &ScoreReading::support);
    for (int i = readings.empty() ? -1 : static_cast<int>(best - readings.begin()); i >= 0; i = readings[i].previous) {
        chain.push_back(readings[i]);
    }
    std::ranges::reverse(chain);
    return chain;
}

// Returns the score after the run. `floor` is that after the run before.
std::optional<std::int64_t> settle_scores(Stretch& stretch, std::optional<std::int64_t> floor) {
    const std::vector<Earned> earned = earnings_of(stretch);
    std::vector<ScoreReading> chain = consistent_scores(stretch, earned);
    const auto stuck =
        std::ranges::count(stretch.shown, kMaxoutScore, [](const auto& shown) { return shown.score[0]; });
    const auto ballots = std::ranges::count_if(stretch.shown, any, &ShownCounters::score);
    const bool unanchored = chain.empty() || (4 * std::ssize(chain) < ballots - stuck && chain.size() < 20) ||
                            (stuck > 0 && chain.back().score + earned.back().most < kMaxoutScore);
    if (unanchored) {
        if (2 * stuck <= ballots) return std::nullopt;
        for (Turn& turn : stretch.turns) turn.score = kMaxoutScore;
        return kMaxoutScore;
    }
    const std::int64_t wraps = (floor.value_or(0) - chain.front().score + kScoreWrap / 2) / kScoreWrap;
    const ScoreReading* anchor = chain.data();
    std::int64_t score = 0;
    for (std::size_t turn = 0; turn < stretch.shown.size(); ++turn) {
        if (anchor != &chain.back() && anchor[1].turn == turn) ++anchor;
        score = std::max<std::int64_t>(anchor->score + earned[turn].least - earned[anchor->turn].least, 0) +
                std::max<std::int64_t>(wraps, 0) * kScoreWrap;
        if (turn < stretch.turns.size()) stretch.turns[turn].score = score;
    }
    return score;
}

GameRecord game_of(std::span<Stretch> stretches, int number) {
    settle_levels(stretches);
    GameRecord record{.game = number};
    for (Stretch& stretch : stretches) {
        record.final_score = settle_scores(stretch, record.final_score);
        stretch.turns.front().after_gap = !record.turns.empty();
        const bool drops_last = stretch.last_is_unconfirmed && &stretch != &stretches.back();
        record.turns.insert(record.turns.end(), stretch.turns.begin(), stretch.turns.end() - (drops_last ? 1 : 0));
    }
    return record;
}

}  // namespace

std::vector<GameRecord> settle_games(std::vector<Stretch> stretches) {
    std::ranges::for_each(stretches, settle_lines);
    std::vector<GameRecord> games;
    for (std::size_t first = 0, end = 0; first < stretches.size(); first = end) {
        for (end = first + 1; end < stretches.size() && !starts_new_game(stretches[end - 1], stretches[end]); ++end) {
            carry_lines(stretches[end - 1], stretches[end]);
        }
        games.push_back(game_of(std::span(stretches).subspan(first, end - first), static_cast<int>(games.size()) + 1));
    }
    return games;
}

std::optional<int> level_shown_as(int digits, std::optional<int> lines) {
    for (int start_level = 0; lines && start_level < kFirstGarbledLevel; ++start_level) {
        const int level = level_at(start_level, *lines);
        if (display_match(digits, level, start_level) > 1) return level;
    }
    return decimal_level(digits);
}

}  // namespace longbar
