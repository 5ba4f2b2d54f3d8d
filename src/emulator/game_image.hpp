#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/result.hpp"
#include "core/timing.hpp"

namespace longbar {

inline constexpr std::size_t kMaxImageBytes = std::size_t{8} << 20;

struct ImageKind {
    bool original = false;         // Nintendo's own, whatever its header says; else built on it, as TetrisGYM is
    std::optional<Region> region;  // absent if it has the speeds of both, or of neither

    bool operator==(const ImageKind&) const = default;
};

// Refuses what is no NES image, and another game.
Result<ImageKind> identify_image(std::string_view bytes);

}  // namespace longbar
