#pragma once

#include <array>
#include <optional>
#include <vector>

#include "vision/geometry/flat_frame.hpp"

namespace longbar {

// Follows a field through the drift of a camera, by how its walls look from the inside out.
class WallTracker {
public:
    WallTracker() = default;
    WallTracker(const FlatFrame& screen, Rect field);

    bool has_walls() const { return stations_.size() >= kFewestStations; }

    struct Drift {
        Warp move;        // within the picture
        float cells = 0;  // the farthest that a corner went
    };

    // Since the last drift that was taken. Nothing if the walls are not to be seen near there.
    std::optional<Drift> measure(const Frame& frame) const;
    void take(const Drift& drift) { warp_ = drift.move.after(warp_); }

private:
    static constexpr std::size_t kFewestStations = 12;
    static constexpr int kDepth = 11;  // samples, an eighth of a cell apart

    struct Station {
        Point at;
        Point outward;                      // by one cell
        std::array<float, kDepth> profile;  // with a mean of 0 and a length of 1
    };

    // In cells.
    static std::optional<float> move_of(const FlatFrame& screen, const Station& station);

    Rect field_;
    Warp warp_;
    std::vector<Station> stations_;
};

}  // namespace longbar
