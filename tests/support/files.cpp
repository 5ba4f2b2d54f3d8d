#include "support/files.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace longbar {

std::string source_path(std::string_view relative) { return LONGBAR_SOURCE_DIR "/" + std::string(relative); }

std::optional<std::string> reference_path(std::string_view relative) {
    const std::string path = source_path("../shared/") + std::string(relative);
    return std::filesystem::exists(path) ? std::optional(path) : std::nullopt;
}

std::string contents_of(const std::string& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

// The name has a space and an accent, so that every test with files covers such paths.
Scratch::Scratch() : folder_((std::filesystem::temp_directory_path() / "longbar é XXXXXX").string()) {
    if (mkdtemp(folder_.data()) == nullptr) std::abort();
}

Scratch::~Scratch() { std::filesystem::remove_all(folder_); }

std::string Scratch::path(std::string_view name) const { return folder_ + "/" + std::string(name); }

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

}  // namespace longbar
