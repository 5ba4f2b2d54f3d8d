#include "core/range.hpp"

#include <cmath>

#include "core/text.hpp"

namespace longbar {

namespace {

std::string shown(double number) {
    const bool whole = std::abs(number) <= 1e15 && number == std::round(number);
    return whole ? with_commas(static_cast<std::int64_t>(number)) : fmt::format("{}", number);
}

}  // namespace

Status check_range(std::string_view name, double value, Range range) {
    if (value >= range.low && value <= range.high) return {};
    return fail("{} is {}; expected {} to {}", name, shown(value), shown(range.low), shown(range.high));
}

Result<std::int64_t> parse_in_range(std::string_view name, std::string_view text, std::int64_t low, std::int64_t high) {
    const auto value = parse_integer(text);
    if (value && *value >= low && *value <= high) return *value;
    return fail("{} is {}; expected a whole number from {} to {}", name, in_quotes(text), with_commas(low),
                with_commas(high));
}

}  // namespace longbar
