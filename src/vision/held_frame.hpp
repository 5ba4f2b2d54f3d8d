#pragma once

#include <memory>
#include <optional>

#include "core/result.hpp"
#include "vision/field_watcher.hpp"

// What a decoder or a live capture hands to the reader.
namespace longbar {

inline constexpr int kMaxPictureSide = 8192;
inline constexpr int kMaxPicturePixels = 4096 * 4096;
inline constexpr int kMinPictureSide = 16;

Status check_picture_size(int width, int height);

// The pixels stay for as long as `owner` does.
struct HeldFrame {
    TimedFrame timed;
    std::shared_ptr<const void> owner;
    std::size_t bytes = 0;
};

// Where a file's pictures went wrong.
struct VideoDamage {
    double seconds = 0;
    std::optional<double> length;  // what the file claims, if it ends early
    bool cut_off = false;
};

}  // namespace longbar
