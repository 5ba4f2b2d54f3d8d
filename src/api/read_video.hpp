#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tracking/players/match_follower.hpp"
#include "vision/held_frame.hpp"
#include "vision/video_reader.hpp"

namespace longbar::api {

struct ReadVideoRequest {
    std::string path;                 // only to name it, in the games and in messages
    std::vector<FieldLayout> layout;  // empty to find the fields
    double batch_seconds = 0.5;       // frames are read this long at a time; less for a live picture
};

// The games in a run of pictures, from a file or a live capture. It holds one batch of frames at a time.
class GameReader {
public:
    explicit GameReader(ReadVideoRequest request);

    // Frames come in order of time, and `moment.frame` rises. True if this one completed a batch, which was then read.
    bool add(HeldFrame frame);

    // Those in which a game was to be seen at the end of the last batch.
    std::vector<FieldLayout> fields() const { return video_.fields_in_play(); }

    // For showing progress: it may fall, and differ a little from the result.
    std::int64_t placements() const { return match_.placements(); }

    bool saw_cut_off_field() const { return saw_cut_off_field_; }

    // For a live picture, after any batch. Games that end are handed over here, and are then left out of finish().
    GameNews take_news();

    // Reads the frames in hand, and ends. A video without a placement is an error that says why.
    Result<GamesRead> finish(std::optional<VideoDamage> damage = {});

private:
    void read_batch();

    ReadVideoRequest request_;
    VideoReader video_;
    MatchFollower match_;
    std::vector<HeldFrame> batch_;
    bool saw_field_ = false;
    bool saw_cut_off_field_ = false;
    bool gave_news_ = false;
};

// "NAME: no Tetris field was found in it", and what to do about it.
tl::unexpected<Error> no_field_in(const std::string& path, std::string_view also = {});

}  // namespace longbar::api
