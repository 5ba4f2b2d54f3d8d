#include "tracking/piece_track.hpp"

#include <algorithm>
#include <cmath>

#include "tracking/cell_sets.hpp"
#include "tracking/counters.hpp"

namespace longbar {

namespace {

constexpr double kFrameSeconds = 1 / 60.0;
constexpr int kSlowestFallFrames = 48;
constexpr int kWipeFrames = 18;
constexpr int kSureRestFrames = 8;  // less than any entry delay

int entry_delay_frames(Placement placement) { return 10 + 2 * std::min((kRows + 1 - placement.y) / 4, 4); }

bool was_witnessed(const PieceTrack& track, Placement placement) {
    return track.rest && track.rest->placement == placement;
}

Board after(const PieceTrack& track, Placement placement) {
    Board stack = track.stack;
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
double seconds_to_lock(const PieceTrack& track) {
    const int rows = std::max(track.rest->placement.y - track.spawn_row, 1);
    return std::min((track.rest->since.seconds - track.spawn->seconds) / rows, kSureRestFrames * kFrameSeconds);
}

// Nothing on the screen marks a lock, so it is counted back from the next spawn.
std::int64_t lock_frame(const PieceTrack& track, Placement placement, const PieceTrack& later) {
    const bool witnessed = was_witnessed(track, placement);
    const Moment earliest = witnessed ? track.rest->since : track.last_seen;
    if (!later.spawn) {
        const Moment latest = later.arrival ? later.last_seen : track.last_seen;
        return frame_at(earliest.seconds + (witnessed ? seconds_to_lock(track) : 0), earliest, latest);
    }
    const bool clears = after(track, placement).cell_count() < track.stack.cell_count();
    const double lock =
        later.spawn->seconds - (entry_delay_frames(placement) + (clears ? kWipeFrames : 0)) * kFrameSeconds;
    return frame_at(witnessed ? std::min(lock, earliest.seconds + kSlowestFallFrames * kFrameSeconds) : lock, earliest,
                    *later.spawn);
}

// The placement that leads from one stay to the next, if it was seen or is the only explanation.
std::optional<Placement> link(const PieceTrack& track, const PieceTrack& later) {
    if (!track.seen || !later.seen || later.ambiguous) return std::nullopt;
    if (!later.arrival) {
        if (track.rest && look_alike(after(track, track.rest->placement), later.stack)) return track.rest->placement;
        return std::nullopt;
    }
    if (was_witnessed(track, *later.arrival)) return later.spawn || later.wipe_seen ? later.arrival : std::nullopt;
    const bool same_piece = track.piece.value.value_or(later.arrival->piece()) == later.arrival->piece();
    const bool crowded = track.spawn && later.spawn && later.stack.max_height() >= kRows - 3;  // no room to fly
    return same_piece && (later.flight_seen || crowded) ? later.arrival : std::nullopt;
}

class RunBuilder {
public:
    void add(const PieceTrack& track, const PieceTrack& later) {
        const std::optional<Placement> placement = link(track, later);
        if (placement && may_go_on(track)) {
            append(track, *placement, later);
            if (later.seen_exactly) proven_turns_ = run_.turns.size();
        } else if (!later.arrival && look_alike(track.stack, later.stack)) {
            return;  // a pause, or a change of scene
        } else {
            PieceTrack last = track;
            if (later.arrival && was_witnessed(track, *later.arrival) && later.seen) last.rest->until = later.last_seen;
            close(last);
        }
    }

    // At the end of play no later board can confirm a piece, but it counts if it lay still for long enough to lock.
    void close(const PieceTrack& track) {
        const bool locked = track.rest && track.seen_exactly && may_go_on(track) &&
                            track.rest->until.seconds - track.rest->since.seconds > seconds_to_lock(track);
        if (locked) {
            append(track, track.rest->placement, PieceTrack{});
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
    std::vector<Stretch> finish() && {
        const bool scraps = std::ranges::all_of(runs_, [](const Stretch& stretch) { return stretch.turns.size() < 3; });
        return scraps && runs_.size() >= 3 ? std::vector<Stretch>{} : std::move(runs_);
    }

private:
    // A run starts from a stack that was read without error under a piece in flight.
    bool may_go_on(const PieceTrack& track) const {
        return !run_.turns.empty() || (track.seen_exactly && track.flight_seen);
    }

    void append(const PieceTrack& track, Placement placement, const PieceTrack& later) {
        if (!run_.turns.empty()) run_.turns.back().next = placement.piece();
        run_.shown.resize(run_.turns.size());
        run_.shown.push_back(track.shown());
        run_.shown.push_back(later.shown());
        run_.turns.push_back({.board = track.stack,
                              .placement = placement,
                              .next = track.next.value ? track.next.value : later.piece.value,
                              .frame = lock_frame(track, placement, later)});
    }

    std::vector<Stretch> runs_;
    Stretch run_;
    std::size_t proven_turns_ = 0;  // up to the last stack that was seen without error
};

}  // namespace

bool PieceTrack::is_overdrawn(const StackFit& fit) const {
    const bool long_enough = parked_until - parked_since >= kSureRestFrames * kFrameSeconds;
    return long_enough && fit.moving != parked && both(fit.moving, parked) == parked;
}

void PieceTrack::note_rest(Moment moment, const StackFit& fit) {
    const bool parks = fit.at_top && !fit.airborne;
    if (!parks || fit.moving != parked) parked_since = moment.seconds;
    parked_until = moment.seconds;
    parked = parks ? fit.moving : Board{};
    // The piece that tops out is never seen whole, so it cannot be taken for one that rests above the top.
    const auto place = parks && piece.value ? resting_above_top(stack, *piece.value, fit.moving) : fit.piece;
    if (place && stack.rests(*place)) {
        if (!was_witnessed(*this, *place)) rest = Rest{*place, moment};
        rest->until = moment;
    } else if (place || fit.airborne || fit.at_top || !spawn) {
        rest.reset();
    }
}

void PieceTrack::note(const FieldReading& reading, const StackFit& fit) {
    if (fit.errors > 1) return;
    seen = true;
    seen_exactly = seen_exactly || fit.errors == 0;
    wipe_seen = wipe_seen || fit.wiping;
    last_seen = reading.moment;
    const bool piece_shows = fit.moving_cells >= 2 || fit.at_top;
    if (piece_shows && !spawn) {
        spawn = reading.moment;
        spawn_row = fit.piece ? fit.piece->y : 0;
        counters = {};
    } else if (fit.moving_cells == 0 && !flight_seen) {
        // What looked like a new piece was the last one's after-image.
        spawn.reset();
        piece = next = {};
    }
    flight_seen = flight_seen || fit.airborne;
    if (fit.piece) piece.add(fit.piece->piece());
    note_rest(reading.moment, fit);
    if (piece_shows) next.add(reading.next);
    for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
        counters[0][slot].add(reading.counters.level[slot]);
        counters[1][slot].add(reading.counters.lines[slot]);
        counters[2][slot].add(reading.counters.score[slot]);
    }
}

ShownCounters PieceTrack::shown() const {
    ShownCounters shown;
    for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
        shown.level[slot] = counters[0][slot].value;
        shown.lines[slot] = counters[1][slot].value;
        shown.score[slot] = counters[2][slot].value;
    }
    return shown;
}

std::vector<GameRecord> games_of(std::span<const PieceTrack> tracks) {
    RunBuilder builder;
    for (std::size_t i = 0; i + 1 < tracks.size(); ++i) builder.add(tracks[i], tracks[i + 1]);
    if (!tracks.empty()) builder.close(tracks.back());
    return settle_games(std::move(builder).finish());
}

}  // namespace longbar
