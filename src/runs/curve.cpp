#include "runs/curve.hpp"

#include <fmt/format.h>

namespace longbar {

std::string format_csv(const Curve& curve) {
    std::string csv;
    for (const Curve::Figure& figure : curve.figures) csv += fmt::format("{},", figure.name);
    csv.back() = '\n';
    for (const auto& row : curve.rows) {
        for (std::size_t index = 0; index < row.size(); ++index) {
            if (row[index]) csv += fmt::format("{:.{}f}", *row[index], curve.figures[index].decimals);
            csv += index + 1 < row.size() ? ',' : '\n';
        }
    }
    return csv;
}

}  // namespace longbar
