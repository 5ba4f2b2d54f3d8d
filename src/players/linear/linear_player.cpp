#include "players/linear/linear_player.hpp"

#include <algorithm>
#include <numeric>

#include "core/piece_source.hpp"
#include "nes/reach.hpp"

namespace longbar {

namespace {

constexpr int kDropsOfAllPieces = 162;
constexpr int kLeastSearchedMoves = 4;

using MoveSums = std::array<std::int32_t, kMaxMoves>;
using MoveOrder = std::array<std::uint16_t, kMaxMoves>;

// The first `count` indices of the order become those of the highest values, and of equal ones the earliest.
template <class Value>
MoveOrder highest_first(std::span<const Value> values, std::size_t count) {
    MoveOrder order;
    const auto all = std::span(order).first(values.size());
    std::iota(all.begin(), all.end(), 0);
    std::partial_sort(all.begin(), all.begin() + count, all.end(),
                      [&](int a, int b) { return values[a] != values[b] ? values[a] > values[b] : a < b; });
    return order;
}

Rating uniform_mean(const PerPiece<Rating>& values) {
    return std::accumulate(values.begin(), values.end(), Rating{0}) / kPieceCount;
}

}  // namespace

LinearPlayer::LinearPlayer(LinearWeights weights, int search_nodes)
    : weights_(std::move(weights)),
      whole_(weights_.terms),
      all_(whole_),
      own_(whole_.of_move()),
      searched_moves_(search_nodes > 0 ? std::max(search_nodes / kDropsOfAllPieces, kLeastSearchedMoves) : 0) {}

void LinearPlayer::rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const {
    MoveSums sums;
    rate_moves(all_, situation.board, situation.rules.height, moves, sums);
    std::copy_n(sums.begin(), moves.size(), ratings.begin());
    if (!situation.next) {
        if (searched_moves_ > 0 && !moves.empty()) search(situation, moves, ratings.first(moves.size()));
        return;
    }
    rate_moves(own_, situation.board, situation.rules.height, moves, sums);
    for (std::size_t index = 0; index < moves.size(); ++index) {
        Situation after = situation;
        play_move(after, moves[index]);
        const auto reply = best_reply(after, *situation.next);
        ratings[index] = reply ? sums[index] + *reply : ratings[index] - kDoomPenalty;
    }
}

std::optional<Rating> LinearPlayer::best_reply(Situation after, Piece next) const {
    after.piece = next;
    if (after.rules.set != RuleSet::Nes) {
        DropSums sums;
        const int best = rate_drops(all_, Stack(after.board), after.rules.height, next, sums);
        return sums[best] == kLosingDrop ? std::nullopt : std::optional<Rating>(sums[best]);
    }
    const MoveList replies = legal_moves(after);
    if (replies.empty()) return std::nullopt;
    MoveSums sums;
    rate_moves(all_, after.board, after.rules.height, replies, sums);
    return *std::max_element(sums.begin(), sums.begin() + replies.size());
}

Rating LinearPlayer::mean_reply(const Situation& situation, Move move) const {
    Situation after = situation;
    play_move(after, move);
    PerPiece<Rating> replies;
    for (const Piece next : kPieces) replies[index_of(next)] = best_reply(after, next).value_or(-kDoomPenalty);
    return situation.rules.set == RuleSet::Research ? uniform_mean(replies) : expected_after(situation.piece, replies);
}

void LinearPlayer::search(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const {
    const std::size_t searched = std::min(searched_moves_, moves.size());
    const MoveOrder order = highest_first<Rating>(ratings, searched);
    const Rating last_sum = ratings[order[searched - 1]];
    MoveSums own;
    rate_moves(own_, situation.board, situation.rules.height, moves, own);
    Rating lowest = std::numeric_limits<Rating>::max();
    for (const std::size_t index : std::span(order).first(searched)) {
        ratings[index] = own[index] + mean_reply(situation, moves[index]);
        lowest = std::min(lowest, ratings[index]);
    }
    for (std::size_t rank = searched; rank < moves.size(); ++rank) ratings[order[rank]] += lowest - last_sum - 1;
}

int LinearPlayer::search_drops(const Stack& stack, int height, Piece piece, const DropSums& sums) const {
    const std::span<const Drop> drops = drops_of(piece);
    const std::size_t searched = std::min(searched_moves_, drops.size());
    const MoveOrder order = highest_first<std::int32_t>(std::span(sums).first(drops.size()), searched);
    DropSums own;
    rate_drops(own_, stack, height, piece, own);
    int best = 0;
    Rating highest = std::numeric_limits<Rating>::min();
    for (const int index : std::span(order).first(searched)) {
        if (sums[index] == kLosingDrop) break;
        Stack after = stack;
        after.play(drops[index]);
        PerPiece<Rating> replies;
        for (const Piece next : kPieces) {
            DropSums reply_sums;
            const int reply = rate_drops(all_, after, height, next, reply_sums);
            replies[index_of(next)] = reply_sums[reply] == kLosingDrop ? -kDoomPenalty : reply_sums[reply];
        }
        const Rating rating = own[index] + uniform_mean(replies);
        if (rating > highest || (rating == highest && index < best)) best = index;
        highest = std::max(highest, rating);
    }
    return best;
}

std::optional<int> LinearPlayer::play_drop(Stack& stack, int height, Piece piece) const {
    DropSums sums;
    int best = rate_drops(all_, stack, height, piece, sums);
    if (sums[best] == kLosingDrop) return std::nullopt;
    if (searched_moves_ > 0) best = search_drops(stack, height, piece, sums);
    return stack.play(drops_of(piece)[best]);
}

}  // namespace longbar
