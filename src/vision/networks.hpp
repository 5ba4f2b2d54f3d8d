#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "net/perceptron.hpp"
#include "tracking/field_reading.hpp"
#include "vision/geometry/flat_frame.hpp"

// What the two networks are shown, and what they answer. src/train/vision trains them.
namespace longbar {

const Perceptron& cell_network();
const Perceptron& glyph_network();

// The files in weights/, which the build compiles in.
std::string_view cells_file();
std::string_view glyphs_file();

// The cell network sees one cell and a quarter of each neighbour. It gives a score for each kind, and then the cosine
// and sine of how far a block is off, across and down, where a whole cell is a full turn.
enum class CellKind : std::uint8_t { Empty, Block, Junk, Curtain };
inline constexpr int kCellKinds = 4;
inline constexpr int kCellInputs = 12 * 12 + 6 * 6 + 5;
inline constexpr int kCellOutputs = 32;

// A block covers the top left seven eighths of its tile.
inline constexpr float kBlockMiddle = 7 / 16.0F;

struct CellShades {
    float contrast = 0;  // within the cell itself and the lines round it
    CellLook look{};
};

CellShades cell_inputs(const FlatFrame& screen, Rect tile, std::span<float> inputs);

// The glyph network sees a window that slides along a line of text, and says which glyph is in its middle.
// A space is none, `0` is also the letter O, `,` is also a full stop, and `?` is any other mark.
inline constexpr std::string_view kGlyphs = " 0123456789ABCDEFGHIJKLMNPQRSTUVWXYZ,-+%:?";
inline constexpr int kTextRows = 10;  // samples over the height of a capital
inline constexpr int kWindowRows = kTextRows + 4;
inline constexpr int kWindowColumns = 20;
inline constexpr int kGlyphInputs = kWindowRows * kWindowColumns + 1;
inline constexpr int kGlyphOutputs = 64;

// The window that begins at `strip`, whose rows are `stride` apart. Returns false if its middle is blank.
bool glyph_inputs(const float* strip, int stride, std::span<float> inputs);

}  // namespace longbar
