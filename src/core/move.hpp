#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/board.hpp"

namespace longbar {

// A placement, and the DAS charge that the way there leaves for the next piece (0 unless the player holds keys).
struct Move {
    Placement placement;
    std::uint8_t das_charge = 0;

    bool operator==(const Move&) const = default;
};

// A piece cannot rest on two adjacent rows of one column, so at most every other row counts.
inline constexpr std::size_t kMaxMoves = 4 * kColumns * kRows / 2;

// The moves of one piece, kept on the stack.
class MoveList {
public:
    MoveList() {}  // the union spares clearing storage that most lists never use

    void push_back(Move move) {
        assert(size_ < kMaxMoves);
        moves_[size_++] = move;
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const Move* data() const { return moves_; }
    const Move* begin() const { return moves_; }
    const Move* end() const { return moves_ + size_; }
    const Move& operator[](std::size_t index) const { return moves_[index]; }

private:
    union {
        Move moves_[kMaxMoves];
    };
    std::size_t size_ = 0;
};

}  // namespace longbar
