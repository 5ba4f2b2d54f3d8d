#include "tracking/games/stretch.hpp"

#include <algorithm>
#include <cmath>

#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

constexpr int kSlowestFallFrames = 48;

Board after(Board stack, Placement placement) {
    lock_piece(stack, placement, RuleSet::Nes);
    return stack;
}

Moment between(Moment from, Moment to, double seconds) {
    if (to.seconds <= from.seconds) return from;
    const double share = std::clamp((seconds - from.seconds) / (to.seconds - from.seconds), 0.0, 1.0);
    return {from.frame + std::llround(share * static_cast<double>(to.frame - from.frame)),
            std::lerp(from.seconds, to.seconds, share)};
}

// A piece locks when it would have fallen another row.
double seconds_to_lock(const PieceTrack& track) {
    const int rows = std::max(track.rest->placement.y - track.spawn_row, 1);
    return std::min((track.rest->since.seconds - track.spawn->seconds) / rows, kSureRestSeconds);
}

// Nothing on the screen marks a lock, so it is counted back from the next spawn.
Moment lock_moment(const PieceTrack& track, Placement placement, const PieceTrack& later) {
    const bool witnessed = track.witnessed(placement);
    const Moment earliest = witnessed ? track.rest->since : track.last_seen;
    if (!later.spawn) {
        const Moment latest = later.arrival ? later.last_seen : track.last_seen;
        return between(earliest, latest, earliest.seconds + (witnessed ? seconds_to_lock(track) : 0));
    }
    const bool clears = after(track.stack, placement).cell_count() < track.stack.cell_count();
    const double lock =
        later.spawn->seconds - (entry_delay_frames(placement) + (clears ? kWipeFrames : 0)) * kNtscFrame;
    return between(earliest, *later.spawn, std::min(lock, earliest.seconds + kSlowestFallFrames * kNtscFrame));
}

// The placement that leads from one track to the next, if it was seen or is the only explanation.
std::optional<Placement> link(const PieceTrack& track, const PieceTrack& later) {
    if (!track.seen || !later.seen || later.ambiguous || track.lost_piece) return std::nullopt;
    if (!later.arrival) {
        const bool joins = track.rest && look_alike(after(track.stack, track.rest->placement), later.stack);
        return joins && later.spawn ? std::optional(track.rest->placement) : std::nullopt;
    }
    if (track.witnessed(*later.arrival)) return later.spawn || later.wipe_seen ? later.arrival : std::nullopt;
    // A cut to a new game looks like the one move that would have cleared the field.
    if (rows_of(later.stack) == 0 && !later.wipe_seen && later.shown().lines[0].value_or(0) == 0) return std::nullopt;
    const bool same_piece = track.piece.value.value_or(later.arrival->piece()) == later.arrival->piece();
    const bool crowded = track.spawn && later.spawn && later.stack.max_height() >= kRows - 3;  // no room to fly
    return same_piece && (later.flight_seen || crowded) ? later.arrival : std::nullopt;
}

bool may_start(const PieceTrack& track) {
    return track.seen_in_flight || (track.flight_seen && !track.was_covered && rows_of(track.stack) == 0);
}

// A low stack can come again some lines later.
bool counters_moved(const PieceTrack& track, const PieceTrack& later) {
    const auto before = track.shown().lines[0];
    const auto now = later.shown().lines[0];
    return before && now && before != now;
}

TurnEvidence evidence_of(const PieceTrack& track) {
    return {.shown = track.shown(),
            .spawn_seconds = track.spawn.value_or(track.last_seen).seconds,
            .previewed = track.next.value,
            .seen_falling = track.flight_seen && !track.skipped ? track.piece.value : std::nullopt,
            .specks = track.specks.value == true};
}

// The piece that fell next. After the last turn it was glimpsed at best, so a preview that has been right has a say.
void set_next_pieces(Stretch& stretch) {
    int right = 0;
    int wrong = 0;
    for (std::size_t i = 0; i + 1 < stretch.turns.size(); ++i) {
        const auto next = stretch.turns[i].next = stretch.turns[i + 1].placement.piece();
        if (const auto previewed = stretch.evidence[i].previewed; previewed) ++(previewed == next ? right : wrong);
    }
    const auto previewed = 4 * wrong <= right ? stretch.evidence[stretch.turns.size() - 1].previewed : std::nullopt;
    const auto fell = stretch.evidence.back().seen_falling;
    stretch.turns.back().next = !fell                                             ? previewed
                                : right == 0 || previewed.value_or(*fell) == fell ? fell
                                                                                  : std::nullopt;
}

}  // namespace

int rows_cleared(const Turn& turn) {
    Board board = turn.board;
    return lock_piece(board, turn.placement, RuleSet::Nes);
}

Board Stretch::last_stack() const { return after(turns.back().board, turns.back().placement); }

void Stretch::keep_first(std::size_t count) {
    if (count >= turns.size()) return;
    turns.resize(count);
    evidence.resize(count + 1);
    last_rest.reset();
}

void Stretch::drop_first(std::size_t count) {
    turns.erase(turns.begin(), turns.begin() + static_cast<std::ptrdiff_t>(count));
    evidence.erase(evidence.begin(), evidence.begin() + static_cast<std::ptrdiff_t>(count));
}

void Stretch::append(Stretch more) {
    turns.back().next = more.turns.front().placement.piece();
    evidence.pop_back();
    std::ranges::move(more.turns, std::back_inserter(turns));
    std::ranges::copy(more.evidence, std::back_inserter(evidence));
    last_rest = more.last_rest;
}

void StretchBuilder::append(const PieceTrack& track, Placement placement, const PieceTrack& later) {
    const Moment lock = lock_moment(track, placement, later);
    PiecePath path = path_of(track, placement);
    stretch_.evidence.resize(stretch_.turns.size());
    TurnEvidence& evidence = stretch_.evidence.emplace_back(evidence_of(track));
    evidence.fall = path.fall;
    const bool timed = track.witnessed(placement) && later.arrival && later.spawn && later.spawn_row <= 2;
    if (timed && later.stack.cell_count() > track.stack.cell_count())
        evidence.rest_to_spawn = later.spawn->seconds - track.rest->since.seconds;
    stretch_.evidence.push_back(evidence_of(later));

    // A turn is proven by the sight of the whole stack after it, or by that of its piece on a proven stack.
    const bool on_proven = proven_ == stretch_.turns.size() && rows_of(track.unseen) == 0;
    const bool only_piece = !track.masked && !(track.skipped && track.was_covered);
    stretch_.turns.push_back({.board = track.stack,
                              .placement = placement,
                              .frame = lock.frame,
                              .seconds = in_milliseconds(lock.seconds),
                              .path = std::move(path.points)});
    if ((later.seen_exactly && rows_of(later.unseen) == 0) || (on_proven && only_piece && track.witnessed(placement)))
        proven_ = stretch_.turns.size();
}

// After a pause or another scene, the game may be picked up anew just where it was left.
bool StretchBuilder::extend(const PieceTrack& later) {
    if (stretch_.turns.empty() || (stray_ && later.arrival)) return false;
    if (const std::optional<Placement> placement = link(tip_, later); placement) {
        append(tip_, *placement, later);
    } else if (later.arrival || !later.spawn || !look_alike(tip_.stack, later.stack) || rows_of(later.stack) == 0 ||
               counters_moved(tip_, later)) {
        if (later.arrival && later.seen && tip_.witnessed(*later.arrival)) tip_.rest->until = later.last_seen;
        return false;
    }
    tip_ = later;
    tip_.interrupted = tip_.interrupted || !later.arrival;
    stray_.reset();
    return true;
}

std::optional<Stretch> StretchBuilder::add(const PieceTrack& later) {
    if (extend(later)) return std::nullopt;
    const std::optional<Placement> placement = stray_ && may_start(*stray_) ? link(*stray_, later) : std::nullopt;
    if (!placement) {
        stray_ = later;
        return std::nullopt;
    }
    const PieceTrack first = std::move(*stray_);
    std::optional<Stretch> ended = close(true);
    append(first, *placement, later);
    tip_ = later;
    return ended;
}

std::optional<Stretch> StretchBuilder::close(bool last_counts) {
    const double rested = tip_.rest ? tip_.rest->until.seconds - tip_.rest->since.seconds : 0;
    if (last_counts && proven_ > 0 && proven_ == stretch_.turns.size() && tip_.rest && tip_.seen_exactly &&
        !tip_.lost_piece && rested > seconds_to_lock(tip_)) {
        append(tip_, tip_.rest->placement, PieceTrack{});
        stretch_.evidence.back().shown = rested > 1 ? tip_.otherwise.winners() : ShownCounters{};
        stretch_.last_rest = rested;
    }
    Stretch ended = std::move(stretch_);
    ended.keep_first(proven_);
    *this = {};
    if (ended.turns.empty()) return std::nullopt;
    set_next_pieces(ended);
    return ended;
}

}  // namespace longbar
