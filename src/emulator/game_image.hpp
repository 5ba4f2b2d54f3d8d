#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/result.hpp"

namespace longbar {

inline constexpr std::size_t kMaxImageBytes = std::size_t{8} << 20;

enum class ImageKind : std::uint8_t {
    Original,  // Nintendo's Tetris for NTSC, whatever its header says
    Modified,  // built on it, as TetrisGYM is
};

// Refuses what is no NES image, another game, and the PAL version.
Result<ImageKind> identify_image(std::string_view bytes);

}  // namespace longbar
