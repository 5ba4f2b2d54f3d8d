#pragma once

#include <string_view>

#include "api/json_fwd.hpp"
#include "core/result.hpp"

namespace longbar::cli {

using api::Json;

// To stdout, at once. A failed write does not end the work; check_printed() reports it afterwards.
void print(std::string_view text);
void print_json(const Json& object);
Status check_printed();

// To stderr, as one line.
void print_error(std::string_view message);

}  // namespace longbar::cli
