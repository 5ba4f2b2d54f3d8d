#include "players/marathon/marathon.hpp"

#include <limits>

namespace longbar {

namespace {

constexpr int kPlayMargin = 5 * MarathonModel::kScoutUnit;
constexpr int kSafetyPerRow = 34;  // a row makes a life four to five times as long

}  // namespace

void Marathon::rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const {
    const int hidden = hidden_rows(situation.board.max_height(), situation.rules.height);
    std::array<int, kMaxMoves> scouted;
    int favourite = std::numeric_limits<int>::min();
    for (std::size_t first = 0; first < moves.size(); first += Views::kCapacity) {
        const auto count = static_cast<int>(std::min<std::size_t>(Views::kCapacity, moves.size() - first));
        std::array<Stack, Views::kCapacity> stacks;
        for (int index = 0; index < count; ++index) {
            Board board = situation.board;
            lock_piece(board, moves[first + index].placement, situation.rules.set);
            stacks[index] = Stack(board);
        }
        Views views;
        view_stacks(std::span(stacks).first(count), hidden, views);
        for (int index = 0; index < count; ++index) {
            const bool in_view = views.room[index] >= 0;
            ratings[first + index] = in_view ? -model_.risk_of(views, index) : -(DeathRisk{kPieceCount} << kRiskBits);
            scouted[first + index] = in_view ? model_.scouted(views, index) : -MarathonModel::kEveryDrop;
            favourite = std::max(favourite, scouted[first + index]);
        }
    }
    const auto listed = [&](std::size_t move) { return scouted[move] >= favourite - kPlayMargin; };
    Rating chosen = std::numeric_limits<Rating>::min();
    for (std::size_t move = 0; move < moves.size(); ++move) {
        if (listed(move)) chosen = std::max(chosen, ratings[move]);
    }
    for (std::size_t move = 0; move < moves.size(); ++move) {
        if (!listed(move)) ratings[move] = std::min(ratings[move], chosen - 1);
    }
}

double Marathon::shown(Rating rating) const { return -log_risk(std::max<DeathRisk>(-rating, 1)); }

std::optional<int> Marathon::play_drop(Stack& stack, int height, Piece piece) const {
    const std::span<const Drop> drops = drops_of(piece);
    Views views;
    view_drops(stack, height, piece, views);
    const Shortlist list = model_.shortlist(views, static_cast<int>(drops.size()), kPlayMargin);
    if (list.size == 0) return std::nullopt;
    if (list.size == 1) return stack.play(drops[list.boards[0]]);
    int best = 0;
    DeathRisk least = std::numeric_limits<DeathRisk>::max();
    for (const int drop : list.span()) {
        const DeathRisk risk = model_.risk_of(views, drop);
        best = risk < least ? drop : best;
        least = std::min(least, risk);
    }
    return stack.play(drops[best]);
}

int Marathon::safety(const Stack& stack, int height) const {
    const int hidden = hidden_rows(stack.max_height(), height);
    Views views;
    view_stacks({&stack, 1}, hidden, views);
    // A logarithm in whole numbers, straight between the powers of two, so that it is the same on every machine.
    const DeathRisk risk = model_.risk_of(views, 0) / kPieceCount;
    const int doublings = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(risk))) - 1;
    const auto rest = static_cast<int>((risk * kSafetyPerBit >> doublings) - kSafetyPerBit);
    return (kRiskBits - doublings) * kSafetyPerBit - rest + (height - kViewRows - hidden) * kSafetyPerRow;
}

}  // namespace longbar
