#pragma once

#include <filesystem>
#include <string_view>

namespace longbar {

// Our paths are UTF-8. std::filesystem must get them through this, or on Windows it takes each byte for a letter.
// Its string() gives UTF-8 back.
std::filesystem::path native_path(std::string_view path);

}  // namespace longbar
