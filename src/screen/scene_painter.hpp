#pragma once

#include <array>
#include <string>
#include <vector>

#include "screen/picture.hpp"
#include "screen/scene.hpp"

namespace longbar {

// Where things are on a screen of 256 by 240: the same places as in the original game, so readers of one read both.
namespace place {
inline constexpr int kWidth = 256;
inline constexpr int kHeight = 240;
inline constexpr int kTile = 8;
inline constexpr Rect kField{96, 48, 80, 160};
inline constexpr Rect kNext{192, 112, 32, 32};
inline constexpr Rect kLines{152, 24, 24, 8};
inline constexpr Rect kScore{192, 64, 48, 8};
inline constexpr Rect kLevel{208, 168, 16, 8};
}  // namespace place

// Draws scenes with Longbar's own graphics. It keeps what it has drawn, so a run of frames is cheap.
class ScenePainter {
public:
    // Pictures are 256 by 240 times `scale`. `notes` stand left of the field, in lines of up to 14 letters.
    explicit ScenePainter(int scale = 3, const std::vector<std::string>& notes = {});

    // The picture is good until the next call.
    const Picture& paint(const Scene& scene);

    int width() const { return place::kWidth * scale_; }
    int height() const { return place::kHeight * scale_; }

private:
    void paint_preview(std::optional<Piece> next);
    void paint_counters(const Scene& scene);

    int scale_;
    Picture picture_;
    std::array<Picture, 4> tiles_;  // by block kind, in the colours of the level shown
    std::optional<Scene> shown_;
};

}  // namespace longbar
