#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "vision/layout.hpp"

namespace longbar {

namespace {

using nlohmann::json;

constexpr double kFarthestPixel = 100'000;
constexpr std::ptrdiff_t kMaxBrackets = 1000;  // bounds the nesting

// Without exceptions, only a SAX handler is told where a mistake is.
struct MistakeFinder : nlohmann::detail::json_sax_acceptor<json> {
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the parser is a template, and calls this one
    bool parse_error(std::size_t position, const std::string& /*token*/, const json::exception& /*cause*/) {
        bytes_before = std::max<std::size_t>(position, 1) - 1;
        return false;
    }

    std::size_t bytes_before = 0;
};

Result<json> parse_json(std::string_view text) {
    MistakeFinder finder;
    if (json::sax_parse(text, &finder, json::input_format_t::json, true, true))
        return json::parse(text, nullptr, false, true);
    return fail("line {}: not valid JSON", 1 + std::ranges::count(text.substr(0, finder.bytes_before), '\n'));
}

Result<Rect> parse_rect(const json& value) {
    const auto is_pixel = [](const json& x) { return x.is_number() && std::abs(x.get<double>()) < kFarthestPixel; };
    if (!value.is_array() || value.size() != 4 || !std::all_of(value.begin(), value.end(), is_pixel) || value[2] < 4 ||
        value[3] < 4) {
        return fail("expected [x, y, width, height] in pixels, at least 4 by 4");
    }
    return Rect{value[0].get<float>(), value[1].get<float>(), value[2].get<float>(), value[3].get<float>()};
}

Result<FieldLayout> parse_field(const json& object) {
    if (!object.is_object() || !object.contains("field")) return fail("expected an object with the key \"field\"");
    const json digits = object.value("score_digits", json(6));
    if (digits != 6 && digits != 7) return fail("score_digits: expected 6 or 7");
    FieldLayout layout;
    for (const auto& [key, value] : object.items()) {
        if (key == "score_digits") continue;
        if (key != "field" && key != "next" && key != "level" && key != "lines" && key != "score") {
            return fail("unknown key {}; expected field, next, level, lines, score or score_digits", in_quotes(key));
        }
        LONGBAR_TRY(rect, at(key, parse_rect(value)));
        if (key == "field") layout.field = rect;
        if (key == "next") layout.next = rect;
        if (key == "level") layout.level = {{rect, 2}};
        if (key == "lines") layout.lines = {{rect, 3}};
        if (key == "score") layout.score = {{rect, digits.get<int>()}};
    }
    return layout;
}

std::string format_rect(std::string_view key, Rect rect) {
    return fmt::format("\"{}\": [{:.1f}, {:.1f}, {:.1f}, {:.1f}]", key, rect.x, rect.y, rect.width, rect.height);
}

}  // namespace

Result<std::vector<FieldLayout>> parse_layout(std::string_view bytes) {
    const auto brackets = std::ranges::count_if(bytes, [](char letter) { return letter == '[' || letter == '{'; });
    if (bytes.size() > kMaxLayoutBytes || brackets > kMaxBrackets) return fail("it is too large for a layout");
    if (trimmed(bytes).empty()) return fail("the file is empty; expected a layout");
    LONGBAR_TRY(root, parse_json(plain_text(bytes)));
    if (!root.is_object()) return fail("expected {{\"fields\": [{{\"field\": [x, y, width, height]}}]}}");
    const json version = root.value("version", json(kLayoutVersion));
    if (version != kLayoutVersion) {
        return fail("its version is {}; this Longbar reads version {}", in_quotes(version.dump()), kLayoutVersion);
    }
    const json fields = root.value("fields", json());
    if (!fields.is_array() || fields.empty() || fields.size() > kMaxFields) {
        return fail("expected \"fields\" to be a list of 1 to {} fields", kMaxFields);
    }
    std::vector<FieldLayout> layouts;
    for (const json& field : fields) {
        LONGBAR_TRY(layout, at(fmt::format("field {}", layouts.size() + 1), parse_field(field)));
        layouts.push_back(layout);
    }
    return layouts;
}

std::string format_layout(std::span<const FieldLayout> layouts) {
    constexpr std::string_view kBreak = ",\n     ";
    std::string text = fmt::format("{{\n  \"version\": {},\n  \"fields\": [", kLayoutVersion);
    for (const FieldLayout& layout : layouts) {
        text += (&layout == layouts.data() ? "\n    {" : ",\n    {") + format_rect("field", layout.field);
        const auto add = [&](std::string_view key, Rect rect) { (text += kBreak) += format_rect(key, rect); };
        if (layout.next) add("next", *layout.next);
        if (!layout.level.empty()) add("level", layout.level[0].rect);
        if (!layout.lines.empty()) add("lines", layout.lines[0].rect);
        if (!layout.score.empty()) add("score", layout.score[0].rect);
        if (!layout.score.empty() && layout.score[0].digits == 7) (text += kBreak) += "\"score_digits\": 7";
        text += "}";
    }
    return text + "\n  ]\n}\n";
}

}  // namespace longbar
