#pragma once

#include <optional>
#include <span>
#include <vector>

#include "records/game_record.hpp"
#include "tracking/stack_fit.hpp"

namespace longbar {

// Boyer and Moore's vote: it ends on the value of more than half the ballots, if there is one.
template <class T>
struct Majority {
    std::optional<T> value;
    int lead = 0;

    void add(std::optional<T> ballot) {
        if (!ballot) return;
        if (lead == 0) value = ballot;
        lead += ballot == value ? 1 : -1;
    }
};

struct Rest {
    Placement placement;
    Moment since;
    Moment until;
};

// The time that one stack spent on the screen, and what was seen meanwhile.
struct PieceTrack {
    Board stack;
    std::optional<Placement> arrival;  // what made it from the stack before; none where the game was picked up anew
    bool ambiguous = false;            // another placement would have done as well

    bool seen = false;          // with at most one wrong cell
    bool seen_exactly = false;  // with none
    bool wipe_seen = false;
    bool flight_seen = false;

    std::optional<Moment> spawn;  // the first sight of its piece
    int spawn_row = 0;
    Moment last_seen;
    std::optional<Rest> rest;  // where the piece lay when it was last seen
    Board parked;              // the last cells seen lying at the top, too few for a piece
    double parked_since = 0;
    double parked_until = 0;
    Majority<Piece> piece;
    Majority<Piece> next;
    std::array<std::array<Majority<int>, kReadingsPerCounter>, 3> counters;

    void note(const FieldReading& reading, const StackFit& fit);
    void note_rest(Moment moment, const StackFit& fit);
    ShownCounters shown() const;

    // A piece that locked partly above the top, with the next one drawn over it, can look like one whole piece.
    bool is_overdrawn(const StackFit& fit) const;
};

// Keeps the placements that the evidence bears out, and sorts them into games.
std::vector<GameRecord> games_of(std::span<const PieceTrack> tracks);

}  // namespace longbar
