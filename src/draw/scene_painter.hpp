#pragma once

#include <array>
#include <string>
#include <vector>

#include "draw/picture.hpp"
#include "draw/scene.hpp"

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

namespace palette {
inline constexpr Rgb kSky{38, 46, 82};   // the backdrop, from its top
inline constexpr Rgb kDusk{20, 22, 44};  // to its bottom
inline constexpr Rgb kWell{6, 7, 12};
inline constexpr Rgb kRim{118, 134, 178};
inline constexpr Rgb kLabel{140, 156, 198};
inline constexpr Rgb kWhite{255, 255, 255};
inline constexpr Rgb kAccent{86, 204, 242};
}  // namespace palette

// What fits left of the field.
inline constexpr float kNoteSize = 5;
inline constexpr std::size_t kNoteLetters = 14;

// Draws scenes with Longbar's own graphics. It keeps what it has drawn, so a run of frames is cheap.
class ScenePainter {
public:
    // Pictures are 256 by 240 times `scale`. `notes` stand left of the field, a line each.
    explicit ScenePainter(int scale = 3, const std::vector<std::string>& notes = {});

    // An empty panel like the counters', for the caller to write in.
    void add_panel(Rect panel);

    // The picture is good until the next call.
    const Picture& paint(const Scene& scene);

private:
    void paint_preview(std::optional<Piece> next);
    void paint_counters(const Scene& scene);

    int scale_;
    Picture picture_;
    std::array<Picture, 4> tiles_;  // by block kind, in the colours of the level shown
    std::optional<Scene> shown_;
};

}  // namespace longbar
