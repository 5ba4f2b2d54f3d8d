#include "actions.hpp"

#include <algorithm>

#include "core/drops.hpp"
#include "nes/reach.hpp"

namespace longbar::python {

namespace {

// The drop's action is this plus the pivot's column.
constexpr std::array<int, kOrientationCount> kActionAtColumnZero = [] {
    std::array<int, kOrientationCount> actions{};
    for (const Piece piece : kPieces) {
        for (int turns = 0; turns < orientation_count(piece); ++turns) {
            const Orientation orientation = turned(spawn_orientation(piece), turns);
            const int left = std::ranges::min(offsets_of(orientation), {}, &Cell::column).column;
            actions[index_of(orientation)] = turns * kColumns + left;
        }
    }
    return actions;
}();

int drop_action_of(Placement placement) { return kActionAtColumnZero[index_of(placement.orientation)] + placement.x; }

// Whether a piece at rest has a block somewhere above it, and so is no straight drop.
bool is_tucked(const Board& board, Placement placement) {
    Column above = 0;
#pragma GCC unroll 4
    for (const Cell offset : offsets_of(placement.orientation)) {
        above |= (board.columns[placement.x + offset.column] & kVisibleRows) >> (kRows - 1 - placement.y - offset.row);
    }
    return above != 0;
}

Action action_at(int depth, Placement placement) {
    return static_cast<Action>(std::min(depth, kDepths - 1) * kDropActions + drop_action_of(placement));
}

// A piece's drops on an empty board.
struct DropActions {
    std::uint64_t all = 0;
    std::array<Placement, kDropActions> placements{};
};

const PerPiece<DropActions> kDropsByPiece = [] {
    PerPiece<DropActions> drops;
    for (const Piece piece : kPieces) {
        for (const Move move : straight_drops({}, piece)) {
            const int action = drop_action_of(move.placement);
            drops[index_of(piece)].all |= std::uint64_t{1} << action;
            drops[index_of(piece)].placements[action] = move.placement;
        }
    }
    return drops;
}();

}  // namespace

void write_actions(const Board& board, std::span<const Move> legal, Action* actions) {
    std::array<std::uint8_t, kDropActions> tucks{};
    for (const Move move : legal) {
        const int tucked = is_tucked(board, move.placement) ? 1 : 0;
        *actions++ = action_at(tucked * (tucks[drop_action_of(move.placement)] += tucked), move.placement);
    }
}

void write_actions_of_some(const Situation& situation, std::span<const Move> moves, Action* actions) {
    const auto is_tuck = [&](Move move) { return is_tucked(situation.board, move.placement); };
    const MoveList legal = std::ranges::any_of(moves, is_tuck) ? legal_moves(situation) : MoveList();
    for (const Move move : moves) {
        const auto is_tuck_above = [&, own = move.placement](Move other) {
            return drop_action_of(other.placement) == drop_action_of(own) && other.placement.y < own.y &&
                   is_tuck(other);
        };
        const auto depth = is_tuck(move) ? 1 + std::ranges::count_if(legal, is_tuck_above) : 0;
        *actions++ = action_at(static_cast<int>(depth), move.placement);
    }
}

// A drop stays within the board if each of its cells would be clear of the stack with the piece under the ceiling.
std::uint64_t open_drops(const Situation& situation) {
    const int height = situation.rules.height;
    const DropActions& drops = kDropsByPiece[index_of(situation.piece)];
    if (situation.board.max_height() + 4 <= height) return drops.all;

    std::array<std::uint64_t, 4> free_under_ceiling{};  // by rows down from it, a bit for each column
    for (int x = 0; x < kColumns; ++x) {
        const int room = height - situation.board.height(x);
        for (int row = 0; row < 4; ++row) free_under_ceiling[row] |= std::uint64_t{room > row} << x;
    }
    std::uint64_t open = 0;
    for (int turns = 0; turns < orientation_count(situation.piece); ++turns) {
        const Cells cells = drops.placements[turns * kColumns].cells();
        std::uint64_t lefts = ~std::uint64_t{0};
        for (const Cell cell : cells) lefts &= free_under_ceiling[cell.row - cells.front().row] >> cell.column;
        open |= lefts << (turns * kColumns);
    }
    return open;
}

Move drop_of(const Situation& situation, int action) {
    const Placement above = kDropsByPiece[index_of(situation.piece)].placements[action];
    return {dropped(situation.board, above.orientation, above.x)};
}

}  // namespace longbar::python
