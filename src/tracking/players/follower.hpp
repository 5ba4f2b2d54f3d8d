#pragma once

#include <deque>
#include <string>
#include <vector>

#include "tracking/decode/look.hpp"
#include "tracking/games/game_sorter.hpp"

namespace longbar {

// What came of one player's field. The games are numbered from 1, and the player is left for the caller to fill in.
struct Followed {
    std::vector<GameRecord> games;
    std::vector<UnreadPart> unread;
    std::vector<TimeSpan> replays;
    bool mirrored = false;
};

// Adds a player's games and unread parts, and warns of a mirror and of replays.
void add_player(GamesRead& games, int player, Followed followed);

// Follows one player's field through a run of frames, from a video or an .ngf file.
// Its frames are weighed and decoded; what is sure of that makes stretches; and those are sorted into games.
class Follower {
public:
    Follower() = default;
    explicit Follower(const Prices& prices) : prices_(prices) {}

    // A reading that is no later than the last is ignored.
    void see(const FieldReading& reading);

    // The field has moved, so what was learnt of its look no longer holds.
    void forget_look() { look_ = {}; }

    void forget_since(double since_seconds);

    // A field whose rows are not all in sight. What has been read since that time is dropped.
    void see_cropped(std::span<const FieldReading> readings, double since_seconds);

    void note_unwatched(TimeSpan time) { signs_.note_unwatched(time); }

    // An estimate, for showing progress.
    std::int64_t placements() const;

    // The best resemblance of the picture to a stack that this player has had lately.
    double familiarity(const FieldReading& reading) const;

    // Whether the picture is of the very stack that the last placement left.
    bool goes_on_in(const FieldReading& reading) const;

    // The counters when the game was last followed, and the time.
    std::pair<ShownCounters, double> last_counters() const;

    // The games that are open, as far as they are proven; nothing if that is no further than at the last call.
    std::vector<GameRecord> take_progress();
    std::vector<GameRecord> take_ended();

    // The games that have not been taken as ended.
    Followed finish();

private:
    void pass_on(const DecodedTrack& decoded);
    bool has_topped_out(double seconds);
    void flush();
    void collect();
    const PieceTrack* last_followed() const;

    Prices prices_;
    Look look_;
    Decoder decoder_{prices_};
    StretchBuilder builder_;
    GameSorter sorter_;
    SignsOfPlay signs_;

    std::vector<GameRecord> ended_;
    std::vector<ReadSpan> read_;
    bool mirrored_ = false;

    std::deque<Board> recent_stacks_;
    std::shared_ptr<const PieceTrack> last_settled_;  // that a placement led to
    std::int64_t settled_placements_ = 0;
    std::optional<Moment> last_moment_;
    std::optional<double> blocked_since_;  // the last move of a piece, if the stack has reached the top
    double frame_steps_ = 0;               // in seconds, summed
    std::int64_t steps_ = 0;
    std::pair<std::int64_t, int> progress_taken_;
};

}  // namespace longbar
