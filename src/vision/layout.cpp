#include "vision/layout.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "vision/geometry/rects.hpp"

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

bool is_list_of_pixels(const json& value, std::size_t count) {
    const auto is_pixel = [](const json& x) { return x.is_number() && std::abs(x.get<double>()) < kFarthestPixel; };
    return value.is_array() && value.size() == count && std::all_of(value.begin(), value.end(), is_pixel);
}

Result<Quad> parse_corners(const json& value) {
    if (!is_list_of_pixels(value, 8))
        return fail("expected x and y of the top left, top right, bottom right and bottom left");
    Quad quad;
    for (std::size_t i = 0; i < quad.size(); ++i) quad[i] = {value[2 * i].get<float>(), value[2 * i + 1].get<float>()};
    std::array<float, 4> turns;
    for (std::size_t i = 0; i < quad.size(); ++i) {
        const Point in = quad[(i + 1) % 4] - quad[i];
        const Point out = quad[(i + 2) % 4] - quad[(i + 1) % 4];
        turns[i] = in.x * out.y - in.y * out.x;
    }
    const auto [least, most] = std::ranges::minmax(turns);
    if (!(least > std::max(most / 3, 16.0F)) && !(most < std::min(least / 3, -16.0F)))
        return fail("these are not the corners of a field, in order");
    return quad;
}

Result<Rect> parse_rect(const json& value) {
    if (!is_list_of_pixels(value, 4) || value[2] < 4 || value[3] < 4) {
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
        if (key == "score_digits" || key == "corners") continue;
        if (key != "field" && key != "next" && key != "level" && key != "lines" && key != "score") {
            return fail("unknown key {}; expected field, corners, next, level, lines, score or score_digits",
                        in_quotes(key));
        }
        LONGBAR_TRY(rect, at(key, parse_rect(value)));
        if (key == "field") layout.field = rect;
        if (key == "next") layout.next = rect;
        if (key == "level") layout.boxes(Counter::Level) = {{rect, 2}};
        if (key == "lines") layout.boxes(Counter::Lines) = {{rect, 3}};
        if (key == "score") layout.boxes(Counter::Score) = {{rect, digits.get<int>(), false}};
    }
    if (object.contains("corners")) {
        LONGBAR_TRY(corners, at("corners", parse_corners(object["corners"])));
        layout.warp = Warp::between(layout.field, corners);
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
    const json version = root.value("version", json(1));
    if (version != 1 && version != kLayoutVersion) {
        return fail("its version is {}; this Longbar reads up to version {}", in_quotes(version.dump()),
                    kLayoutVersion);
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
    const bool upright = std::ranges::all_of(layouts, [](const FieldLayout& x) { return x.warp == Warp{}; });
    std::string text = fmt::format("{{\n  \"version\": {},\n  \"fields\": [", upright ? 1 : kLayoutVersion);
    for (const FieldLayout& layout : layouts) {
        text += (&layout == layouts.data() ? "\n    {" : ",\n    {") + format_rect("field", layout.field);
        const auto add = [&](std::string_view key, Rect rect) { (text += kBreak) += format_rect(key, rect); };
        if (layout.next) add("next", *layout.next);
        const auto add_number = [&](std::string_view key, Counter counter, int digits) {
            if (const auto box = layout.sure_box(counter); box)
                add(key, centred(box->rect, box->line().stretch * box->rect.height * digits, box->rect.height));
        };
        const bool long_score = layout.sure_box(Counter::Score).value_or(NumberBox{}).digits >= 7;
        add_number("level", Counter::Level, 2);
        add_number("lines", Counter::Lines, 3);
        add_number("score", Counter::Score, long_score ? 7 : 6);
        if (long_score) (text += kBreak) += "\"score_digits\": 7";
        if (layout.warp != Warp{}) {
            const Quad at = layout.warp(layout.field);
            text += fmt::format("{}\"corners\": [{:.1f}, {:.1f}, {:.1f}, {:.1f}, {:.1f}, {:.1f}, {:.1f}, {:.1f}]",
                                kBreak, at[0].x, at[0].y, at[1].x, at[1].y, at[2].x, at[2].y, at[3].x, at[3].y);
        }
        text += "}";
    }
    return text + "\n  ]\n}\n";
}

Status check_layout_fits(std::span<const FieldLayout> layouts, const Frame& frame) {
    for (const FieldLayout& layout : layouts) {
        if (shared_area(layout.outline(), frame.bounds()) > 0.9F * area_of(layout.outline())) continue;
        return fail("field {} of the layout lies outside its picture of {}x{}", &layout - layouts.data() + 1,
                    frame.width(), frame.height());
    }
    return {};
}

}  // namespace longbar
