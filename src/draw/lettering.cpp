#include "draw/lettering.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace longbar {

namespace {

constexpr std::array<Strokes, 10> kDigits{
    "30507183857758381705031130", "224048 1878", "0211306081837415070888",
    "01206081836434648587682807", "6860050686",  "800003638487682807",
    "7030110307286887856404",     "0080814538",  "24030120608183642405072868878564",
    "8424030120608185775818",
};

constexpr std::array<Strokes, 26> kCapitals{
    "080330508388 0585",
    "046485876808006081826404",
    "8160200206286887",
    "00508385580800",
    "80000888 0464",
    "800008 0464",
    "816020020628888454",
    "0008 8088 0484",
    "1070 4048 1878",
    "8086682806",
    "0008 803404 3488",
    "000888",
    "0800458088",
    "08008880",
    "206082866828060220",
    "08006081846505",
    "206082866828060220 5588",
    "08006081836404 4488",
    "816020010324648587682807",
    "0080 4048",
    "000628688680",
    "004880",
    "0018437880",
    "0088 8008",
    "004480 4448",
    "00800888",
};

}  // namespace

Strokes strokes_of(char letter) {
    if (letter >= '0' && letter <= '9') return kDigits[letter - '0'];
    if (letter >= 'A' && letter <= 'Z') return kCapitals[letter - 'A'];
    if (letter >= 'a' && letter <= 'z') return kCapitals[letter - 'a'];
    switch (letter) {
        case '.': return "4848";
        case ',': return "4729";
        case ':': return "4242 4747";
        case '-': return "2464";
        case '+': return "1474 4246";
        case '<': return "601468";
        case '>': return "207428";
        case '_': return "0888";
        case '/': return "7018";
        case '%': return "8008 1111 7777";
        case '?': return "012060818345 4848";
        default: return "";
    }
}

float distance_to(Strokes strokes, Rect box, float x, float y) {
    const auto across = [&](std::size_t at) { return box.x + box.width * static_cast<float>(strokes[at] - '0') / 8; };
    const auto down = [&](std::size_t at) {
        return box.y + box.height * static_cast<float>(strokes[at + 1] - '0') / 8;
    };
    float nearest = 1e12F;
    for (std::size_t at = 0; at + 3 < strokes.size(); at += 2) {
        if (strokes[at + 2] == ' ') {
            ++at;
            continue;
        }
        const float run = across(at + 2) - across(at);
        const float rise = down(at + 2) - down(at);
        const float dx = x - across(at);
        const float dy = y - down(at);
        const float along = std::clamp((dx * run + dy * rise) / std::max(run * run + rise * rise, 1e-6F), 0.0F, 1.0F);
        nearest =
            std::min(nearest, (dx - along * run) * (dx - along * run) + (dy - along * rise) * (dy - along * rise));
    }
    return std::sqrt(nearest);
}

void draw_text(Picture& picture, std::string_view text, float x, float y, float size, Rgb colour) {
    const float pen_radius = 0.078F * size;
    for (const char letter : text) {
        const Rect box{x + 0.12F * size, y + pen_radius, 0.635F * size, 0.875F * size - 2 * pen_radius};
        for (int row = static_cast<int>(y); row < y + size; ++row) {
            for (int column = static_cast<int>(x); column < x + size; ++column) {
                const float distance = distance_to(strokes_of(letter), box, column + 0.5F, row + 0.5F);
                picture.blend(column, row, colour, pen_radius + 0.5F - distance);
            }
        }
        x += size;
    }
}

}  // namespace longbar
