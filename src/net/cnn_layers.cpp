#include "net/cnn_layers.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace longbar {

namespace {

constexpr std::size_t kMaxLayers = 32;
constexpr int kMaxFilters = 4096;
constexpr std::size_t kMaxParameters = 16'000'000;
constexpr int kContextChannelStep = 16;  // the widest vector, so that its kernels need no remainder

constexpr std::array<std::string_view, 4> kKindNames{"conv", "pool", "dense", "context"};

// Takes the digits off the front of `text`.
std::optional<int> take_count(std::string_view& text) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const auto count = parse_integer(text.substr(0, digits));
    text.remove_prefix(digits);
    return count && *count >= 1 && *count <= kMaxFilters ? std::optional(static_cast<int>(*count)) : std::nullopt;
}

bool take(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

Result<Layer> parse_conv(std::string_view size, Extent in, int filters) {
    Layer layer{.kind = LayerKind::Conv, .in = in, .window = {3, 3, in.channels}, .filters = filters};
    bool padded = true;
    if (!size.empty()) {
        const auto rows = take(size, ":") ? take_count(size) : std::nullopt;
        const auto columns = take(size, "x") ? take_count(size) : std::nullopt;
        padded = take(size, "p");
        if (!rows || !columns || !size.empty()) return fail("expected a size such as conv32:5x5 or conv32:5x5p");
        if (padded && *rows * *columns % 2 == 0) return fail("a padded filter needs odd sizes");
        if (*rows > in.rows || *columns > in.columns) return fail("its input is only {}x{}", in.rows, in.columns);
        layer.window = {*rows, *columns, in.channels};
    }
    layer.pad_rows = padded ? layer.window.rows / 2 : 0;
    layer.pad_columns = padded ? layer.window.columns / 2 : 0;
    layer.out = {in.rows + 2 * layer.pad_rows - layer.window.rows + 1,
                 in.columns + 2 * layer.pad_columns - layer.window.columns + 1, filters};
    return layer;
}

Result<Layer> parse_layer(std::string_view word, Extent in) {
    if (word == "pool") {
        if (in.rows < 2 || in.columns < 2) return fail("its input is only {}x{}", in.rows, in.columns);
        return Layer{.kind = LayerKind::Pool, .in = in, .out = {in.rows / 2, in.columns / 2, in.channels}};
    }
    if (word == "context") {
        if (in.channels % kContextChannelStep != 0) {
            return fail("its input has {} channels; expected a multiple of {}", in.channels, kContextChannelStep);
        }
        return Layer{.kind = LayerKind::Context, .in = in, .out = in, .window = in, .filters = 2 * in.channels};
    }
    const bool conv = take(word, "conv");
    if (!conv && !take(word, "dense")) return fail("expected convN, convN:RxC, pool, context or denseN");
    const auto filters = take_count(word);
    if (!filters || (!conv && !word.empty())) return fail("expected a width from 1 to {}", kMaxFilters);
    if (conv) return parse_conv(word, in, *filters);
    return Layer{.kind = LayerKind::Dense, .in = in, .out = {1, 1, *filters}, .window = in, .filters = *filters};
}

Status add_layer(Architecture& net, std::string_view word) {
    if (net.layers.size() == kMaxLayers) return fail("expected at most {} layers", kMaxLayers);
    const Extent in =
        net.layers.empty() ? Extent{kPictureSide, kPictureSide, plane_count(net.input)} : net.layers.back().out;
    LONGBAR_TRY(layer, at(fmt::format("layer {}, {}", net.layers.size() + 1, in_quotes(word)), parse_layer(word, in)));
    layer.name = fmt::format("{}{}", kKindNames[static_cast<int>(layer.kind)],
                             std::ranges::count(net.layers, layer.kind, &Layer::kind) + 1);
    layer.relu = layer.kind != LayerKind::Pool;
    const auto allot = [&](std::size_t size) {
        return Slice{std::exchange(net.parameters, net.parameters + size), size};
    };
    layer.weight = allot(static_cast<std::size_t>(layer.window.size()) * layer.filters);
    layer.bias = allot(layer.filters);
    if (layer.kind == LayerKind::Context) {
        layer.place = allot(in.size());
        net.layers.back().relu = false;  // there is one: the picture has too few channels
    }
    if (net.parameters > kMaxParameters) return fail("expected at most {} weights", with_commas(kMaxParameters));
    net.text += (net.text.empty() ? "" : ",") + std::string(word);
    net.layers.push_back(std::move(layer));
    return {};
}

bool gives_the_actions(const Layer& layer) {
    return (layer.kind == LayerKind::Conv || layer.kind == LayerKind::Dense) &&
           (layer.out == Extent{1, 1, kActions} || layer.out == Extent{1, kActionColumns, kActionRotations});
}

}  // namespace

Result<Architecture> parse_architecture(std::string_view layers, CnnInput input) {
    std::string words = lower_case(layers);
    for (const NamedLayers& named : kNamedLayers) {
        if (words == named.name) words = named.layers;
    }
    std::ranges::replace(words, ',', ' ');
    Architecture net{.input = input};
    for (const std::string_view word : split_words(words)) LONGBAR_CHECK(add_layer(net, word));
    if (net.layers.empty()) return fail("there are no layers; expected a list such as conv32,pool,dense64");
    if (!gives_the_actions(net.layers.back())) LONGBAR_CHECK(add_layer(net, "dense44"));
    net.layers.back().relu = false;
    return net;
}

}  // namespace longbar
