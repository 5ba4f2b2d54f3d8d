#include "records/stay.hpp"

#include <algorithm>
#include <cmath>

#include "records/cell_sets.hpp"
#include "records/counters.hpp"

namespace longbar {

namespace {

constexpr double kFrameSeconds = 1 / 60.0;
constexpr int kSlowestFallFrames = 48;
constexpr int kWipeFrames = 18;
constexpr int kSureRestFrames = 8;  // less than any entry delay

int entry_delay_frames(Placement placement) { return 10 + 2 * std::min((kRows + 1 - placement.y) / 4, 4); }

bool was_witnessed(const Stay& stay, Placement placement) { return stay.rest && stay.rest->placement == placement; }

Board after(const Stay& stay, Placement placement) {
    Board stack = stay.stack;
    lock_piece(stack, placement, RuleSet::Nes);
    return stack;
}

bool look_alike(const Board& a, const Board& b) { return rows_of(differing(a, b)) == 0; }

std::int64_t frame_at(double seconds, Moment from, Moment to) {
    if (to.seconds <= from.seconds) return from.frame;
    const double share = std::clamp((seconds - from.seconds) / (to.seconds - from.seconds), 0.0, 1.0);
    return from.frame + std::llround(share * static_cast<double>(to.frame - from.frame));
}

// A piece locks when it would have fallen another row.
double seconds_to_lock(const Stay& stay) {
    const int rows = std::max(stay.rest->placement.y - stay.spawn_row, 1);
    return std::min((stay.rest->since.seconds - stay.spawn->seconds) / rows, kSureRestFrames * kFrameSeconds);
}

// Nothing on the screen marks a lock, so it is counted back from the next spawn.
std::int64_t lock_frame(const Stay& stay, Placement placement, const Stay& later) {
    const bool witnessed = was_witnessed(stay, placement);
    const Moment earliest = witnessed ? stay.rest->since : stay.last_seen;
    if (!later.spawn) {
        const Moment latest = later.arrival ? later.last_seen : stay.last_seen;
        return frame_at(earliest.seconds + (witnessed ? seconds_to_lock(stay) : 0), earliest, latest);
    }
    const bool clears = after(stay, placement).cell_count() < stay.stack.cell_count();
    const double lock =
        later.spawn->seconds - (entry_delay_frames(placement) + (clears ? kWipeFrames : 0)) * kFrameSeconds;
    return frame_at(witnessed ? std::min(lock, earliest.seconds + kSlowestFallFrames * kFrameSeconds) : lock, earliest,
                    *later.spawn);
}

// The placement that leads from one stay to the next, if it was seen or is the only explanation.
std::optional<Placement> link(const Stay& stay, const Stay& later) {
    if (!stay.seen || !later.seen || later.ambiguous) return std::nullopt;
    if (!later.arrival) {
        if (stay.rest && look_alike(after(stay, stay.rest->placement), later.stack)) return stay.rest->placement;
        return std::nullopt;
    }
    if (was_witnessed(stay, *later.arrival)) return later.spawn || later.wipe_seen ? later.arrival : std::nullopt;
    const bool same_piece = stay.piece.value.value_or(later.arrival->piece()) == later.arrival->piece();
    const bool crowded = stay.spawn && later.spawn && later.stack.max_height() >= kRows - 3;  // no room to fly
    return same_piece && (later.flight_seen || crowded) ? later.arrival : std::nullopt;
}

class RunBuilder {
public:
    void add(const Stay& stay, const Stay& later) {
        const std::optional<Placement> placement = link(stay, later);
        if (placement && may_go_on(stay)) {
            append(stay, *placement, later);
            if (later.seen_exactly) proven_turns_ = run_.turns.size();
        } else if (!later.arrival && look_alike(stay.stack, later.stack)) {
            return;  // a pause, or a change of scene
        } else {
            Stay last = stay;
            if (later.arrival && was_witnessed(stay, *later.arrival) && later.seen) last.rest->until = later.last_seen;
            close(last);
        }
    }

    // At the end of play no later board can confirm a piece, but it counts if it lay still for long enough to lock.
    void close(const Stay& stay) {
        const bool locked = stay.rest && stay.seen_exactly && may_go_on(stay) &&
                            stay.rest->until.seconds - stay.rest->since.seconds > seconds_to_lock(stay);
        if (locked) {
            append(stay, stay.rest->placement, Stay{});
            proven_turns_ = run_.turns.size();
        }
        run_.last_is_unconfirmed = locked;
        run_.turns.resize(proven_turns_);
        run_.shown.resize(proven_turns_ + 1);
        if (proven_turns_ > 0) runs_.push_back(std::move(run_));
        run_ = {};
        proven_turns_ = 0;
    }

    // Several runs, and none that lasts, are chance agreements in something that is not a game.
    std::vector<Run> finish() && {
        const bool scraps = std::ranges::all_of(runs_, [](const Run& run) { return run.turns.size() < 3; });
        return scraps && runs_.size() >= 3 ? std::vector<Run>{} : std::move(runs_);
    }

private:
    // A run starts from a stack that was read without error under a piece in flight.
    bool may_go_on(const Stay& stay) const { return !run_.turns.empty() || (stay.seen_exactly && stay.flight_seen); }

    void append(const Stay& stay, Placement placement, const Stay& later) {
        if (!run_.turns.empty()) run_.turns.back().next = placement.piece();
        run_.shown.resize(run_.turns.size());
        run_.shown.push_back(stay.shown());
        run_.shown.push_back(later.shown());
        run_.turns.push_back({.board = stay.stack,
                              .placement = placement,
                              .next = stay.next.value ? stay.next.value : later.piece.value,
                              .frame = lock_frame(stay, placement, later)});
    }

    std::vector<Run> runs_;
    Run run_;
    std::size_t proven_turns_ = 0;  // up to the last stack that was seen without error
};

}  // namespace

bool Stay::is_overdrawn(const Glance& glance) const {
    const bool long_enough = parked_until - parked_since >= kSureRestFrames * kFrameSeconds;
    return long_enough && glance.moving != parked && both(glance.moving, parked) == parked;
}

void Stay::note_rest(Moment moment, const Glance& glance) {
    const bool parks = glance.at_top && !glance.airborne;
    if (!parks || glance.moving != parked) parked_since = moment.seconds;
    parked_until = moment.seconds;
    parked = parks ? glance.moving : Board{};
    // The piece that tops out is never seen whole, so it cannot be taken for one that rests above the top.
    const auto place = parks && piece.value ? resting_above_top(stack, *piece.value, glance.moving) : glance.piece;
    if (place && stack.rests(*place)) {
        if (!was_witnessed(*this, *place)) rest = Rest{*place, moment};
        rest->until = moment;
    } else if (place || glance.airborne || glance.at_top || !spawn) {
        rest.reset();
    }
}

void Stay::note(const Sighting& sighting, const Glance& glance) {
    if (glance.errors > 1) return;
    seen = true;
    seen_exactly = seen_exactly || glance.errors == 0;
    wipe_seen = wipe_seen || glance.wiping;
    last_seen = sighting.moment;
    const bool piece_shows = glance.moving_cells >= 2 || glance.at_top;
    if (piece_shows && !spawn) {
        spawn = sighting.moment;
        spawn_row = glance.piece ? glance.piece->y : 0;
        counters = {};
    } else if (glance.moving_cells == 0 && !flight_seen) {
        // What looked like a new piece was the last one's after-image.
        spawn.reset();
        piece = next = {};
    }
    flight_seen = flight_seen || glance.airborne;
    if (glance.piece) piece.add(glance.piece->piece());
    note_rest(sighting.moment, glance);
    if (piece_shows) next.add(sighting.next);
    for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
        counters[0][slot].add(sighting.counters.level[slot]);
        counters[1][slot].add(sighting.counters.lines[slot]);
        counters[2][slot].add(sighting.counters.score[slot]);
    }
}

ShownCounters Stay::shown() const {
    ShownCounters shown;
    for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
        shown.level[slot] = counters[0][slot].value;
        shown.lines[slot] = counters[1][slot].value;
        shown.score[slot] = counters[2][slot].value;
    }
    return shown;
}

std::vector<GameRecord> games_of(std::span<const Stay> stays) {
    RunBuilder builder;
    for (std::size_t i = 0; i + 1 < stays.size(); ++i) builder.add(stays[i], stays[i + 1]);
    if (!stays.empty()) builder.close(stays.back());
    return settle_games(std::move(builder).finish());
}

}  // namespace longbar
