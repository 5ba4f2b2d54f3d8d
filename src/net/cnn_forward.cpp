#include "net/cnn_forward.hpp"

#include <algorithm>
#include <memory>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "net/cnn_forward.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#ifndef LONGBAR_CNN_FORWARD_ONCE
#define LONGBAR_CNN_FORWARD_ONCE
namespace longbar {
namespace {

constexpr int kFilterGroup = 32;  // two of the widest vectors

// A layer's matrix, applied to `in`, which is padded already.
struct Product {
    const Layer& layer;
    const float* weights;
    const float* bias;
    const float* in;
    float* out;
    bool relu;
    std::span<const int> pixels;  // Conv only: those to compute; each of the others repeats the one above it
};

}  // namespace
}  // namespace longbar
#endif

HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kFilterGroup / 2>;
using Vector = hn::Vec<Floats>;

const float* weights_from(const Product& product, int filter) {
    const std::size_t group_size = static_cast<std::size_t>(product.layer.window.size()) * kFilterGroup;
    return product.weights + filter / kFilterGroup * group_size + filter % kFilterGroup;
}

// A store past a pixel's last filter would spoil the next pixel, so the last vectors go by way of the stack.
HWY_INLINE void store_pair(const Product& product, int pixel, int filter, Vector low, Vector high) {
    const Floats d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const int left = product.layer.filters - filter;
    float* out = product.out + pixel * product.layer.filters + filter;
    float spare[kFilterGroup];
    float* whole = left >= 2 * lanes ? out : spare;
    hn::StoreU(product.relu ? hn::ZeroIfNegative(low) : low, d, whole);
    hn::StoreU(product.relu ? hn::ZeroIfNegative(high) : high, d, whole + lanes);
    if (whole == spare) std::copy_n(spare, left, out);
}

// Six pixels by two vectors of filters: twelve sums hide the latency of a multiply-add, and fit 16 registers. They are
// named one by one because Arm's scalable vectors cannot stand in an array.
void convolve(const Product& product) {
    constexpr int kTile = 6;
    const Floats d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const Layer& layer = product.layer;
    const int column_size = (layer.in.rows + 2 * layer.pad_rows) * layer.in.channels;
    const int run = layer.window.rows * layer.in.channels;  // a window's column lies in one piece
    for (int filter = 0; filter < layer.filters; filter += 2 * lanes) {
        for (std::size_t first = 0; first < product.pixels.size(); first += kTile) {
            std::array<int, kTile> pixels;
            std::array<const float*, kTile> in;
            for (int i = 0; i < kTile; ++i) {
                pixels[i] = product.pixels[std::min(first + i, product.pixels.size() - 1)];
                in[i] = product.in + pixels[i] / layer.out.rows * column_size +
                        pixels[i] % layer.out.rows * layer.in.channels;
            }
            Vector a0 = hn::LoadU(d, product.bias + filter), a1 = a0, a2 = a0, a3 = a0, a4 = a0, a5 = a0;
            Vector b0 = hn::LoadU(d, product.bias + filter + lanes), b1 = b0, b2 = b0, b3 = b0, b4 = b0, b5 = b0;
            const float* weights = weights_from(product, filter);
            for (std::ptrdiff_t column = 0; column < layer.window.columns; ++column) {
                for (std::ptrdiff_t k = column * column_size, end = k + run; k < end; ++k, weights += kFilterGroup) {
                    const Vector low = hn::LoadU(d, weights);
                    const Vector high = hn::LoadU(d, weights + lanes);
                    Vector x = hn::Set(d, in[0][k]);
                    a0 = hn::MulAdd(x, low, a0), b0 = hn::MulAdd(x, high, b0), x = hn::Set(d, in[1][k]);
                    a1 = hn::MulAdd(x, low, a1), b1 = hn::MulAdd(x, high, b1), x = hn::Set(d, in[2][k]);
                    a2 = hn::MulAdd(x, low, a2), b2 = hn::MulAdd(x, high, b2), x = hn::Set(d, in[3][k]);
                    a3 = hn::MulAdd(x, low, a3), b3 = hn::MulAdd(x, high, b3), x = hn::Set(d, in[4][k]);
                    a4 = hn::MulAdd(x, low, a4), b4 = hn::MulAdd(x, high, b4), x = hn::Set(d, in[5][k]);
                    a5 = hn::MulAdd(x, low, a5), b5 = hn::MulAdd(x, high, b5);
                }
            }
            store_pair(product, pixels[0], filter, a0, b0);
            store_pair(product, pixels[1], filter, a1, b1);
            store_pair(product, pixels[2], filter, a2, b2);
            store_pair(product, pixels[3], filter, a3, b3);
            store_pair(product, pixels[4], filter, a4, b4);
            store_pair(product, pixels[5], filter, a5, b5);
        }
    }
}

void repeat_pixels(const Product& product) {
    const int filters = product.layer.filters;
    auto computed = product.pixels.begin();
    for (int pixel = 0; pixel < product.layer.out.pixels(); ++pixel) {
        if (computed != product.pixels.end() && *computed == pixel) {
            ++computed;
        } else {
            std::copy_n(product.out + (pixel - 1) * filters, filters, product.out + pixel * filters);
        }
    }
}

// Each weight is used once, so the time goes in fetching them: those of the inputs that ReLU made zero are skipped.
void multiply(const Product& product) {
    const Floats d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    std::vector<int> live(product.layer.window.size());
    std::size_t count = 0;
    for (int k = 0; k < std::ssize(live); ++k) {
        live[count] = k;
        count += static_cast<std::size_t>(product.in[k] != 0);
    }
    for (int filter = 0; filter < product.layer.filters; filter += 2 * lanes) {
        Vector low = hn::LoadU(d, product.bias + filter);
        Vector high = hn::LoadU(d, product.bias + filter + lanes);
        const float* weights = weights_from(product, filter);
        for (const int k : std::span(live).first(count)) {
            const Vector x = hn::Set(d, product.in[k]);
            low = hn::MulAdd(x, hn::LoadU(d, weights + k * kFilterGroup), low);
            high = hn::MulAdd(x, hn::LoadU(d, weights + k * kFilterGroup + lanes), high);
        }
        store_pair(product, 0, filter, low, high);
    }
}

void pool(const Layer& layer, const float* in, float* out) {
    const Floats d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const int channels = layer.in.channels;
    for (int pixel = 0; pixel < layer.out.pixels(); ++pixel, out += channels) {
        const float* left = in + 2 * (pixel / layer.out.rows * layer.in.rows + pixel % layer.out.rows) * channels;
        const float* right = left + layer.in.rows * channels;
        int c = 0;
        for (; c + lanes <= channels; c += lanes) {
            hn::StoreU(hn::Max(hn::Max(hn::LoadU(d, left + c), hn::LoadU(d, left + channels + c)),
                               hn::Max(hn::LoadU(d, right + c), hn::LoadU(d, right + channels + c))),
                       d, out + c);
        }
        for (; c < channels; ++c) out[c] = std::max({left[c], left[channels + c], right[c], right[channels + c]});
    }
}

void apply_context(const Layer& layer, const float* gains_then_shifts, const float* place, const float* in,
                   float* out) {
    const Floats d;
    const int channels = layer.in.channels;
    for (int i = 0; i < layer.in.size(); i += static_cast<int>(hn::Lanes(d))) {
        const float* gain = gains_then_shifts + i % channels;
        const Vector x = hn::LoadU(d, in + i);
        const Vector shift = hn::Add(hn::LoadU(d, gain + channels), hn::LoadU(d, place + i));
        const Vector y = hn::MulAdd(x, hn::LoadU(d, gain), hn::Add(x, shift));
        hn::StoreU(layer.relu ? hn::ZeroIfNegative(y) : y, d, out + i);
    }
}

void pad(const Layer& layer, const float* in, float* padded) {
    const int run = layer.in.rows * layer.in.channels;
    const int border = layer.pad_rows * layer.in.channels;
    std::fill_n(padded, (layer.in.columns + 2 * layer.pad_columns) * (run + 2 * border), 0.0F);
    for (int column = 0; column < layer.in.columns; ++column) {
        std::copy_n(in + column * run, run, padded + (column + layer.pad_columns) * (run + 2 * border) + border);
    }
}

}  // namespace

void run_cnn_layer(Product product, const float* place, float* scratch) {
    const Layer& layer = product.layer;
    switch (layer.kind) {
        case LayerKind::Pool: return pool(layer, product.in, product.out);
        case LayerKind::Dense: return multiply(product);
        case LayerKind::Context:
            multiply({layer, product.weights, product.bias, product.in, scratch, false});
            return apply_context(layer, scratch, place, product.in, product.out);
        case LayerKind::Conv:
            if (layer.pad_rows + layer.pad_columns > 0) pad(layer, std::exchange(product.in, scratch), scratch);
            convolve(product);
            return repeat_pixels(product);
    }
}

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longbar {

namespace {

constexpr std::size_t kLineFloats = 16;

HWY_EXPORT(run_cnn_layer);

std::size_t rounded_up(std::size_t count, std::size_t step) { return (count + step - 1) / step * step; }

std::size_t floats_to_next_line(const float* start) {
    const std::size_t position = reinterpret_cast<std::uintptr_t>(start) / sizeof(float);
    return rounded_up(position, kLineFloats) - position;
}

// Most of a picture is plain sky or plain stack, where a convolution gives the same all the way down. For each column,
// this marks the pixels that may differ from the one above, with bit 0 for the bottom row as in a Board.
class Edges {
public:
    Edges(const CnnPicture& picture, int planes) {
        for (const auto& plane : std::span(picture.planes).first(planes)) {
            for (int x = 0; x < kPictureSide; ++x) columns_[x] |= (plane[x] ^ (plane[x] >> 1)) | row_bit(0);
        }
    }

    // Moves on to the layer's output, and lists a convolution's marked pixels.
    std::span<const int> pass(const Layer& layer) {
        if (layer.kind != LayerKind::Conv) {
            columns_.fill(kVisibleRows);
            return {};
        }
        const auto in = columns_;
        std::size_t count = 0;
        for (int x = 0; x < layer.out.columns; ++x) {
            const int left = x - layer.pad_columns;
            std::uint64_t seen = 0;
            for (int i = std::max(left, 0); i < std::min(left + layer.window.columns, layer.in.columns); ++i)
                seen |= in[i];
            seen = (2 * seen + 1) << layer.pad_rows >> 1;  // the padding below begins with an edge
            Column marks = Column{1} << (layer.out.rows - 1);
            for (int row = 0; row < layer.window.rows; ++row) marks |= static_cast<Column>(seen >> row);
            columns_[x] = marks;
            for (int row = 0; row < layer.out.rows; ++row) {
                pixels_[count] = x * layer.out.rows + row;
                count += (marks >> (layer.out.rows - 1 - row)) & 1;
            }
        }
        return std::span(pixels_).first(count);
    }

private:
    std::array<Column, kPictureSide> columns_{};
    std::array<int, kPictureSide * kPictureSide> pixels_;
};

}  // namespace

CnnForward::CnnForward(const CnnModel& model) : net_(model.net), packed_(net_.layers.size()) {
    for (std::size_t index = 0; index < packed_.size(); ++index) {
        const Layer& layer = net_.layers[index];
        Packed& packed = packed_[index];
        const std::size_t window = layer.window.size();
        packed.bias.resize(rounded_up(layer.filters, kFilterGroup));
        packed.storage.resize(packed.bias.size() * window + kLineFloats);
        packed.first = floats_to_next_line(packed.storage.data());
        std::ranges::copy(model[layer.bias], packed.bias.begin());
        packed.place.assign(model[layer.place].begin(), model[layer.place].end());
        for (std::size_t i = 0; i < layer.weight.size; ++i) {
            const std::size_t filter = i % layer.filters;
            const std::size_t row = filter / kFilterGroup * window + i / layer.filters;
            packed.storage[packed.first + row * kFilterGroup + filter % kFilterGroup] = model[layer.weight][i];
        }
        const Extent padded{layer.in.rows + 2 * layer.pad_rows, layer.in.columns + 2 * layer.pad_columns,
                            layer.in.channels};
        widest_ =
            std::max(widest_, rounded_up(std::max({padded.size(), layer.out.size(), layer.filters}), kLineFloats));
    }
}

PerAction CnnForward::logits(const CnnPicture& picture) const {
    const auto memory = std::make_unique_for_overwrite<float[]>(3 * widest_ + kLineFloats);
    float* scratch = memory.get() + floats_to_next_line(memory.get());
    float* in = scratch + widest_;
    float* out = in + widest_;
    picture.unpack(plane_count(net_.input), 1.0F, in);
    Edges edges(picture, plane_count(net_.input));
    for (std::size_t index = 0; index < packed_.size(); ++index, std::swap(in, out)) {
        const Layer& layer = net_.layers[index];
        const Packed& packed = packed_[index];
        const Product product{
            layer, &packed.storage[packed.first], packed.bias.data(), in, out, layer.relu, edges.pass(layer)};
        HWY_DYNAMIC_DISPATCH(run_cnn_layer)(product, packed.place.data(), scratch);
    }
    PerAction logits;
    for (int action = 0; action < kActions; ++action) logits[action] = in[net_.output_index(action)];
    return logits;
}

}  // namespace longbar
#endif
