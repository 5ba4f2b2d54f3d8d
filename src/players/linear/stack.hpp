#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "core/board.hpp"

namespace longbar {

inline constexpr int kMaxDrops = 34;

// One way to drop a piece straight down, in the terms of a Stack.
struct Drop {
    Placement placement;  // its row is not set
    int left = 0;
    int width = 0;
    int rows = 0;
    std::array<int, 4> reach{};            // by column: the rows from its lowest cell up to the piece's top
    std::array<int, 4> below_top{};        // by column: the rows that the piece has above its highest cell
    std::array<std::uint32_t, 4> cells{};  // by column: bit k is the cell k rows under the piece's top
};

// In the order of straight_drops.
std::span<const Drop> drops_of(Piece piece);

// A board as the kernels read it: each column upside down, with the floor in bit 31.
struct Stack {
    std::array<std::uint32_t, kColumns> columns{};

    Stack() = default;
    explicit Stack(const Board& board);
    Board board() const;

    int height(int x) const { return 32 - std::countr_zero(columns[x]); }

    int max_height() const {
        std::uint32_t rows = 0;
#pragma GCC unroll 10
        for (const std::uint32_t column : columns) rows |= column;
        return 32 - std::countr_zero(rows);
    }

    int cell_count() const {
        int cells = 0;
#pragma GCC unroll 10
        for (const std::uint32_t column : columns) cells += std::popcount(column);
        return cells;
    }

    bool can_occur(int rows) const { return max_height() <= rows && board().full_rows() == 0; }

    // Drops the piece, which must stay within 20 rows, and returns the lines cleared.
    int play(const Drop& drop);

    bool operator==(const Stack&) const = default;
};

}  // namespace longbar
