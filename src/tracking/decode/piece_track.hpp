#pragma once

#include <optional>
#include <vector>

#include "tracking/decode/stack_fit.hpp"

namespace longbar {

inline constexpr double kNtscFrame = 1 / kNtscTiming.frames_per_second;
inline constexpr int kWipeFrames = 18;
inline constexpr double kSureRestSeconds = 8 * kNtscFrame;  // less than any entry delay

// From a lock that clears nothing to the next spawn.
constexpr int entry_delay_frames(Placement placement) { return 10 + 2 * std::min((kRows + 1 - placement.y) / 4, 4); }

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

class CounterVotes {
public:
    void add(const ShownCounters& counters);
    ShownCounters winners() const;

private:
    std::array<std::array<Majority<int>, kReadingsPerCounter>, 3> votes_;
};

struct Rest {
    Placement placement;
    Moment since;
    Moment until;
};

// The cells that were taken for the falling piece, from this time on.
struct MovingCells {
    Board cells;
    double seconds = 0;
};

// The time that one stack spent on the screen, and what was seen meanwhile.
struct PieceTrack {
    Board stack;
    std::optional<Placement> arrival;  // what made it from the stack before; none where the game was picked up anew
    bool ambiguous = false;            // another placement would have done as well
    Board unseen;                      // cells that were placed or guessed under a cover, and have not shown since

    bool seen = false;            // with at most one wrong cell
    bool seen_exactly = false;    // with none, and with little of it covered
    bool seen_in_flight = false;  // the same, under a piece that touched nothing
    bool was_covered = false;     // much of it, at some time
    bool masked = false;          // it was only seen by supposing a cover
    bool wipe_seen = false;
    bool flight_seen = false;
    bool lost_sight = false;   // of the piece, since it was last seen
    bool interrupted = false;  // for so long that the times of its flight mean nothing
    bool skipped = false;      // a whole piece may have come and gone
    bool lost_piece = false;   // one has, and the stack has not been seen exactly since

    std::optional<Moment> spawn;  // the first sight of its piece
    int spawn_row = 0;
    int lowest_row = 0;
    Moment last_seen;
    std::vector<MovingCells> flight;
    Board covered;             // when the piece was first seen
    std::optional<Rest> rest;  // where the piece lay when it was last seen
    Board parked;              // the last cells seen lying at the top, too few for a piece
    double parked_since = 0;
    double parked_until = 0;

    Majority<bool> specks;  // faint cells lie among its rows, which are no blocks of it

    // Counters and the preview change after the lock, so what was read while the piece fell is kept apart.
    Majority<Piece> piece;
    Majority<Piece> next;
    CounterVotes while_falling;
    CounterVotes otherwise;
    int panel_reads = 0;

    void note(const FieldReading& reading, const StackFit& fit);
    ShownCounters shown() const { return (spawn ? while_falling : otherwise).winners(); }
    bool witnessed(Placement placement) const { return rest && rest->placement == placement; }

    // A piece that locked partly above the top, with the next one drawn over it, can look like one whole piece.
    bool is_overdrawn(const StackFit& fit) const;

private:
    void note_stack(const FieldReading& reading, const StackFit& fit);
    void note_flight(const FieldReading& reading, const StackFit& fit);
    void note_rest(Moment moment, const StackFit& fit);
};

}  // namespace longbar
