#include "tracking/games/counters.hpp"

#include <algorithm>
#include <map>

#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

constexpr std::int64_t kLinesWrap = 1000;
constexpr std::int64_t kMostLinesMissed = 100;
constexpr std::int64_t kFewestLinesOfAMaxout = 100;
constexpr int kBTypeLines = 25;

// The readings that agree on the count at the start of a stretch.
struct Backing {
    double votes = 0;
    std::size_t first_turn = 0;
    std::int64_t first_cleared = 0;
    bool moved = false;  // they lie on both sides of a clear
    int slot = 0;
};

struct LinesPoll {
    std::map<std::int64_t, Backing> starts;
    int ballots = 0;
    bool spans_clear = false;
};

// `sign` is -1 for a counter that runs down.
LinesPoll poll_lines(const Stretch& stretch, int sign) {
    LinesPoll poll;
    std::optional<std::int64_t> first_cleared;
    std::int64_t cleared = 0;
    for (std::size_t turn = 0; turn < stretch.turns.size(); ++turn) {
        const Readings& readings = stretch.evidence[turn].shown.lines;
        for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
            if (!readings[slot]) continue;
            // Only a count that was seen before the display wrapped can have wrapped.
            std::int64_t start = *readings[slot] - sign * cleared;
            if (start < 0) {
                start = (start % kLinesWrap + kLinesWrap) % kLinesWrap;
                if (!poll.starts.contains(start)) continue;
            }
            Backing& backing = poll.starts.try_emplace(start, Backing{0, turn, cleared, false, slot}).first->second;
            backing.votes += kSlotWeights[slot];
            backing.moved = backing.moved || cleared != backing.first_cleared;
        }
        if (readings != Readings{}) {
            ++poll.ballots;
            first_cleared = first_cleared.value_or(cleared);
            poll.spans_clear = cleared != first_cleared;
        }
        cleared += stretch.rows_counted(turn);
    }
    return poll;
}

void set_lines(Stretch& stretch, std::optional<std::int64_t> lines) {
    for (Turn& turn : stretch.turns) {
        turn.lines = lines;
        if (lines) *lines += stretch.rows_counted(&turn - stretch.turns.data());
    }
}

int free_rows_of(const Stretch& stretch) {
    if (!stretch.starts_empty() || stretch.turns.size() < 2) return 0;
    const ShownCounters& before = stretch.evidence[0].shown;
    const ShownCounters& later = stretch.evidence[1].shown;
    const int rows = later.lines[0].value_or(0);
    const bool stays = stretch.evidence[2].shown.lines[0] == rows + rows_cleared(stretch.turns[1]);
    const bool paid = later.score[0].value_or(kMaxoutScore) >= clear_points(1, 0);
    return before.lines[0] == 0 && rows <= 4 && stays && paid ? std::max(rows - rows_cleared(stretch.turns[0]), 0) : 0;
}

bool counts_down(const Stretch& stretch) {
    const LinesPoll poll = poll_lines(stretch, -1);
    double for_rising = 0;
    for (const auto& [start, backing] : poll_lines(stretch, 1).starts) for_rising = std::max(for_rising, backing.votes);
    return std::ranges::any_of(poll.starts, [&](const auto& entry) {
        const auto& [start, backing] = entry;
        // Before the first clear, only a score of nothing tells 25 lines to go from 25 made.
        const bool opens = start == kBTypeLines && stretch.evidence.front().shown.score[0] == 0;
        const bool falls = backing.moved && backing.votes > for_rising;
        return start <= kBTypeLines && 2 * backing.votes > poll.ballots && (poll.spans_clear ? falls : opens);
    });
}

// Of two counts that each kept step for a time, the level may bear out one.
std::optional<std::int64_t> borne_out(Stretch& stretch, std::int64_t one, std::int64_t other) {
    const auto support = [&](std::int64_t lines) {
        set_lines(stretch, lines);
        return level_support(stretch);
    };
    const double for_one = support(one);
    const double for_other = support(other);
    if (for_one > 2 * for_other) return one;
    return for_other > 2 * for_one ? std::optional(other) : std::nullopt;
}

// A score that stands still may be the top score, or the last game's.
bool has_scored_before(const Stretch& stretch) {
    const std::optional<int> first = stretch.evidence.front().shown.score[0];
    const auto has_risen = [&](const TurnEvidence& seen) { return seen.shown.score[0] > first; };
    return first > kMaxPushDownPoints && std::ranges::count_if(stretch.evidence, has_risen) > 1;
}

std::optional<std::int64_t> first_lines(Stretch& stretch, bool may_open_game) {
    const LinesPoll poll = poll_lines(stretch, 1);
    std::vector<std::pair<std::int64_t, Backing>> credible;
    bool stands = false;  // one count is plainly shown, though no clear has tested it
    for (const auto& [start, backing] : poll.starts) {
        const bool plain = !poll.spans_clear && 2 * backing.votes > poll.ballots && backing.slot == 0;
        stands = stands || plain;
        if (backing.moved ? backing.votes >= 2
                          : plain && (suits_stack(start, stretch.turns.front().board) || stretch.has_odd_mode()))
            credible.emplace_back(start, backing);
    }
    if (stretch.evidence.front().shown.score[0] == kMaxoutScore) {
        // So late, the first place of the lines may be a letter that was taken for a 0.
        std::erase_if(credible, [](const auto& entry) { return entry.first < kFewestLinesOfAMaxout; });
    } else if (may_open_game && stretch.starts_empty()) {
        // An empty field is a new game, unless a count that keeps step says otherwise from the first.
        const auto zero = poll.starts.find(0);
        const auto is_moved = [](const auto& entry) { return entry.second.moved; };
        const bool read = zero != poll.starts.end() && (zero->second.moved || zero->second.first_turn <= 1);
        const bool uncounted = std::ranges::none_of(credible, is_moved) && !stands;
        if (read || (uncounted && !has_scored_before(stretch))) return 0;
        if (std::ranges::none_of(credible, is_moved)) return std::nullopt;
    }
    if (credible.empty()) return std::nullopt;
    const auto most = *std::ranges::max_element(credible, {}, [](const auto& entry) { return entry.second.votes; });
    const auto first =
        *std::ranges::min_element(credible, {}, [](const auto& entry) { return entry.second.first_turn; });
    if (most.second.first_turn > first.second.first_turn) return borne_out(stretch, most.first, first.first);
    return most.second.votes >= std::min(0.3 * poll.ballots, 20.0) ? std::optional(most.first) : std::nullopt;
}

}  // namespace

std::int64_t lines_rise(std::int64_t from, std::int64_t to) {
    const std::int64_t wrapped = ((to - from) % kLinesWrap + kLinesWrap) % kLinesWrap;
    return to < from && wrapped < kMostLinesMissed && from + wrapped >= kLinesWrap ? wrapped : to - from;
}

void settle_lines(std::span<Stretch> game) {
    for (Stretch& stretch : game) {
        stretch.free_rows = free_rows_of(stretch);
        stretch.counts_down = counts_down(stretch);
    }
    const bool b_type = std::ranges::any_of(game, &Stretch::counts_down);
    std::optional<std::int64_t> floor;
    for (Stretch& stretch : game) {
        std::optional<std::int64_t> lines;
        if (!b_type && !stretch.doubts_lines) lines = first_lines(stretch, &stretch == game.data());
        if (lines && floor) lines = *floor + lines_rise(*floor, *lines);
        set_lines(stretch, lines >= floor ? lines : std::nullopt);
        if (const Turn& last = stretch.turns.back(); last.lines) floor = *last.lines + rows_cleared(last);
    }
}

std::optional<std::int64_t> settle_counters(std::span<Stretch> game) {
    settle_lines(game);
    settle_levels(game);
    return settle_scores(game);
}

}  // namespace longbar
