#include "arena/environment.hpp"

#include <algorithm>

#include "core/drops.hpp"
#include "nes/reach.hpp"

namespace longbar {

namespace {

int drop_action_of(Placement placement) {
    int turns = 0;
    while (turned(spawn_orientation(placement.piece()), turns) != placement.orientation) ++turns;
    return turns * kColumns + std::ranges::min(placement.cells(), {}, &Cell::column).column;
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

}  // namespace

std::vector<int> actions_of(const Board& board, std::span<const Move> moves) {
    std::array<int, kDropActions> tucks{};
    std::vector<int> actions;
    actions.reserve(moves.size());
    for (const Move move : moves) {
        const int drop = drop_action_of(move.placement);
        const int depth = is_straight_drop(board, move.placement) ? 0 : std::min(++tucks[drop], kDepths - 1);
        actions.push_back(depth * kDropActions + drop);
    }
    return actions;
}

void write_cells(const Board& board, int rows, std::uint8_t* cells) {
    std::fill_n(cells, rows * kColumns, 0);
    for (int x = 0; x < kColumns; ++x) {
        for (Column rest = board.columns[x] & ((Column{1} << rows) - 1); rest != 0; rest &= rest - 1) {
            cells[(rows - 1 - std::countr_zero(rest)) * kColumns + x] = 1;
        }
    }
}

PlacementEnvironment::PlacementEnvironment(const Rules& rules, Random pieces, const GameStart& start)
    : game_(rules, pieces, start) {
    list_actions();
}

void PlacementEnvironment::list_actions() {
    const Situation& situation = game_.situation();
    if (situation.rules.set == RuleSet::Nes) {
        const MoveList moves = legal_moves(situation);
        moves_.assign(moves.begin(), moves.end());
        actions_ = actions_of(situation.board, moves);
    } else {
        open_drops_ = open_drops(situation);
    }
}

std::optional<Move> PlacementEnvironment::move_of(int action) const {
    const Situation& situation = game_.situation();
    if (action < kDropActions && (open_drops_ >> action & 1) != 0) {
        const Placement above = kDropsByPiece[index_of(situation.piece)].placements[action];
        return Move{dropped(situation.board, above.orientation, above.x)};
    }
    const auto listed = std::ranges::find(actions_, action);
    return listed == actions_.end() ? std::nullopt : std::optional(moves_[listed - actions_.begin()]);
}

StepResult PlacementEnvironment::step(int action) {
    StepResult step{.terminated = true, .illegal = true};
    if (const std::optional<Move> move = move_of(action)) {
        const std::int64_t before = game_.result().score;
        game_.play(*move);
        list_actions();
        const bool capped = game_.result().over();
        step = {game_.result().score - before, !capped && open_drops_ == 0 && moves_.empty(), capped};
    }
    over_ = step.terminated || step.truncated;
    return step;
}

void PlacementEnvironment::write_mask(bool* mask) const {
    std::fill_n(mask, action_count(game_.situation().rules.set), false);
    if (over_) return;
    for (std::uint64_t rest = open_drops_; rest != 0; rest &= rest - 1) mask[std::countr_zero(rest)] = true;
    for (const int action : actions_) mask[action] = true;
}

StepResult FrameEnvironment::step(Buttons buttons) {
    const std::int64_t before = console_.score;
    console_.step(buttons & ~button::kStart);
    scorekeeper_.watch(console_);
    const Ending ending = scorekeeper_.result().ending;
    return {console_.score - before, ending == Ending::TopOut, ending == Ending::LineCap};
}

}  // namespace longbar
