#include "tracking/games/continuity.hpp"

#include <algorithm>

#include "tracking/cell_sets.hpp"
#include "tracking/games/counters.hpp"

namespace longbar {

namespace {

using Kind = Continuity::Kind;

constexpr double kMostPiecesASecond = 3;

// What the counters did from the end of one stretch to the start of the next.
struct Change {
    std::optional<std::int64_t> lines;
    std::optional<std::int64_t> score;
    bool score_fell = false;  // or wrapped
    std::optional<int> level_before;
    std::optional<int> level;
    std::int64_t most_lines = 0;  // in the time between, unless the recording was cut

    std::int64_t most_points(std::int64_t rows) const {
        const int highest = level.value_or(level_before ? *level_before + 1 + static_cast<int>(rows / 10) : kMaxLevel);
        return clear_points(4, highest) * (rows + 3) / 4 + kMaxPushDownPoints * (3 * rows + kCells / 4);
    }
    bool lines_in_time() const { return lines && *lines >= 0 && *lines <= most_lines; }
    bool score_in_time() const { return score && *score <= most_points(most_lines); }
    bool score_suits_lines() const {
        const std::int64_t least = clear_points(1, level_before.value_or(0)) * *lines;
        return *lines >= 0 && *score >= least && *score <= most_points(*lines);
    }
    bool level_suits_lines() const {
        const std::int64_t most = lines.value_or(10 * kMaxLevel) / 10 + 2;
        return !level || !level_before || ((*level - *level_before) & kMaxLevel) <= std::min<std::int64_t>(most, 128);
    }
};

Change change_between(const Stretch& before, const Stretch& later) {
    const Turn& last = before.turns.back();
    const Turn& first = later.turns.front();
    const int rows = rows_cleared(last);
    const double pieces = kMostPiecesASecond * std::max(later.from_seconds() - before.to_seconds(), 0.0) + 1;
    Change change{.level_before = last.level,
                  .level = first.level,
                  .most_lines = static_cast<std::int64_t>((4 * pieces + last.board.cell_count()) / kColumns)};
    if (last.lines && first.lines) change.lines = lines_rise(*last.lines + rows, *first.lines);

    // As they are shown, since one of the two may have been counted on past a wrap or the cap.
    const auto shown = [](const Turn& turn, const TurnEvidence& evidence) -> std::optional<std::int64_t> {
        for (const auto score : evidence.shown.score) {
            if (turn.score && score && *score != kMaxoutScore && (*turn.score - *score) % 100'000 == 0) return score;
        }
        return turn.score < kMaxoutScore ? turn.score : std::nullopt;
    };
    const auto from = shown(last, before.evidence[before.turns.size() - 1]);
    const auto to = shown(first, later.evidence.front());
    if (from && to) {
        change.score =
            std::max<std::int64_t>(score_rise(*from, *to) - clear_points(std::min(rows, 4), last.level.value_or(0)), 0);
        change.score_fell = *to < *from;
    }
    return change;
}

// The two share most of their blocks, as they do when a banner or a misreading has changed a part.
bool are_similar(const Board& a, const Board& b) {
    return both(a, b).cell_count() >= std::max(8, either(a, b).cell_count() / 2);
}

// A piece brings four cells and a line takes ten. Without a line, no block goes.
bool can_become(const Board& stack, const Board& later, std::int64_t lines) {
    const std::int64_t brought = later.cell_count() - stack.cell_count() + kColumns * lines;
    return brought >= 0 && brought % 4 == 0 && (lines > 0 || is_within(stack, later));
}

// Lines that do not suit a stack are left blank, but it may be the stack that is misread.
std::optional<std::int64_t> lines_between(const Stretch& before, const Stretch& later, const Change& change) {
    if (change.lines) return change.lines;
    if (change.score && *change.score < clear_points(1, 0)) return 0;
    const auto from = before.evidence[before.turns.size() - 1].shown.lines[0];
    const auto to = later.evidence.front().shown.lines[0];
    const std::int64_t rise = from && to ? lines_rise(*from + rows_cleared(before.turns.back()), *to) : -1;
    return rise >= 0 && rise <= change.most_lines ? std::optional(rise) : std::nullopt;
}

bool b_type_goes_on(const Stretch& before, const Stretch& later, const Change& change) {
    const auto left = before.evidence[before.turns.size() - 1].shown.lines[0];
    const auto now = later.evidence.front().shown.lines[0];
    return !change.score_fell && (!left || !now || (*now <= *left && *now <= 25));
}

Continuity by_counters(const Change& change, bool topped_out) {
    if (change.lines && change.score) {
        if (change.score_suits_lines() && change.level_suits_lines() && (!topped_out || change.lines_in_time()))
            return {Kind::SameGame};
        // One counter may have gone wrong, while the other went on as the clock allows.
        if (topped_out || (change.score_fell && *change.lines <= 0)) return {};
        if (change.lines_in_time() && !change.score_in_time() && change.level_suits_lines())
            return {.kind = Kind::SameGame, .doubts_score = true};
        if (change.score_in_time() && !change.score_fell && !change.lines_in_time())
            return {.kind = Kind::SameGame, .doubts_lines = true};
        return {};
    }
    const bool fell = change.lines < 0 && change.lines ? true : change.score_fell && !change.score_in_time();
    return {fell || topped_out || !change.level_suits_lines() ? Kind::OtherGame : Kind::SameGame};
}

}  // namespace

bool is_topped_out(const Board& stack) {
    return std::max({stack.height(4), stack.height(5), stack.height(6)}) >= kRows - 1;
}

Continuity continuity_of(const Stretch& before, const Stretch& later) {
    const Board stack = before.last_stack();
    const Board& first = later.turns.front().board;
    if (later.opens_game()) return {};
    const Change change = change_between(before, later);
    const bool came_again = change.lines > 0 && change.lines_in_time() && change.score != 0;
    if (look_alike(stack, first) && !came_again) return {Kind::Seamless};
    if (before.counts_down || later.counts_down)
        return {b_type_goes_on(before, later, change) && !is_topped_out(stack) ? Kind::SameGame : Kind::OtherGame};
    const Continuity continuity = by_counters(change, is_topped_out(stack));
    if (continuity.kind != Kind::SameGame || continuity.doubts_lines || before.has_odd_mode() || later.has_odd_mode())
        return continuity;
    const std::optional<std::int64_t> lines = lines_between(before, later, change);
    const bool possible = lines ? can_become(stack, first, *lines) : (first.cell_count() - stack.cell_count()) % 2 == 0;
    if (possible) return continuity;
    const bool just_begun = before.turns.back().lines == 0 && later.turns.front().lines == 0;
    return {just_begun && !are_similar(stack, first) ? Kind::OtherGame : Kind::Contradiction};
}

}  // namespace longbar
