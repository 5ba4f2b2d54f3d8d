#pragma once

#include <optional>

#include "media/outline.hpp"
#include "vision/held_frame.hpp"

namespace longbar {

// Whether pictures that end at `reached` seconds stop well short of a file's stated length.
bool stops_short(double reached, double length);

// The times of a file's pictures, and where they went wrong. Times count from the first picture, and never run back.
class Timeline {
public:
    // `frame_seconds` stands in for stamps that are missing.
    explicit Timeline(Container container, double frame_seconds = 1 / 30.0)
        : clock_may_jump_(container == Container::TransportStream),
          frame_seconds_(frame_seconds),
          step_(frame_seconds) {}

    // For a reading that starts part way: the stamp that stands for 0 s. Frames are then counted on from the time.
    void count_from(double stamp) { origin_ = stamp; }

    // Takes each picture's stamp, in seconds on the file's own clock and in the order of showing.
    Moment add(std::optional<double> stamp);

    bool is_empty() const { return !last_; }

    // Something after the latest picture could not be decoded.
    void note_damage() { damaged_at_ = damaged_at_.value_or(seconds()); }

    // `at_end` is false for a reading that was stopped early.
    std::optional<VideoDamage> damage(const FileOutline& file, bool at_end) const;

private:
    double seconds() const { return last_ ? last_->seconds : 0; }
    bool is_break(double step) const;

    bool clock_may_jump_;
    double frame_seconds_;
    double step_;  // between the latest pictures
    std::optional<double> origin_;
    std::optional<Moment> last_;
    std::optional<double> damaged_at_;
};

}  // namespace longbar
