#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace longbar {

// How a run went: a row of figures for each time that it was measured.
struct Curve {
    struct Figure {
        std::string_view name;
        int decimals = 0;
    };

    std::vector<Figure> figures;
    std::vector<std::vector<std::optional<double>>> rows;  // a figure that was not measured is absent
};

std::string format_csv(const Curve& curve);

// What replaces a result's extension. Not plain .csv, which may be the very records that a network learns from.
inline constexpr std::string_view kCurveExtension = ".curve.csv";

}  // namespace longbar
