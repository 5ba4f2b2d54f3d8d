#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace longbar {

// In the order of the NES's own tables.
enum class Piece : std::uint8_t { T, J, Z, O, S, L, I };

inline constexpr int kPieceCount = 7;
inline constexpr std::array kPieces{Piece::T, Piece::J, Piece::Z, Piece::O, Piece::S, Piece::L, Piece::I};
inline constexpr std::string_view kPieceLetters = "TJZOSLI";

template <class T>
using PerPiece = std::array<T, kPieceCount>;

constexpr int index_of(Piece piece) { return static_cast<int>(piece); }
constexpr char letter_of(Piece piece) { return kPieceLetters[index_of(piece)]; }

// Row 0 is the top of the field and column 0 its left.
struct Cell {
    int row = 0;
    int column = 0;
    auto operator<=>(const Cell&) const = default;
};
using Cells = std::array<Cell, 4>;

// A piece turned one way, numbered 0 to 18 as on the NES. No two orientations have the same shape.
enum class Orientation : std::uint8_t {};

inline constexpr int kOrientationCount = 19;

constexpr int index_of(Orientation orientation) { return static_cast<int>(orientation); }

struct Shape {
    Piece piece;
    Cells cells;  // offsets from the pivot, in reading order
};

// Each piece's orientations stand together, in clockwise order.
inline constexpr std::array<Shape, kOrientationCount> kShapes{{
    {Piece::T, {{{-1, 0}, {0, -1}, {0, 0}, {0, 1}}}}, {Piece::T, {{{-1, 0}, {0, 0}, {0, 1}, {1, 0}}}},
    {Piece::T, {{{0, -1}, {0, 0}, {0, 1}, {1, 0}}}},  {Piece::T, {{{-1, 0}, {0, -1}, {0, 0}, {1, 0}}}},
    {Piece::J, {{{-1, 0}, {0, 0}, {1, -1}, {1, 0}}}}, {Piece::J, {{{-1, -1}, {0, -1}, {0, 0}, {0, 1}}}},
    {Piece::J, {{{-1, 0}, {-1, 1}, {0, 0}, {1, 0}}}}, {Piece::J, {{{0, -1}, {0, 0}, {0, 1}, {1, 1}}}},
    {Piece::Z, {{{0, -1}, {0, 0}, {1, 0}, {1, 1}}}},  {Piece::Z, {{{-1, 1}, {0, 0}, {0, 1}, {1, 0}}}},
    {Piece::O, {{{0, -1}, {0, 0}, {1, -1}, {1, 0}}}}, {Piece::S, {{{0, 0}, {0, 1}, {1, -1}, {1, 0}}}},
    {Piece::S, {{{-1, 0}, {0, 0}, {0, 1}, {1, 1}}}},  {Piece::L, {{{-1, 0}, {0, 0}, {1, 0}, {1, 1}}}},
    {Piece::L, {{{0, -1}, {0, 0}, {0, 1}, {1, -1}}}}, {Piece::L, {{{-1, -1}, {-1, 0}, {0, 0}, {1, 0}}}},
    {Piece::L, {{{-1, 1}, {0, -1}, {0, 0}, {0, 1}}}}, {Piece::I, {{{-2, 0}, {-1, 0}, {0, 0}, {1, 0}}}},
    {Piece::I, {{{0, -2}, {0, -1}, {0, 0}, {0, 1}}}},
}};

constexpr Piece piece_of(Orientation orientation) { return kShapes[index_of(orientation)].piece; }
constexpr const Cells& offsets_of(Orientation orientation) { return kShapes[index_of(orientation)].cells; }

constexpr int orientation_count(Piece piece) { return PerPiece<int>{4, 4, 2, 1, 2, 4, 2}[index_of(piece)]; }

constexpr Orientation first_orientation(Piece piece) {
    return static_cast<Orientation>(PerPiece<int>{0, 4, 8, 10, 11, 13, 17}[index_of(piece)]);
}

constexpr Orientation spawn_orientation(Piece piece) {
    return static_cast<Orientation>(PerPiece<int>{2, 7, 8, 10, 11, 14, 18}[index_of(piece)]);
}

// Quarter turns count clockwise and may be negative.
constexpr Orientation turned(Orientation orientation, int quarter_turns) {
    const Piece piece = piece_of(orientation);
    const int first = index_of(first_orientation(piece));
    return static_cast<Orientation>(first +
                                    ((index_of(orientation) - first + quarter_turns) & (orientation_count(piece) - 1)));
}

// The NES draws blocks in three looks: 1 for T, O and I, 2 for Z and L, 3 for J and S.
constexpr std::uint8_t block_kind(Piece piece) { return PerPiece<std::uint8_t>{1, 3, 2, 1, 3, 2, 1}[index_of(piece)]; }

// A piece at a place in the field, falling or at rest. Equal cells mean equal placements.
struct Placement {
    Orientation orientation{};
    std::int8_t x = 0;  // the pivot's column
    std::int8_t y = 0;  // the pivot's row, which tells a tuck from a plain drop

    constexpr Piece piece() const { return piece_of(orientation); }

    constexpr Cells cells() const {
        Cells cells = offsets_of(orientation);
        for (Cell& cell : cells) cell = {cell.row + y, cell.column + x};
        return cells;
    }

    constexpr Placement moved(int columns, int rows) const {
        return {orientation, static_cast<std::int8_t>(x + columns), static_cast<std::int8_t>(y + rows)};
    }
    constexpr Placement turned(int quarter_turns) const { return {longbar::turned(orientation, quarter_turns), x, y}; }

    auto operator<=>(const Placement&) const = default;
};

constexpr Placement spawn_placement(Piece piece) { return {spawn_orientation(piece), 5, 0}; }

// The shifts and quarter turns from one placement of a piece to another, whatever their rows.
constexpr int inputs_between(Placement from, Placement to) {
    const int turns = (index_of(to.orientation) - index_of(from.orientation)) & 3;
    return (from.x < to.x ? to.x - from.x : from.x - to.x) + (turns == 3 ? 1 : turns);
}

}  // namespace longbar
