#include "cells.hpp"

#include <algorithm>
#include <cstring>

namespace longbar::python {

// With eight rows of each column in a byte, and the bytes side by side, a shift and a mask give a whole row.
void write_cells(const Board& board, int rows, std::uint8_t* cells) {
    static_assert(std::endian::native == std::endian::little && kColumns == 10);
    constexpr std::uint64_t kLowestBits = 0x0101'0101'0101'0101;
    std::uint8_t* row = cells + rows * kColumns;
    for (int band = 0; band < rows; band += 8) {
        std::array<std::uint64_t, 2> bytes{};
#pragma GCC unroll 10
        for (int x = 0; x < kColumns; ++x) bytes[x / 8] |= std::uint64_t{board.columns[x] >> band & 0xFF} << x % 8 * 8;
        for (int up = 0; up < std::min(8, rows - band); ++up) {
            const std::uint64_t left = bytes[0] >> up & kLowestBits;
            const auto right = static_cast<std::uint16_t>(bytes[1] >> up & kLowestBits);
            row -= kColumns;
            std::memcpy(row, &left, sizeof left);
            std::memcpy(row + sizeof left, &right, sizeof right);
        }
    }
}

std::int8_t* write_placement(Placement placement, int rows, std::int8_t* out) {
#pragma GCC unroll 4
    for (const Cell offset : offsets_of(placement.orientation)) {
        *out++ = static_cast<std::int8_t>(placement.y + offset.row - (kRows - rows));
        *out++ = static_cast<std::int8_t>(placement.x + offset.column);
    }
    return out;
}

}  // namespace longbar::python
