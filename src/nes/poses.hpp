#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/board.hpp"

namespace longbar {

// Gravity does not depend on the buttons, so at any frame all the places a piece could be lie on one row.
// Poses holds them in one word, so that one shift tries a button on them all: four 16-bit lanes, one for each
// quarter turn from the spawn orientation, with a bit for each column. A piece with two orientations or one
// repeats them, and then every piece turns by rotating the word.
using Poses = std::uint64_t;

inline constexpr int kLaneBits = 16;

constexpr Poses shifted(Poses poses, int direction) { return direction > 0 ? poses << 1 : poses >> 1; }
constexpr Poses turned_either_way(Poses poses) { return std::rotl(poses, kLaneBits) | std::rotr(poses, kLaneBits); }

constexpr Poses poses_of(Placement placement) {
    Poses poses = 0;
    for (int turns = 0; turns < 4; ++turns) {
        if (turned(spawn_orientation(placement.piece()), turns) == placement.orientation) {
            poses |= Poses{1} << (turns * kLaneBits + placement.x);
        }
    }
    return poses;
}

// Where one piece fits on one board.
class Room {
public:
    Room(const Board& board, Piece piece) {
        constexpr int kReach = 2;                                     // no cell is further than this from its pivot
        std::array<std::uint16_t, kPaddedRows + 2 * kReach> empty{};  // from row -2; bit 2 is column 0
        for (int column = 0; column < kColumns; ++column) {
            for (Column rest = board.columns[column]; rest != 0; rest &= rest - 1) {
                empty[kRows + kHiddenRows - 1 - std::countr_zero(rest)] |= 1 << (column + kReach);
            }
        }
        for (int row = 0; row < kRows + kHiddenRows; ++row) empty[row] ^= kAllColumns << kReach;

        const int count = orientation_count(piece);
        for (int turns = 0; turns < count; ++turns) {
            orientations_[turns] = turned(spawn_orientation(piece), turns);
            std::array<std::uint16_t, kPaddedRows> lane;
            lane.fill(kAllColumns);
            for (const Cell offset : offsets_of(orientations_[turns])) {
                const std::uint16_t* rows = empty.data() + kHiddenRows + offset.row;
                for (int y = 0; y < kPaddedRows; ++y) lane[y] &= rows[y] >> (kReach + offset.column);
            }
            const Poses repeats = poses_of({orientations_[turns]});
            for (int y = 0; y < kRows; ++y) fitting_[y] |= lane[y] * repeats;
        }
        distinct_ = ~Poses{0} >> ((4 - count) * kLaneBits);
        turns_ = count > 1;
    }

    Poses fitting(int y) const { return fitting_[y]; }
    Poses turn(Poses poses, int y) const { return turns_ ? turned_either_way(poses) & fitting_[y] : 0; }

    // One way alone: 1 is clockwise, and -1 the other.
    Poses turn(Poses poses, int y, int way) const {
        return turns_ ? std::rotl(poses, way * kLaneBits) & fitting_[y] : 0;
    }

    // Calls visit(placement, its bit) once for each pose: by quarter turns, then from the left.
    template <class Visit>
    void for_each(Poses poses, int y, Visit visit) const {
        for (poses &= distinct_; poses != 0; poses &= poses - 1) {
            const int bit = std::countr_zero(poses);
            visit(Placement{orientations_[bit / kLaneBits]}.moved(bit % kLaneBits, y), Poses{1} << bit);
        }
    }

private:
    static constexpr int kPaddedRows = 24;  // whole vector registers
    static constexpr std::uint16_t kAllColumns = (1 << kColumns) - 1;

    std::array<Poses, kRows + 1> fitting_{};
    std::array<Orientation, 4> orientations_{};
    Poses distinct_;
    bool turns_;
};

}  // namespace longbar
