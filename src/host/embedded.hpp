#pragma once

#include <span>
#include <string_view>

namespace longbar {

// A file compiled into the program by cmake/embed.cmake.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

// The files of models/.
std::span<const EmbeddedFile> shipped_models();

}  // namespace longbar
