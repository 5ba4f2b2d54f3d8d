#pragma once

#include <memory>
#include <optional>
#include <string>

#include "vision/held_frame.hpp"

namespace longbar {

// The pictures of a video or a still, in order. Only the file itself is ever opened: a playlist's entries are not.
class VideoDecoder {
public:
    // "-" is standard input. `threads` of 0 is all cores.
    static Result<std::unique_ptr<VideoDecoder>> open(const std::string& path, int threads);

    virtual ~VideoDecoder() = default;

    // Frames before this time are passed over, by seeking where the file allows. Call it before the first frame.
    virtual void start_at(double seconds) = 0;

    // Nothing at the end. Damaged parts are skipped.
    virtual std::optional<HeldFrame> next() = 0;

    virtual std::optional<double> length_seconds() const = 0;

    // For a file that gave no picture: the error, if its size may be why. Not every file states a size up front.
    virtual Status check_picture_size() const = 0;

    // What was wrong with the file so far, or nothing.
    virtual std::optional<VideoDamage> damage() const = 0;
};

}  // namespace longbar
