#include "tracking/decode/piece_track.hpp"

#include <algorithm>

#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

constexpr double kShortestPieceSeconds = 0.3;
constexpr double kSlowestRowSeconds = 1;
constexpr std::size_t kMaxMovesKept = 200;
constexpr int kFirstPanelReads = 3;  // count even if the piece has no room to fall
constexpr int kRespawnRows = 3;

}  // namespace

void CounterVotes::add(const ShownCounters& counters) {
    for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
        votes_[0][slot].add(counters.level[slot]);
        votes_[1][slot].add(counters.lines[slot]);
        votes_[2][slot].add(counters.score[slot]);
    }
}

ShownCounters CounterVotes::winners() const {
    ShownCounters shown;
    const auto winner = [](const Majority<int>& vote) { return vote.lead > 0 ? vote.value : std::nullopt; };
    for (int slot = 0; slot < kReadingsPerCounter; ++slot) {
        shown.level[slot] = winner(votes_[0][slot]);
        shown.lines[slot] = winner(votes_[1][slot]);
        shown.score[slot] = winner(votes_[2][slot]);
    }
    return shown;
}

bool PieceTrack::is_overdrawn(const StackFit& fit) const {
    const bool long_enough = parked_until - parked_since >= kSureRestSeconds;
    return long_enough && fit.moving != parked && both(fit.moving, parked) == parked;
}

void PieceTrack::note_stack(const FieldReading& reading, const StackFit& fit) {
    const bool uncovered = !is_much_covered(reading.covered);
    const bool exact = fit.errors == 0 && uncovered && !masked;
    seen = true;
    was_covered = was_covered || !uncovered || masked;
    seen_exactly = seen_exactly || (exact && (fit.moving_cells == 0 || fit.piece || fit.airborne || fit.at_top));
    seen_in_flight = seen_in_flight || (exact && fit.airborne);
    lost_piece = lost_piece && !(exact && fit.airborne);
    if (fit.airborne) {
        const Board low_rows = whole_rows((Column{2} << stack.max_height()) - 1);
        specks.add(both(without(reading.faint, stack), low_rows).cell_count() > 1);
    }
    wipe_seen = wipe_seen || fit.wiping;
    if (!fit.wiping)
        unseen = both(unseen, either(reading.covered, without(differing(reading.lit, stack), reading.faint)));
}

void PieceTrack::note_flight(const FieldReading& reading, const StackFit& fit) {
    const double seconds = reading.moment.seconds;
    if (!spawn) {
        spawn = reading.moment;
        spawn_row = fit.piece ? fit.piece->y : 0;
        covered = reading.covered;
        otherwise = {};
    } else if (!rest && seconds - flight.back().seconds > (lost_sight ? kShortestPieceSeconds : kSlowestRowSeconds)) {
        // Only a game's first piece hangs in the air.
        interrupted = interrupted || lost_sight || seconds - last_seen.seconds > kSlowestRowSeconds || lowest_row > 0;
    }
    if (fit.piece && fit.piece->y <= lowest_row - kRespawnRows) {
        skipped = interrupted = lost_piece = true;
        piece = {};
        lowest_row = 0;
    }
    if (fit.piece) {
        piece.add(fit.piece->piece());
        lowest_row = std::max<int>(lowest_row, fit.piece->y);
    }
    const bool moved = flight.empty() || flight.back().cells != fit.moving;
    if (moved && flight.size() < kMaxMovesKept) flight.push_back({fit.moving, seconds});
    flight_seen = flight_seen || fit.airborne;
    lost_sight = false;
}

void PieceTrack::note_rest(Moment moment, const StackFit& fit) {
    const bool parks = fit.at_top && !fit.airborne;
    if (!parks || fit.moving != parked) parked_since = moment.seconds;
    parked_until = moment.seconds;
    parked = parks ? fit.moving : Board{};
    // The piece that tops out is never seen whole, so it cannot be taken for one that rests above the top.
    const auto place = parks && piece.value ? resting_above_top(stack, *piece.value, fit.moving) : fit.piece;
    if (place && stack.rests(*place)) {
        if (!witnessed(*place)) rest = Rest{*place, moment};
        rest->until = moment;
    } else if (place || fit.airborne || fit.at_top || !spawn) {
        rest.reset();
    }
}

void PieceTrack::note(const FieldReading& reading, const StackFit& fit) {
    if (fit.errors > 1) {
        lost_sight = true;
        return;
    }
    skipped = skipped || ((seen || arrival) && reading.moment.seconds - last_seen.seconds > kShortestPieceSeconds);
    note_stack(reading, fit);
    const bool piece_shows = fit.moving_cells >= 2 || fit.at_top;
    if (piece_shows) {
        note_flight(reading, fit);
    } else if (fit.moving_cells == 0 && !flight_seen) {
        // What looked like a new piece was the last one's after-image.
        spawn.reset();
        flight.clear();
        piece = next = {};
        while_falling = {};
        panel_reads = lowest_row = 0;
    } else {
        lost_sight = true;
    }
    last_seen = reading.moment;
    note_rest(reading.moment, fit);
    const bool just_spawned = panel_reads < kFirstPanelReads && rows_of(fit.moving) >= row_bit(kRespawnRows);
    if (piece_shows && (fit.airborne || just_spawned)) {
        next.add(reading.next);
        while_falling.add(reading.counters);
        panel_reads += reading.next || reading.counters != ShownCounters{} ? 1 : 0;
    } else {
        otherwise.add(reading.counters);
    }
}

}  // namespace longbar
