#include <algorithm>

#include "tracking/games/counters.hpp"

namespace longbar {

namespace {

// Six digits; a first digit that runs on to F; or to Z; seven digits.
constexpr std::array<std::int64_t, 4> kScoreWraps{1'000'000, 1'600'000, 3'600'000, 10'000'000};
constexpr std::size_t kLookBack = 60;
constexpr std::size_t kFewestToExtrapolate = 4;

// The least and the most that a stretch has scored before each turn, and after the last.
struct Earned {
    std::int64_t least = 0;
    std::int64_t most = 0;
    int clears = 0;
    int unpriced = 0;  // clears at a level that is not known
};

std::vector<Earned> earnings_of(const Stretch& stretch) {
    std::vector<Earned> earned(1);
    int lowest = 0;  // that the level can be, by the last that was known
    int highest = kMaxLevel;
    for (const Turn& turn : stretch.turns) {
        const int rows = std::min(stretch.rows_counted(&turn - stretch.turns.data()), 4);
        if (turn.level) lowest = highest = *turn.level;
        if (rows > 0) highest = std::min(highest + 1, kMaxLevel);
        std::optional<int> level = &turn != &stretch.turns.back() ? (&turn)[1].level : std::nullopt;
        if (turn.level && turn.lines) level = level_after(*turn.level, *turn.lines, rows);
        Earned sum = earned.back();
        sum.least += clear_points(rows, level.value_or(lowest));
        sum.most += clear_points(rows, level.value_or(highest)) + kMaxPushDownPoints;
        sum.clears += rows > 0 ? 1 : 0;
        sum.unpriced += rows > 0 && !level ? 1 : 0;
        earned.push_back(sum);
    }
    return earned;
}

struct ScoreReading {
    std::size_t turn = 0;
    int slot = 0;
    std::int64_t shown = 0;
    std::int64_t score = 0;  // counted on past a wrap of the display
    double support = 0;      // of the best chain that ends here
    int previous = -1;
};
using Chain = std::vector<ScoreReading>;

// A score stuck at 999,999 tells nothing.
Chain readings_of(const Stretch& stretch) {
    Chain readings;
    for (std::size_t turn = 0; turn < stretch.evidence.size(); ++turn) {
        for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
            const auto shown = stretch.evidence[turn].shown.score[slot];
            if (shown && *shown != kMaxoutScore) readings.push_back({turn, slot, *shown, *shown, kSlotWeights[slot]});
        }
    }
    return readings;
}

// The longest chain of readings whose steps the rules allow. `from_first` ties it to the first reading.
Chain longest_chain(Chain readings, const std::vector<Earned>& earned, bool from_first = false) {
    constexpr double kUnreachable = -1e9;
    std::size_t best = 0;
    for (std::size_t at = 1; at < readings.size(); ++at) {
        ScoreReading& reading = readings[at];
        if (from_first) reading.support = kUnreachable;
        const auto try_after = [&](std::size_t index) {
            const ScoreReading& from = readings[index];
            const std::int64_t rise = score_rise(from.shown, reading.shown);
            const std::int64_t least = earned[reading.turn].least - earned[from.turn].least;
            const std::int64_t most = earned[reading.turn].most - earned[from.turn].most;
            const double support = from.support + kSlotWeights[reading.slot] - (rise == least ? 0 : 0.1);
            const bool later = from.turn < reading.turn || (from_first && index == 0);
            if (!later || rise < least || rise > most || support <= reading.support) return;
            reading.score = from.score + rise;
            reading.support = support;
            reading.previous = static_cast<int>(index);
        };
        try_after(best);
        for (std::size_t index = at - std::min(at, kLookBack); index < at; ++index) try_after(index);
        if (reading.support > readings[best].support) best = at;
    }
    Chain chain;
    for (int i = readings.empty() ? -1 : static_cast<int>(best); i >= 0; i = readings[i].previous)
        chain.push_back(readings[i]);
    std::ranges::reverse(chain);
    return chain;
}

bool spans_clear(const Chain& chain, const std::vector<Earned>& earned) {
    return !chain.empty() && earned[chain.front().turn].clears != earned[chain.back().turn].clears;
}

// The chain that can be trusted, or none.
Chain trusted_chain(const Stretch& stretch, const std::vector<Earned>& earned) {
    Chain readings = readings_of(stretch);
    Chain chain = longest_chain(readings, earned);
    if (chain.empty()) return {};
    if (stretch.opens_game()) {
        Chain anchored = readings;
        anchored.insert(anchored.begin(), ScoreReading{});
        anchored = longest_chain(std::move(anchored), earned, true);
        const bool lasts = anchored.size() > std::min<std::size_t>(chain.size() - 1, 2) + 1;
        if (lasts &&
            (spans_clear(anchored, earned) || anchored.back().slot == chain.back().slot || !spans_clear(chain, earned)))
            return anchored;
        if (!spans_clear(chain, earned)) return {};
    }
    // A lead or a pace keeps step only for a time, and the top score not at all.
    const int slot = chain.back().slot;
    const auto ballots = std::ranges::count(readings, slot, &ScoreReading::slot);
    if (2 * std::ssize(chain) <= ballots && chain.size() < 60) return {};
    if (!spans_clear(chain, earned)) return spans_clear(readings, earned) || slot > 0 ? Chain{} : chain;
    // Where another chain came first, the counter may have gone wrong and stayed so.
    std::erase_if(readings, [&](const auto& other) { return other.turn >= chain.front().turn || other.slot != slot; });
    const Chain earlier = longest_chain(std::move(readings), earned);
    return earlier.size() >= 5 && spans_clear(earlier, earned) ? Chain{} : chain;
}

// Whether so many lines can have brought such a score. One that is too low has wrapped out of sight.
bool suits_lines(std::int64_t score, const Turn& turn, bool may_be_low) {
    if (!turn.lines || *turn.lines > 2000) return true;
    const std::int64_t lines = *turn.lines;
    const std::int64_t pieces = (kColumns * lines + kCells) / 4;
    const std::int64_t most = clear_points(4, turn.level.value_or(kMaxLevel)) * lines / 4 + kMaxPushDownPoints * pieces;
    const std::int64_t least = clear_points(1, 0) * lines * lines / 20;
    return score <= most && (may_be_low || score >= least);
}

// Between readings the score follows from the clears, unless push-down points may have come in.
std::vector<std::optional<std::int64_t>> scores_along(const Chain& chain, const Stretch& stretch,
                                                      const std::vector<Earned>& earned) {
    const auto by_clears = [&](const ScoreReading& from, std::size_t turn) -> std::optional<std::int64_t> {
        if (earned[turn].unpriced != earned[from.turn].unpriced) return std::nullopt;
        return from.score + earned[turn].least - earned[from.turn].least;
    };
    // Many push the first piece down, and no other.
    const auto second = std::ranges::find_if(chain, [](const ScoreReading& reading) { return reading.turn > 0; });
    const bool never_pushes = chain.end() - second >= static_cast<std::ptrdiff_t>(kFewestToExtrapolate) &&
                              by_clears(*second, chain.back().turn) == chain.back().score;
    std::vector<std::optional<std::int64_t>> scores(earned.size());
    bool capped = false;
    for (std::size_t turn = 0; turn < scores.size(); ++turn) {
        const auto later = std::ranges::lower_bound(chain, turn, {}, &ScoreReading::turn);
        if (later == chain.end()) {
            capped = capped || likeliest(stretch.evidence[turn].shown.score) == kMaxoutScore;
            if (never_pushes || capped) scores[turn] = by_clears(chain.back(), turn);
        } else if (later->turn == turn ||
                   (later == chain.begin() ? never_pushes : by_clears(later[-1], later->turn) == later->score)) {
            scores[turn] = by_clears(*later, turn);
        }
        if (scores[turn] < 0) scores[turn].reset();
    }
    return scores;
}

// The score before each turn, and after the last. `floor` is the latest that is known of the game.
std::vector<std::optional<std::int64_t>> scores_of(const Stretch& stretch, std::optional<ScoreReading>& floor) {
    const std::vector<Earned> earned = earnings_of(stretch);
    std::vector<std::optional<std::int64_t>> blank(earned.size());
    if (stretch.doubts_score) return blank;
    Chain chain = trusted_chain(stretch, earned);
    const auto score_shown = [](const TurnEvidence& evidence) { return likeliest(evidence.shown.score); };
    const auto stuck = std::ranges::count(stretch.evidence, kMaxoutScore, score_shown);
    if (chain.empty() || (stuck > std::ssize(chain) && chain.back().score + earned.back().most < kMaxoutScore)) {
        const auto read = std::ssize(blank) - std::ranges::count(stretch.evidence, std::optional<int>(), score_shown);
        if (2 * stuck > read && (!floor || floor->score <= kMaxoutScore)) std::ranges::fill(blank, kMaxoutScore);
        return blank;
    }
    const std::int64_t wrapped = floor ? floor->score + score_rise(floor->shown, chain[0].shown) - chain[0].score : 0;
    for (ScoreReading& reading : chain) reading.score += wrapped;
    const Turn& turn = stretch.turns[std::min(chain[0].turn, stretch.turns.size() - 1)];
    const bool shown_from_start = stretch.starts_empty() && !floor && stretch.turns[0].lines.value_or(0) == 0;
    if (!shown_from_start && chain[0].turn < stretch.turns.size() &&
        !suits_lines(chain[0].score, turn, floor.has_value()))
        return blank;
    floor = chain.back();
    return scores_along(chain, stretch, earned);
}

}  // namespace

std::int64_t score_rise(std::int64_t from, std::int64_t to) {
    if (to >= from) return to - from;
    const auto* wrap = std::ranges::upper_bound(kScoreWraps, from);
    return to - from + (wrap == kScoreWraps.end() ? 2 * from : *wrap);
}

std::optional<std::int64_t> settle_scores(std::span<Stretch> game) {
    std::optional<ScoreReading> floor;
    std::optional<std::int64_t> last;
    for (Stretch& stretch : game) {
        const auto scores = scores_of(stretch, floor);
        for (std::size_t i = 0; i < stretch.turns.size(); ++i) stretch.turns[i].score = scores[i];
        last = scores.back();
    }
    return last;
}

}  // namespace longbar
