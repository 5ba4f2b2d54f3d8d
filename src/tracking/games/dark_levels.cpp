#include "tracking/games/dark_levels.hpp"

#include <algorithm>
#include <bitset>

#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

constexpr int kFewestLinesToGlitch = 1000;
constexpr double kKillscreenFramesARow = 1.4;
constexpr int kSpareFrames = 12;  // a hidden piece takes twice as many
constexpr double kShortestTurnSeconds = 0.2;
constexpr std::size_t kBlockKinds = 3;
constexpr std::size_t kFewestTurnsInSight = 5;
constexpr std::size_t kTurnsThatShowEveryKind = 10;  // or the missing kind just did not come

bool shows_late_lines(const TurnEvidence& seen) { return seen.shown.lines[0] >= kFewestLinesToGlitch; }
bool fell_slowly(const TurnEvidence& seen) { return seen.fall && seen.fall->frames_a_row() > kKillscreenFramesARow; }

// Two pieces could have fallen between its spawn and its lock, or the next spawn, at a row a frame.
bool took_too_long(const Stretch& stretch, std::size_t index) {
    const Turn& turn = stretch.turns[index];
    const int wait = (rows_cleared(turn) > 0 ? kWipeFrames : 0) + entry_delay_frames(turn.placement);
    const TurnEvidence& seen = stretch.evidence[index];
    const bool may_hang = index == 0 && stretch.starts_empty() && seen.seen_falling;  // as a game's first piece does
    if (may_hang && seen.rest_to_spawn) return *seen.rest_to_spawn > (wait + kSpareFrames) * kNtscFrame;
    const double lock = std::max(*turn.seconds, stretch.evidence[index + 1].spawn_seconds - wait * kNtscFrame);
    return lock - seen.spawn_seconds > (turn.placement.y + 1 + kSpareFrames) * kNtscFrame;
}

// A piece that appears already landed was invisible while it fell.
bool came_at_once(const Stretch& stretch, std::size_t turn) {
    return turn > 0 && *stretch.turns[turn].seconds - *stretch.turns[turn - 1].seconds < kShortestTurnSeconds;
}

bool shows_every_kind(const Stretch& run) {
    std::bitset<kBlockKinds> kinds;
    for (const TurnEvidence& seen : std::span(run.evidence).first(run.turns.size())) {
        if (seen.seen_falling) kinds.set(block_kind(*seen.seen_falling) - 1);
    }
    return run.turns.size() >= (kinds.all() ? kFewestTurnsInSight : kTurnsThatShowEveryKind);
}

bool has_every_block(const Stretch& run) {
    return shows_every_kind(run) && suits_stack(run.evidence[0].shown.lines[0], run.turns[0].board);
}

}  // namespace

std::vector<Stretch> parts_in_full_sight(const Stretch& stretch) {
    // A stack that lacks blocks does not suit its lines, which are then left blank; and the level is garbled by then.
    const bool late = std::ranges::any_of(stretch.evidence, shows_late_lines);
    const bool fast = std::ranges::none_of(stretch.evidence, fell_slowly);
    const auto may_be_glitched = [&](std::size_t index) {
        const Turn& turn = stretch.turns[index];
        if (turn.level >= kFirstGlitchedLevel) return true;
        const bool maxed = stretch.evidence[index].shown.score[0] == kMaxoutScore;
        return turn.lines ? turn.lines >= kFewestLinesToGlitch : late || (fast && (!turn.level || maxed));
    };
    const auto is_suspect = [&](std::size_t turn) {
        return may_be_glitched(turn) && (took_too_long(stretch, turn) || came_at_once(stretch, turn));
    };
    std::vector<Stretch> parts;
    for (std::size_t from = 0, to = 0; from < stretch.turns.size(); from = ++to) {
        while (to < stretch.turns.size() && !is_suspect(to)) ++to;
        if (to == from) continue;
        Stretch run = stretch;
        run.keep_first(to);
        run.drop_first(from);
        if (may_be_glitched(to - 1) && run.turns.back().next != stretch.evidence[to - 1].previewed)
            run.turns.back().next.reset();
        if (!may_be_glitched(from) || has_every_block(run)) parts.push_back(std::move(run));
    }
    return parts;
}

}  // namespace longbar
