#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "import/ngf.hpp"

namespace longbar {

enum class RecordFormat : std::uint8_t { Games, Csv, Ngf };

// By a file's name, which may end in .gz.
std::optional<RecordFormat> format_named(std::string_view name);

// The games in a file's inflated bytes. Where its name gives no format, the content decides.
// Warnings name the file, and an error does not.
Result<GamesRead> parse_records(std::string_view bytes, const std::string& path);

}  // namespace longbar
