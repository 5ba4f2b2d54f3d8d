#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "vision/geometry/thumbnail.hpp"
#include "vision/networks.hpp"

// Light lettering on a dark ground.
namespace longbar {

struct Glyph {
    float chance_of(char glyph) const { return chances[kGlyphs.find(glyph)]; }
    char likeliest() const;

    float x = 0;   // of its middle
    int room = 0;  // how many walls the line has crossed before it
    std::array<float, kGlyphs.size()> chances{};
};

// Glyphs with no space between them, or groups of digits with their commas or narrow spaces taken out.
struct Word {
    bool is_number() const;
    bool is_legible() const;
    void drop_left_of(float left);

    // As it looks most like; for a number, with digits in place of the letters that resemble them.
    std::string text() const;

    Rect rect;  // as high as a capital, and a whole pitch wide for each glyph
    std::vector<Glyph> glyphs;
    bool grouped = false;
    bool marked = false;  // by a plus, a decimal point or a percent sign, which no counter has
    bool dashed = false;  // a minus, or just a dash as in LINES-080
};

// Where a line of text runs.
struct TextLine {
    Rect band;          // as high as a capital
    float stretch = 1;  // how much wider than usual the letters are
};

// Moves the band's top and bottom onto the lettering, from up to a third of its height away.
TextLine fitted_to_ink(const FlatFrame& screen, TextLine line);

std::vector<Word> read_words(const FlatFrame& screen, TextLine line);

// All the lettering in a thumbnail of the screen's luma, up to a height.
std::vector<Word> find_words(const FlatFrame& screen, const Thumbnail& luma, float stretch, float tallest);

}  // namespace longbar
