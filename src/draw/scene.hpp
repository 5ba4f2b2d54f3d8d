#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "draw/picture.hpp"
#include "nes/console.hpp"

namespace longbar {

// What a picture of a game shows, for whichever screen draws it.
struct Scene {
    std::array<std::uint8_t, kCells> blocks{};  // block kinds row by row from the top, with the falling piece
    std::optional<Piece> next;
    int level = 0;
    std::int64_t lines = 0;
    std::int64_t score = 0;

    std::uint8_t& block(int row, int column) { return blocks[row * kColumns + column]; }
    std::uint8_t block(int row, int column) const { return blocks[row * kColumns + column]; }

    void draw(Placement placement);

    // Draws a piece and removes the rows that it fills, to keep the colours of a game that is played a placement at a
    // time.
    void lock(Placement placement);

    bool operator==(const Scene&) const = default;
};

// With the falling piece, and with cleared rows being wiped from the centre.
Scene scene_of(const Console& console, bool preview = true);

// Longbar's own colours. Like the original's, they change with the level and repeat every ten.
Rgb block_colour(std::uint8_t kind, int level);

}  // namespace longbar
