#include "support/files.hpp"

#include <fstream>
#include <sstream>

#include "host/files.hpp"
#include "host/paths.hpp"

namespace longbar {

std::string source_path(std::string_view relative) { return LONGBAR_SOURCE_DIR "/" + std::string(relative); }

std::string built_path(std::string_view relative) { return LONGBAR_BINARY_DIR "/" + std::string(relative); }

std::optional<std::string> reference_path(std::string_view relative) {
    const std::string path = source_path("../shared/") + std::string(relative);
    return file_exists(path) ? std::optional(path) : std::nullopt;
}

std::string contents_of(const std::string& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(native_path(path), std::ios::binary).rdbuf();
    return bytes.str();
}

// The name has a space and an accent, so that every test with files covers such paths.
Scratch::Scratch() : outer_(make_private_folder().value()), folder_(outer_ + "/longbar é") {
    std::filesystem::create_directory(native_path(folder_));
}

Scratch::~Scratch() { std::filesystem::remove_all(native_path(outer_)); }

std::string Scratch::path(std::string_view name) const { return folder_ + "/" + std::string(name); }

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
    std::ofstream(native_path(path(name)), std::ios::binary) << bytes;
    return path(name);
}

}  // namespace longbar
