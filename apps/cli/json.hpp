#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "output.hpp"

namespace longbar::cli {

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace longbar::cli
