#pragma once

#include <optional>
#include <vector>

#include "tracking/decode/decoder.hpp"
#include "tracking/decode/piece_path.hpp"

namespace longbar {

// What was seen of a turn beside its placement.
struct TurnEvidence {
    ShownCounters shown;
    double spawn_seconds = 0;
    std::optional<Piece> previewed;
    PreviewRecord previews;
    std::optional<Piece> seen_falling;
    std::optional<FreeFall> fall;
    std::optional<double> rest_to_spawn;  // seconds from its landing to the next piece, where it cleared nothing
};

// Placements that follow one another without a gap.
struct Stretch {
    std::vector<Turn> turns;
    std::vector<TurnEvidence> evidence;  // of each turn, and then of the time after the last

    // Where no later stack bears out the last turn: for how many seconds its piece was seen at rest.
    std::optional<double> last_rest;

    // A counter that cannot be squared with the game so far.
    bool doubts_lines = false;
    bool doubts_score = false;

    bool counts_down = false;  // its lines do, as in B-type

    // After a reset during a clear, the original pays for those rows when the next game's first piece locks.
    int free_rows = 0;
    int rows_counted(std::size_t turn) const;

    double from_seconds() const { return evidence.front().spawn_seconds; }
    double to_seconds() const { return *turns.back().seconds; }
    bool starts_empty() const;  // but for the floor or the walls of a mode
    bool has_odd_mode() const;  // in which blocks come or stay that no piece brought
    // Not just on a field that was cleared. The lines must be settled.
    bool opens_game() const { return starts_empty() && (turns.front().lines == 0 || counts_down); }
    Board last_stack() const;

    void keep_first(std::size_t count);
    void drop_first(std::size_t count);
    void append(Stretch more);
};

int rows_cleared(const Turn& turn);

// Keeps the placements that are sure, in stretches.
class StretchBuilder {
public:
    // Tracks come in order. One that does not follow surely from the last gives back the stretch before.
    std::optional<Stretch> add(const DecodedTrack& later);

    // With `last_counts`, a last piece that has only been seen to lie still is kept too.
    std::optional<Stretch> close(bool last_counts);

private:
    void append(const PieceTrack& track, const PieceTrack& later);

    Stretch stretch_;
    std::size_t proven_ = 0;  // of its turns
    std::shared_ptr<const PieceTrack> tip_;
};

}  // namespace longbar
