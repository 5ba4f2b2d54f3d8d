#pragma once

#include <nlohmann/json_fwd.hpp>

namespace longbar::api {

using Json = nlohmann::ordered_json;

}  // namespace longbar::api
