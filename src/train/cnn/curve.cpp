#include "train/cnn/curve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.hpp"

namespace longbar {

namespace {

struct Line {
    CnnScore CnnCurvePoint::* score;
    std::string_view name;
    std::string_view style;
};
constexpr std::array<Line, 3> kLines{{
    {&CnnCurvePoint::training, "training", R"(stroke="#1f6fc5" stroke-dasharray="6 3")"},
    {&CnnCurvePoint::held_out, "held-out games", R"(stroke="#d9560b")"},
    {&CnnCurvePoint::leaky, "leaky split", R"(stroke="#2a8a4a" stroke-dasharray="2 3")"},
}};

constexpr double kWidth = 360;
constexpr double kHeight = 240;

// 1, 2 or 5 times a power of ten, so that at most five such steps reach `highest`.
double tick_for(double highest) {
    const double power = std::pow(10, std::floor(std::log10(highest / 5)));
    return power * (highest <= 5 * power ? 1 : highest <= 10 * power ? 2 : highest <= 25 * power ? 5 : 10);
}

std::string label_at(double x, double y, std::string_view anchor, std::string_view text) {
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor, text);
}

std::string panel_of(std::span<const CnnCurvePoint> curve, std::string_view title, double CnnScore::* measure,
                     double highest) {
    const double tick = tick_for(highest);
    const int ticks = static_cast<int>(std::ceil(highest / tick));
    const double steps = std::max(static_cast<double>(curve.empty() ? 0 : curve.back().step), 5.0);
    std::string svg = label_at(0, -14, "start", title) + label_at(kWidth, kHeight + 36, "end", "steps");
    for (int i = 0; i <= ticks; ++i) {
        const double y = kHeight * (ticks - i) / ticks;
        svg += fmt::format("<path d=\"M0 {:.1f}h{}\" stroke=\"#ddd\"/>\n", y, kWidth);
        svg += label_at(-8, y + 4, "end", fmt::format("{:g}", i * tick));
    }
    const std::int64_t stride = std::llround(tick_for(steps));
    const std::int64_t last = std::llround(steps);
    for (std::int64_t step = 0; step <= last; step += stride) {
        svg += label_at(kWidth * static_cast<double>(step) / steps, kHeight + 18, "middle", with_commas(step));
    }
    for (const Line& line : kLines) {
        svg += fmt::format(R"(<polyline fill="none" stroke-width="2" {} points=")", line.style);
        for (const CnnCurvePoint& point : curve) {
            if ((point.*line.score).samples == 0) continue;
            svg += fmt::format("{:.1f},{:.1f} ", kWidth * static_cast<double>(point.step) / steps,
                               kHeight * (1 - point.*line.score.*measure / (tick * ticks)));
        }
        svg += "\"/>\n";
    }
    return svg;
}

}  // namespace

Curve curve_of(std::span<const CnnCurvePoint> points) {
    Curve curve{{{"step"},
                 {"seconds", 1},
                 {"loss", 4},
                 {"accuracy", 4},
                 {"held_out_loss", 4},
                 {"held_out_accuracy", 4},
                 {"leaky_loss", 4},
                 {"leaky_accuracy", 4}}};
    for (const CnnCurvePoint& point : points) {
        auto& row = curve.rows.emplace_back();
        row = {point.step, point.seconds};
        for (const Line& line : kLines) {
            const CnnScore& score = point.*line.score;
            for (const double figure : {score.loss, score.accuracy}) {
                row.push_back(score.samples == 0 ? std::nullopt : std::optional(figure));
            }
        }
    }
    return curve;
}

std::string format_curve_svg(std::span<const CnnCurvePoint> curve) {
    double highest_loss = 0.1;
    std::string legend;
    int x = 60;
    for (const Line& line : kLines) {
        if (curve.empty() || (curve.back().*line.score).samples == 0) continue;
        for (const CnnCurvePoint& point : curve) highest_loss = std::max(highest_loss, (point.*line.score).loss);
        legend += fmt::format("<path d=\"M{} 336h30\" stroke-width=\"2\" {}/>\n", x, line.style);
        legend += label_at(x + 38, 340, "start", line.name);
        x += 160;
    }
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 900 360\" font-family=\"sans-serif\" "
        "font-size=\"13\">\n<rect width=\"900\" height=\"360\" fill=\"#fff\"/>\n"
        "<g transform=\"translate(60 40)\">\n{}</g>\n<g transform=\"translate(500 40)\">\n{}</g>\n{}</svg>\n",
        panel_of(curve, "Cross-entropy", &CnnScore::loss, highest_loss),
        panel_of(curve, "Accuracy", &CnnScore::accuracy, 1), legend);
}

}  // namespace longbar
