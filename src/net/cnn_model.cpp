#include "net/cnn_model.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace longbar {

namespace {

constexpr std::string_view kKind = "cnn";
constexpr int kVersion = 1;

// One tensor of the file: `count` blocks of this extent, each channel by channel and row by row.
struct StoredTensor {
    std::string name;
    TensorShape shape;
    Slice slice;
    int count;
    Extent extent;

    // Calls visit(index in the file, index among the parameters) for each value.
    template <class Visit>
    void for_each(Visit visit) const {
        std::size_t stored = 0;
        for (int block = 0; block < count; ++block) {
            for (int channel = 0; channel < extent.channels; ++channel) {
                for (int pixel = 0; pixel < extent.pixels(); ++pixel) {
                    const std::size_t ours = pixel % extent.columns * extent.rows + pixel / extent.columns;
                    visit(stored++, slice.start + (ours * extent.channels + channel) * count + block);
                }
            }
        }
    }
};

std::vector<StoredTensor> stored_tensors(const Architecture& net) {
    std::vector<StoredTensor> tensors;
    for (const Layer& layer : net.layers) {
        if (layer.kind == LayerKind::Pool) continue;
        const auto [rows, columns, channels] = layer.window;
        const TensorShape shape = layer.kind == LayerKind::Conv ? TensorShape{layer.filters, channels, rows, columns}
                                                                : TensorShape{layer.filters, layer.window.size()};
        tensors.push_back({layer.name + ".weight", shape, layer.weight, layer.filters, layer.window});
        tensors.push_back({layer.name + ".bias", {layer.filters}, layer.bias, layer.filters, {}});
        if (layer.kind != LayerKind::Context) continue;
        tensors.push_back({layer.name + ".place", {channels, rows, columns}, layer.place, 1, layer.in});
    }
    return tensors;
}

// IEEE binary16: a sign, 5 bits of exponent and 10 of fraction. C++20 has no type for it.
float from_half_precision(std::uint16_t bits) {
    const int exponent = (bits >> 10) & 31;
    const auto fraction = static_cast<float>(bits & 1023);
    if (exponent == 31) return NAN;
    const float size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
    return (bits >> 15) != 0 ? -size : size;
}

// Networks trained on a GPU are often saved with 16 bits a weight.
float value_at(const Tensor& tensor, std::size_t index) {
    if (tensor.dtype == "F32") {
        float value = 0;
        std::memcpy(&value, &tensor.bytes[index * sizeof value], sizeof value);
        return value;
    }
    std::uint16_t bits = 0;
    std::memcpy(&bits, &tensor.bytes[index * sizeof bits], sizeof bits);
    return tensor.dtype == "F16" ? from_half_precision(bits) : std::bit_cast<float>(std::uint32_t{bits} << 16);
}

// A filter as tall as the picture starts out comparing the heights of its columns: each column has one weight for all
// its rows, and these weights sum to zero. Random weights would first have to find out that rows are alike.
void start_as_height_differences(std::span<float> weights, const Layer& layer, Random& random) {
    constexpr double kNoiseKept = 0.3;
    constexpr double kColumnScale = 0.2;
    const int column_size = layer.window.size() / layer.window.columns;
    for (int filter = 0; filter < layer.filters; ++filter) {
        std::vector<double> columns(layer.window.columns);
        double mean = 0;
        for (double& column : columns) mean += (column = random.normal()) / layer.window.columns;
        for (int k = 0; k < layer.window.size(); ++k) {
            float& weight = weights[k * layer.filters + filter];
            weight = static_cast<float>(kNoiseKept * weight + kColumnScale * (columns[k / column_size] - mean));
        }
    }
}

Result<Architecture> architecture_of(const TensorFile& file) {
    LONGBAR_TRY(input, parse_cnn_input(file.metadata.contains("input") ? file.text("input") : "article"));
    if (file.metadata.contains("layers")) return parse_architecture(file.text("layers"), input);
    for (const NamedLayers& named : kNamedLayers) {
        auto net = parse_architecture(named.layers, input);
        if (std::ranges::all_of(stored_tensors(*net),
                                [&](const auto& each) { return file.tensors.contains(each.name); }))
            return net;
    }
    return fail("its metadata has no 'layers'; expected a list such as conv32,pool,dense64");
}

}  // namespace

CnnModel random_cnn(const Architecture& net, Random random) {
    CnnModel model{net, std::vector<float>(net.parameters)};
    for (const Layer& layer : net.layers) {
        if (layer.kind == LayerKind::Context) continue;  // starts by changing nothing
        // He's scale keeps the size of values through a ReLU. The last layer starts with little to say.
        const double scale = std::sqrt(2.0 / layer.window.size()) * (&layer == &net.layers.back() ? 0.1 : 1);
        for (float& weight : model[layer.weight]) weight = static_cast<float>(scale * random.normal());
        if (layer.kind == LayerKind::Conv && layer.window.rows == kPictureSide && &layer == &net.layers.front()) {
            start_as_height_differences(model[layer.weight], layer, random);
        }
    }
    return model;
}

Result<CnnModel> widened(const CnnModel& model, CnnInput input) {
    if (input < model.net.input) {
        return fail("its input is '{}', which cannot be narrowed to '{}'", name_of(model.net.input), name_of(input));
    }
    LONGBAR_TRY(net, parse_architecture(model.net.text, input));
    if (plane_count(input) == plane_count(model.net.input)) return CnnModel{net, model.parameters, model.history};
    CnnModel wider{net, std::vector<float>(net.parameters), model.history};
    const Layer& first =
        *std::ranges::find(model.net.layers, true, [](const Layer& layer) { return layer.filters > 0; });
    for (int pixel = 0; pixel < first.window.pixels(); ++pixel) {
        std::copy_n(&model.parameters[pixel * first.filters], first.filters,
                    &wider.parameters[pixel * kMaxPlanes * first.filters]);
    }
    std::copy_backward(model.parameters.begin() + first.weight.size, model.parameters.end(), wider.parameters.end());
    return wider;
}

TensorFile to_tensor_file(const CnnModel& model) {
    TensorFile file = TensorFile::of_kind(kKind, kVersion);
    file.metadata["input"] = name_of(model.net.input);
    file.metadata["layers"] = model.net.text;
    file.metadata["history"] = model.history;
    for (const StoredTensor& tensor : stored_tensors(model.net)) {
        std::vector<float> values(tensor.slice.size);
        tensor.for_each([&](std::size_t stored, std::size_t ours) { values[stored] = model.parameters[ours]; });
        file.put<float>(tensor.name, tensor.shape, values);
    }
    return file;
}

Result<CnnModel> cnn_from_tensor_file(const TensorFile& file) {
    if (file.metadata.contains("version") || !is_cnn(file)) LONGBAR_CHECK(file.expect_kind(kKind, kVersion));
    LONGBAR_TRY(net, architecture_of(file));
    CnnModel model{net, std::vector<float>(net.parameters), file.text("history")};
    const std::vector<StoredTensor> expected = stored_tensors(net);
    for (const StoredTensor& wanted : expected) {
        const auto found = file.tensors.find(wanted.name);
        const std::string dtype = found == file.tensors.end() ? "" : found->second.dtype;
        LONGBAR_TRY(tensor, file.find(wanted.name, dtype == "F16" || dtype == "BF16" ? dtype : "F32", wanted.shape));
        wanted.for_each(
            [&](std::size_t stored, std::size_t ours) { model.parameters[ours] = value_at(*tensor, stored); });
        if (!std::ranges::all_of(model[wanted.slice], [](float value) { return std::isfinite(value); })) {
            return fail("the tensor '{}' holds a value that is not a finite number", wanted.name);
        }
    }
    if (file.tensors.size() > expected.size()) {
        return fail("it has {} tensors; expected {} for the layers {}", file.tensors.size(), expected.size(), net.text);
    }
    return model;
}

Result<CnnModel> parse_cnn(std::string_view bytes) {
    if (!looks_like_tensor_file(bytes)) return fail("it is not a CNN; expected a .safetensors model from `train cnn`");
    LONGBAR_TRY(file, parse_tensor_file(bytes));
    return cnn_from_tensor_file(file);
}

bool is_cnn(const TensorFile& file) {
    if (file.metadata.contains("kind")) return file.text("kind") == kKind;
    return file.metadata.contains("layers") || file.tensors.contains("conv1.weight");
}

}  // namespace longbar
