#pragma once

#include <cstdint>
#include <string_view>

namespace longbar {

// 64-bit FNV-1a. It finds damage, not forgery. Pass an earlier result as `sum` to go on from it.
constexpr std::uint64_t checksum(std::string_view bytes, std::uint64_t sum = 0xCBF29CE484222325) {
    for (const char byte : bytes) sum = (sum ^ static_cast<std::uint8_t>(byte)) * 0x100000001B3;
    return sum;
}
static_assert(checksum("a") == 0xAF63DC4C8601EC8C);

}  // namespace longbar
