#include "tracking/decode/piece_track.hpp"

#include <algorithm>
#include <utility>

#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

constexpr double kShortestPieceSeconds = 0.3;
constexpr double kSlowestRowSeconds = 1;
constexpr std::size_t kMaxMovesKept = 200;
constexpr int kFirstPanelReads = 3;  // count even if the piece has no room to fall
constexpr int kRespawnRows = 3;
constexpr float kMostErrorsNoted = 1.6F;

// Where a piece rests, if that is the only place in which it shows just these cells. The others are out of sight.
std::optional<Placement> partly_hidden_rest(const Board& stack, Piece piece, const Board& showing,
                                            const Board& hidden) {
    std::optional<Placement> found;
    for (int turns = 0; turns < orientation_count(piece); ++turns) {
        for (int x = 0; x < kColumns; ++x) {
            for (int y = std::max(lowest_row_of(showing) - 2, 0); y <= lowest_row_of(showing) + 2; ++y) {
                const Placement place = spawn_placement(piece).turned(turns).moved(x - spawn_placement(piece).x, y);
                if (!stack.fits(place) || !look_alike(without(cells_of(place), hidden), showing)) continue;
                if (std::exchange(found, place) || !stack.rests(place)) return std::nullopt;
            }
        }
    }
    return found;
}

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

bool PieceTrack::is_another_piece(const FrameFit& fit) const {
    const bool whole = fit.piece || (fit.airborne && fit.moving.cell_count() > 4);
    return whole && fit.errors - fit.strays <= kMostErrorsNoted &&
           lowest_row_of(fit.moving) <= lowest_row - kRespawnRows;
}

void PieceTrack::note_flight(const Evidence& seen, const FrameFit& fit) {
    const double seconds = seen.moment.seconds;
    if (!spawn) {
        spawn = seen.moment;
        spawn_row = fit.piece ? fit.piece->y : kRows - height_of(rows_of(fit.moving));
        hidden = seen.hidden;
        otherwise = {};
    } else if (!rest && seconds - flight.back().seconds > (lost_sight ? kShortestPieceSeconds : kSlowestRowSeconds)) {
        // Only a game's first piece hangs in the air.
        interrupted = interrupted || lost_sight || seconds - last_seen.seconds > kSlowestRowSeconds || lowest_row > 2;
    }
    if (is_another_piece(fit)) {
        skipped = interrupted = true;
        piece = {};
        lowest_row = 0;
    }
    if (fit.piece) piece.add(fit.piece->piece());
    if (fit.moving.cell_count() >= 4)
        lowest_row = std::max(lowest_row, lowest_row_of(fit.moving) - (fit.piece ? 0 : 2));
    const bool moved = flight.empty() || flight.back().cells != fit.moving;
    if (moved && flight.size() < kMaxMovesKept) flight.push_back({fit.moving, seconds});
    flight_seen = flight_seen || fit.airborne;
    lost_sight = false;
}

void PieceTrack::note_rest(const Evidence& seen, const FrameFit& fit) {
    // The piece that tops out is never seen whole, so it cannot be taken for one that rests above the top.
    const int count = fit.moving.cell_count();
    const bool partial = !fit.airborne && count > 0 && count < 4 && piece.value && (count > 1 || fit.at_top);
    const auto place = partial ? partly_hidden_rest(stack, *piece.value, fit.moving, seen.hidden) : fit.piece;
    if (place && stack.rests(*place)) {
        if (witnessed(*place) || !spawn) return;
        const int rows = place->y - spawn_row;
        const double a_row = rows < kRespawnRows ? kSureRestSeconds : (seen.moment.seconds - spawn->seconds) / rows;
        rest = Rest{*place, seen.moment, std::min(a_row, kSureRestSeconds)};
    } else if (place || fit.airborne || fit.at_top || !spawn) {
        rest.reset();
    }
}

void PieceTrack::note(const Evidence& seen, const FrameFit& fit, const Board& mask) {
    const Board out_of_sight = either(seen.hidden, mask);
    if (mask.cell_count() > 1) unsure = either(unsure, mask);
    if (fit.errors - fit.strays > kMostErrorsNoted || (fit.strays > 3 && !fit.piece)) {
        lost_sight = true;
        return;
    }
    const bool looked_away = (spawn || arrival) && seen.moment.seconds - last_seen.seconds > kShortestPieceSeconds;
    skipped = skipped || looked_away;
    if (looked_away || is_another_piece(fit)) unsure = either(unsure, supported(without(out_of_sight, stack), stack));
    if (!fit.wiping) unsure = both(unsure, either(either(mask, seen.doubtful(unsure)), differing(seen.lit, stack)));
    const int moving = fit.moving.cell_count();
    // What lies on the stack and is no piece may be a part of it.
    const bool unexplained = moving > 0 && !fit.piece && !fit.airborne && !fit.at_top;
    if (rows_of(unsure) == 0)
        least_errors = std::min(least_errors, fit.errors - fit.strays + seen.weight_of(mask) +
                                                  (unexplained ? seen.weight_of(fit.moving) : 0));
    wipe_seen = wipe_seen || fit.wiping;

    const bool piece_shows = moving >= 2 || fit.at_top;
    if (piece_shows) {
        note_flight(seen, fit);
    } else if (moving == 0 && !flight_seen) {
        // What looked like a new piece was the last one's after-image.
        spawn.reset();
        flight.clear();
        piece = next = {};
        while_falling = {};
        panel_reads = lowest_row = 0;
    } else {
        lost_sight = true;
    }
    last_seen = seen.moment;
    note_rest(seen, fit);
    const bool just_spawned = panel_reads < kFirstPanelReads && rows_of(fit.moving) >= row_bit(kRespawnRows);
    if (piece_shows && (fit.airborne || just_spawned)) {
        next.add(seen.next);
        while_falling.add(seen.counters);
        panel_reads += seen.next || seen.counters != ShownCounters{} ? 1 : 0;
    } else {
        otherwise.add(seen.counters);
    }
}

}  // namespace longbar
