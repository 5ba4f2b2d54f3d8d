#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "draw/scene_painter.hpp"

namespace longbar {

// The window's picture: a scene, with a panel of notes and the keys beside it.
class WindowPainter {
public:
    WindowPainter(int scale, RuleSet set);

    // Up to seven notes. A banner lies across the field. The picture is good until the next call.
    const Picture& paint(const Scene& scene, const std::vector<std::string>& notes, std::string_view banner);

private:
    void paint_notes();
    void paint_banner(std::string_view text);

    float unit_;  // pixels for each of the original screen's
    ScenePainter scene_painter_;
    std::vector<std::string> notes_;
    Picture lettered_notes_;  // kept, since lettering is slow
    Picture picture_;
};

}  // namespace longbar
