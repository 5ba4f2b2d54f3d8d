#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/result.hpp"
#include "core/situation.hpp"

namespace longbar {

// What a network is shown.
enum class CnnInput : std::uint8_t {
    Article,  // one plane: the board with its gaps filled, and the piece at its own place in the margins
    Holes,    // and a second plane with the holes
    Full,     // and in that plane also the next piece at its own place, and the speed of the level
};

std::string_view name_of(CnnInput input);
Result<CnnInput> parse_cnn_input(std::string_view name);

inline constexpr int kPictureSide = 20;
inline constexpr int kPictureMargin = 5;  // blank columns on each side of the board
inline constexpr int kMaxPlanes = 2;

constexpr int plane_count(CnnInput input) { return input == CnnInput::Article ? 1 : 2; }

// A network's input: planes of 20x20 pixels, each black or white.
struct CnnPicture {
    std::array<std::array<Column, kPictureSide>, kMaxPlanes> planes{};

    bool lit(int plane, int row, int column) const { return (planes[plane][column] & row_bit(row)) != 0; }

    // In the order that the layers read: column by column, each from the top, with a pixel's planes together.
    template <class Value>
    void unpack(int count, Value white, Value* values) const {
        for (int column = 0; column < kPictureSide; ++column) {
            for (int row = 0; row < kPictureSide; ++row) {
                for (int plane = 0; plane < count; ++plane) *values++ = white * Value(lit(plane, row, column));
            }
        }
    }

    bool operator==(const CnnPicture&) const = default;
};

// Fills every empty cell that lies under a filled one.
Board without_gaps(const Board& board);

CnnPicture picture_of(const Situation& situation, CnnInput input);

// An action is 11 x rotation + column. The rotation counts quarter turns clockwise from the spawn, and the column
// places the piece's 4x4 box on a board that has two hidden columns on each side.
inline constexpr int kActionColumns = 11;
inline constexpr int kActionRotations = 4;
inline constexpr int kActions = kActionRotations * kActionColumns;

using PerAction = std::array<float, kActions>;

// Of the rotations that look alike, the first. A tuck gets the action of the drop above it.
int action_of(Placement placement);

PerAction softmax(const PerAction& logits);

}  // namespace longbar
