#pragma once

#include <array>
#include <span>
#include <vector>

#include "tracking/field_reading.hpp"
#include "vision/cells/cells.hpp"
#include "vision/fields/wall_tracker.hpp"
#include "vision/layout.hpp"

namespace longbar {

struct TimedFrame {
    Frame frame;
    Moment moment;
};

// Reads one field and its panels through a video, and keeps its grid on the blocks while the camera drifts.
class FieldWatcher {
public:
    FieldWatcher(FieldLayout layout, const Frame& frame);

    // Goes back from the last of these frames to the first.
    void rewind(std::span<const TimedFrame> frames);

    std::vector<FieldReading> read(std::span<const TimedFrame> frames);

    const FieldLayout& layout() const { return layout_; }

    // Takes a layout that differs in nothing else.
    void take_panels(const FieldLayout& layout);

    // The layout without the panels that were not to be read in their last second or two.
    FieldLayout legible_layout() const;

    // These are of the last frame read.
    const FieldCells& cells() const { return cells_; }
    bool is_well_aimed() const;
    bool has_lost_its_walls() const { return !walls_in_sight_; }

    // Also during the flash of a tetris, which hides the blocks for a moment.
    bool is_in_play() const;

    // In play or not: its walls show, or it was in play a moment ago.
    bool is_on_screen(double seconds) const;

private:
    // Bounds on the change of luma that counts.
    struct Notable {
        float least;
        float most;
    };

    // A panel is read again only when it looks different.
    struct Panel {
        bool has_changed(const FlatFrame& screen, Rect area, int columns, Notable bounds, double seconds);

        std::vector<float> look;
        double read_at = 0;
        double legible_at = 0;
        std::optional<int> value;
    };

    void follow_walls(const TimedFrame& timed);
    FieldReading read_cells(const FlatFrame& screen);
    void read_panels(const FlatFrame& screen, FieldReading& reading);

    FieldLayout layout_;
    WallTracker walls_;
    bool drifting_ = false;
    bool suspect_ = false;  // the last check of the walls found them moved
    bool walls_in_sight_ = true;
    CellReader reader_;
    FieldCells cells_;
    std::shared_ptr<const CellSights> sights_;
    Panel next_;
    std::array<std::array<Panel, kReadingsPerCounter>, kCounters.size()> counters_;
    double walls_seen_at_ = -1;
    double panels_read_at_ = -1;
    double nudged_at_ = -1;
    double playing_seconds_ = 0;
    double played_at_ = -1;
    double now_ = 0;
};

}  // namespace longbar
