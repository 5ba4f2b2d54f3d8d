#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "net/cnn_encoding.hpp"

namespace longbar {

// The size of a layer's input or output. Values lie column by column, as in a Board, with a pixel's channels together.
struct Extent {
    int rows = 1;
    int columns = 1;
    int channels = 1;

    int pixels() const { return rows * columns; }
    int size() const { return pixels() * channels; }
    bool operator==(const Extent&) const = default;
};

enum class LayerKind : std::uint8_t {
    Conv,
    Pool,  // the largest of each 2x2 pixels
    Dense,
    Context,  // x * (1 + gain) + shift + place: a dense layer over all of x gives each channel a gain and a shift
};

// Where some of a network's parameters lie among all of them.
struct Slice {
    std::size_t start = 0;
    std::size_t size = 0;
};

struct Layer {
    LayerKind kind = LayerKind::Dense;
    std::string name;  // "conv2", as in the model file
    Extent in;
    Extent out;
    bool relu = false;

    // Every layer but Pool multiplies a window of its input by a matrix: a row for each value of the window, in the
    // order of Extent, and a column for each filter. The window of Dense and Context is the whole input.
    Extent window;
    int filters = 0;
    int pad_rows = 0;
    int pad_columns = 0;

    Slice weight;
    Slice bias;
    Slice place;  // Context only: one value for each of the output's

    bool operator==(const Layer& other) const {
        return name == other.name && in == other.in && out == other.out && window == other.window;
    }
};

// A sequential network from the 20x20 picture to the 44 actions.
struct Architecture {
    CnnInput input = CnnInput::Article;
    std::string text;  // the layers, spelt out in full
    std::vector<Layer> layers;
    std::size_t parameters = 0;

    // The last layer has 44 channels, or 4 channels over 11 columns. Either way, actions count channel by channel.
    int output_index(int action) const {
        const Extent& out = layers.back().out;
        return action % out.pixels() * out.channels + action / out.pixels();
    }
};

// Names for lists of layers. The first is the default.
struct NamedLayers {
    std::string_view name;
    std::string_view layers;
};
inline constexpr std::array<NamedLayers, 2> kNamedLayers{{
    {"columns", "conv32:20x2,conv32:1x2,context,conv64:1x4,conv64:1x3,conv48:1x3,context,conv64:1x1,conv4:1x1"},
    {"reference", "conv32,conv32,pool,conv64,conv64,pool,dense256,dense44"},
}};

// A name from kNamedLayers, or layers split by commas:
//   convN      N filters of 3x3, padded to keep the size
//   convN:RxC  N filters of R rows and C columns, unpadded; convN:RxCp is padded, for odd R and C
//   pool, denseN, context
// A dense44 is added unless the last layer has 44 outputs. ReLU follows each layer with weights but the last; that of
// a layer before a context waits until after it.
Result<Architecture> parse_architecture(std::string_view layers, CnnInput input);

}  // namespace longbar
