#pragma once

#include <cstdint>
#include <string_view>

#include "core/result.hpp"

namespace longbar {

struct Range {
    double low;
    double high;
};

// "--games is 0; expected 1 to 1,000,000".
Status check_range(std::string_view name, double value, Range range);

// The same for a whole number that is still text.
Result<std::int64_t> parse_in_range(std::string_view name, std::string_view text, std::int64_t low, std::int64_t high);

}  // namespace longbar
