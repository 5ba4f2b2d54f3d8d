#pragma once

#include <optional>
#include <vector>

#include "core/timing.hpp"
#include "tracking/decode/evidence.hpp"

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

// How often the preview has shown the piece that came. It may be a wallpaper's, or another player's.
struct PreviewRecord {
    int right = 0;
    int wrong = 0;

    bool is_trusted() const { return 4 * wrong <= right; }
};

struct Rest {
    Placement placement;
    Moment since;
    double seconds_to_lock = 0;  // as long as it took to fall a row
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
    Board unsure;                      // cells that were placed or guessed out of sight, and have not shown since
    float least_errors = kCells;       // of the stack, in the frames in which no cell was unsure

    bool wipe_seen = false;
    bool flight_seen = false;
    bool lost_sight = false;   // of the piece, since it was last seen
    bool interrupted = false;  // for so long that the times of its flight mean nothing
    bool skipped = false;      // a whole piece may have come and gone

    std::optional<Moment> spawn;  // the first sight of its piece
    int spawn_row = 0;
    int lowest_row = 0;
    Moment last_seen;
    std::vector<MovingCells> flight;
    Board hidden;              // when the piece was first seen
    std::optional<Rest> rest;  // where the piece lay when it was last seen

    // Counters and the preview change after the lock, so what was read while the piece fell is kept apart.
    Majority<Piece> piece;
    Majority<Piece> next;
    CounterVotes while_falling;
    CounterVotes otherwise;
    int panel_reads = 0;
    PreviewRecord previews;  // since the game was picked up

    // `mask` is supposed to be covered.
    void note(const Evidence& seen, const FrameFit& fit, const Board& mask);

    ShownCounters shown() const { return (spawn ? while_falling : otherwise).winners(); }
    bool witnessed(Placement placement) const { return rest && rest->placement == placement; }
    bool is_overdue() const { return rest && last_seen.seconds - rest->since.seconds > rest->seconds_to_lock; }

    // The moving cells are far above where the piece has been, so they are another's.
    bool is_another_piece(const FrameFit& fit) const;

private:
    void note_flight(const Evidence& seen, const FrameFit& fit);
    void note_rest(const Evidence& seen, const FrameFit& fit);
};

}  // namespace longbar
