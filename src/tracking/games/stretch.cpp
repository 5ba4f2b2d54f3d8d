#include "tracking/games/stretch.hpp"

#include <algorithm>
#include <cmath>

#include "records/game_mode.hpp"
#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

constexpr int kSlowestFallFrames = 48;
constexpr float kNoWrongCell = 0.45F;
constexpr float kOneWrongCell = 1.1F;

Board after(Board stack, Placement placement) {
    lock_above_floor(stack, placement);
    return stack;
}

Moment between(Moment from, Moment to, double seconds) {
    if (to.seconds <= from.seconds) return from;
    const double share = std::clamp((seconds - from.seconds) / (to.seconds - from.seconds), 0.0, 1.0);
    return {from.frame + std::llround(share * static_cast<double>(to.frame - from.frame)),
            std::lerp(from.seconds, to.seconds, share)};
}

// Nothing on the screen marks a lock, so it is counted back from the next spawn.
Moment lock_moment(const PieceTrack& track, Placement placement, const PieceTrack& later) {
    const bool witnessed = track.witnessed(placement);
    const Moment earliest = witnessed ? track.rest->since : track.last_seen;
    if (!later.spawn) {
        return between(earliest, later.last_seen, earliest.seconds + (witnessed ? track.rest->seconds_to_lock : 0));
    }
    const bool clears = after(track.stack, placement).cell_count() < track.stack.cell_count();
    const double lock =
        later.spawn->seconds - (entry_delay_frames(placement) + (clears ? kWipeFrames : 0)) * kNtscFrame;
    return between(earliest, *later.spawn, std::min(lock, earliest.seconds + kSlowestFallFrames * kNtscFrame));
}

// A stack that no sure turn led to may be a menu, or a guess, unless this very piece was seen to fall on it.
bool may_begin(const PieceTrack& track, Placement placement) {
    return track.flight_seen && track.least_errors <= kOneWrongCell &&
           (track.witnessed(placement) || track.piece.value == placement.piece());
}

// Where frames were lost, one piece was not seen to land and the next was not seen to fall, either may have come first.
bool is_in_order(const PieceTrack& track, const PieceTrack& later) {
    return track.witnessed(*later.arrival) || later.flight_seen || !(track.skipped || later.skipped);
}

TurnEvidence evidence_of(const PieceTrack& track) {
    return {.shown = track.shown(),
            .spawn_seconds = track.spawn.value_or(track.last_seen).seconds,
            .previewed = track.next.value,
            .previews = track.previews,
            .seen_falling = track.flight_seen && !track.skipped ? track.piece.value : std::nullopt};
}

// The piece that fell next. After the last turn it was glimpsed at best, so a preview that has been right has a say.
void set_next_pieces(Stretch& stretch) {
    for (std::size_t i = 0; i + 1 < stretch.turns.size(); ++i)
        stretch.turns[i].next = stretch.turns[i + 1].placement.piece();
    const PreviewRecord record = stretch.evidence.back().previews;
    const auto previewed = record.is_trusted() ? stretch.evidence[stretch.turns.size() - 1].previewed : std::nullopt;
    const auto fell = stretch.evidence.back().seen_falling;
    const bool disputed = record.right > 0 && fell && previewed && previewed != fell;
    stretch.turns.back().next = disputed ? std::nullopt : fell ? fell : previewed;
}

}  // namespace

int rows_cleared(const Turn& turn) {
    Board board = turn.board;
    return lock_above_floor(board, turn.placement);
}

int Stretch::rows_counted(std::size_t turn) const { return rows_cleared(turns[turn]) + (turn == 0 ? free_rows : 0); }

bool Stretch::starts_empty() const {
    const Board& stack = turns.front().board;
    return is_within(stack, either(walls_of(stack), whole_rows(stack.full_rows())));
}

bool Stretch::has_odd_mode() const { return mode_of(turns) != GameMode::Standard; }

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

void StretchBuilder::append(const PieceTrack& track, const PieceTrack& later) {
    const Placement placement = *later.arrival;
    const Moment lock = lock_moment(track, placement, later);
    PiecePath path = path_of(track, placement);
    stretch_.evidence.resize(stretch_.turns.size());
    TurnEvidence& evidence = stretch_.evidence.emplace_back(evidence_of(track));
    evidence.fall = path.fall;
    const bool timed = track.witnessed(placement) && later.spawn && later.spawn_row <= 2;
    if (timed && later.stack.cell_count() == track.stack.cell_count() + 4)
        evidence.rest_to_spawn = later.spawn->seconds - track.rest->since.seconds;
    stretch_.evidence.push_back(evidence_of(later));
    stretch_.turns.push_back({.board = track.stack,
                              .placement = placement,
                              .frame = lock.frame,
                              .seconds = in_milliseconds(lock.seconds),
                              .path = std::move(path.points)});
    stretch_.last_rest.reset();
    if (!later.spawn && !later.wipe_seen) {
        stretch_.last_rest = track.witnessed(placement) ? later.last_seen.seconds - track.rest->since.seconds : 0;
        if (stretch_.last_rest < 1) stretch_.evidence.back().shown = {};
    }
    // The sight of a whole stack proves the turns that built it. After that, one misread cell cannot be a piece.
    if (later.least_errors <= (proven_ > 0 ? kOneWrongCell : kNoWrongCell)) proven_ = stretch_.turns.size();
}

std::optional<Stretch> StretchBuilder::add(const DecodedTrack& later) {
    std::optional<Stretch> ended;
    if (tip_ && later.sure && is_in_order(*tip_, *later.track) &&
        (!stretch_.turns.empty() || may_begin(*tip_, *later.track->arrival))) {
        append(*tip_, *later.track);
    } else {
        ended = close(true);
    }
    tip_ = later.track;
    return ended;
}

std::optional<Stretch> StretchBuilder::close(bool last_counts) {
    Stretch ended = std::move(stretch_);
    if (ended.last_rest && (!last_counts || ended.last_rest == 0)) ended.keep_first(ended.turns.size() - 1);
    ended.keep_first(proven_);
    *this = {};
    if (ended.turns.empty()) return std::nullopt;
    set_next_pieces(ended);
    return ended;
}

}  // namespace longbar
