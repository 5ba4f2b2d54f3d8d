#pragma once

#include <span>
#include <vector>

#include "records/game_record.hpp"
#include "tracking/field_reading.hpp"

namespace longbar {

struct TimeSpan {
    double from = 0;
    double to = 0;
};

// From the spawn of the first piece of a stretch to the lock of its last.
struct ReadSpan {
    TimeSpan time;
    bool after_gap = false;  // within a game
    bool from_empty = false;
};

// Notes when a field showed a game in play, by signs that need no stack to be understood.
class SignsOfPlay {
public:
    // `masked` where the decoder supposes a cover that the picture does not show as one.
    void see(const FieldReading& reading, bool masked = false);
    void note_cropped(TimeSpan time);

    // The field may have been on screen for that long before it was found.
    void note_unwatched(TimeSpan time) { unwatched_ = time; }

    // The gaps within games, and the play outside them. Their player is left for the caller to fill in.
    std::vector<UnreadPart> unread(std::span<const ReadSpan> read, std::span<const TimeSpan> replays) const;

private:
    void see_cells(const FieldReading& reading);
    void see_preview(const FieldReading& reading);
    std::optional<double> on_screen_before(const ReadSpan& first, std::span<const TimeSpan> replays) const;
    const char* reason_for(TimeSpan time, bool play_showed, std::span<const TimeSpan> replays) const;

    // A piece that was seen to fall, or a change of the preview.
    struct Sign {
        TimeSpan time;
        bool fall = false;
        bool first_piece = false;  // it fell in an empty field
    };
    std::vector<Sign> signs_;
    std::vector<TimeSpan> covered_;
    std::vector<TimeSpan> cropped_;
    std::vector<TimeSpan> stirring_;  // some cells changed
    TimeSpan unwatched_;

    FieldReading last_;
    double junk_ = 0;  // the covered cells, as far as they came no faster than pieces do
    bool under_cover_ = false;
    TimeSpan fall_;
    int fall_row_ = 0;
    unsigned fall_columns_ = 0;
    int fall_steps_ = 0;

    std::optional<Piece> preview_;
    std::optional<Piece> coming_preview_;
    double coming_since_ = 0;
};

}  // namespace longbar
