#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "api/json_fwd.hpp"
#include "core/or_null.hpp"
#include "core/range.hpp"
#include "core/result.hpp"

namespace longbar::api {

using longbar::or_null;

// A member of an object that a user has stored. `whose` begins the message.
inline Result<double> stored_number(const Json& object, const char* key, Range range, std::string_view whose) {
    if (!object.contains(key) || !object[key].is_number()) return fail("{} {} is not a number", whose, key);
    LONGBAR_CHECK(check_range(fmt::format("{} {}", whose, key), object[key].get<double>(), range));
    return object[key].get<double>();
}

inline Json json_of(const Error& error) {
    Json values = Json::object();
    for (const auto& [name, value] : error.values) values[std::string(name)] = value;
    return {{"error", error.message}, {"code", name_of(error.code)}, {"values", values}};
}

// On one line. A file's name need not be UTF-8.
inline std::string format_json(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace longbar::api
