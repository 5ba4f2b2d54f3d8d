#pragma once

#include <memory>
#include <string>

#include "core/result.hpp"
#include "draw/picture.hpp"

namespace longbar {

// For use before long work: the extension is right (.mp4, .mkv or .mov; .png), and the file can be written.
// An empty path passes.
Status check_video_output(const std::string& path);
Status check_picture_output(const std::string& path);

Status write_png(const std::string& path, const Picture& picture);

// Writes pictures as H.264, or as MPEG-4 where FFmpeg lacks it. The file appears when finish() succeeds.
class VideoWriter {
public:
    // The first picture sets the size, rounded up to even numbers. Later ones are scaled to it.
    static Result<std::unique_ptr<VideoWriter>> open(const std::string& path, double frames_per_second,
                                                     int threads = 0);

    virtual ~VideoWriter() = default;

    // After a failure further pictures are dropped, and finish() gives the cause.
    virtual void add(const Picture& picture) = 0;
    virtual Status finish() = 0;
};

}  // namespace longbar
