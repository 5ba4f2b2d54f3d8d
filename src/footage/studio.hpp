#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draw/scene.hpp"
#include "footage/art.hpp"
#include "footage/script.hpp"
#include "vision/geometry/warp.hpp"

namespace longbar {

// What one player's console puts out.
struct Display {
    enum class Mode : std::uint8_t { Game, Pause, Menu, Banner };

    Scene scene;
    Mode mode = Mode::Game;
    int curtain_rows = 0;

    bool operator==(const Display&) const = default;
};

// The fields and panels of some players, in artwork that the script's seed decides.
class Studio {
public:
    Studio(const Script& script, int players);

    // A display for each player. The picture is good until the next call.
    const Picture& paint(std::span<const Display> displays);

    Rect bounds() const { return {0, 0, 1.0F * backdrop_.width, 1.0F * backdrop_.height}; }
    float tile() const { return tile_; }
    Rect field(int player) const { return booths_[player].field; }

private:
    // A line of text that is `room.height` high.
    struct Sign {
        Rect room;
        float align = 0;  // 0 is to the left, 1 to the right
    };

    // One player's part of the studio.
    struct Booth {
        Rect field;
        Rect next;  // four cells by two
        Sign score, lines, level, lead, pace, statistic;
        std::optional<Display> shown;
    };

    Rect tiles(Point origin, Rect part) const;
    void frame(Rect inside);
    Sign panel(Rect inside, std::string_view label, float size);
    Booth original_booth(Random& random);
    Booth broadcast_booth(Point origin, Random random);
    void paint_wallpaper(Random& random);

    void restore(Rect area);
    void write(Sign sign, std::string_view text, Rgb colour = {255, 255, 255});
    void paint_booth(Booth& booth, const Display& display);
    void paint_panels(const Booth& booth, const Scene& scene, const Palette& palette);
    void paint_interruption(const Booth& booth, Display::Mode mode);
    Palette palette_at(int level) const;

    Script script_;
    float tile_;
    Font font_;
    BlockStyle style_;
    Rgb wall_;
    float margin_ = 0;  // between a field and its walls
    Picture backdrop_;
    Picture picture_;
    std::vector<Booth> booths_;
};

}  // namespace longbar
