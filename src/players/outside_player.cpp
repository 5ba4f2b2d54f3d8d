#include "players/outside_player.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

namespace longbar {

namespace {

constexpr double kTieShare = 1e-12;
constexpr int kDroppedBits = 13;  // of a double's 63, which leaves the 50 of a rating
constexpr Rating kNeverRating = -(Rating{1} << 50);
constexpr double kNeverShown = -(1 << 30);

bool is_below(double number, double leader) {
    return std::isinf(leader) ? number < leader : leader - number > kTieShare * std::abs(leader);
}

// Raises each number to the highest one that it ties with.
void join_ties(std::span<double> numbers) {
    std::vector<std::size_t> order(numbers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater(), [&](std::size_t index) { return numbers[index]; });
    double leader = numbers[order.front()];
    for (const std::size_t index : order) {
        if (is_below(numbers[index], leader)) leader = numbers[index];
        numbers[index] = leader;
    }
}

Rating leading_bits(double number) {
    if (std::isinf(number)) return kNeverRating;
    const Rating size = std::bit_cast<Rating>(std::abs(number)) >> kDroppedBits;
    return number < 0 ? -size : size;
}

// The largest size that is told from larger ones. A few huge numbers, as for forbidden moves, must not drown the rest.
double ceiling_of(std::span<const double> numbers) {
    constexpr double kAboveUsual = 1 << 20;
    std::vector<double> sizes;
    for (const double number : numbers) {
        if (std::isfinite(number) && number != 0) sizes.push_back(std::abs(number));
    }
    if (sizes.empty()) return 1;
    std::ranges::sort(sizes);
    const double best = std::ranges::max(numbers);
    return std::min(sizes.back(), kAboveUsual * std::max(sizes[sizes.size() / 4], std::abs(best)));
}

}  // namespace

std::size_t first_of_best(std::span<const double> numbers) {
    const double best = std::ranges::max(numbers);
    return std::ranges::find_if(numbers, [&](double number) { return !is_below(number, best); }) - numbers.begin();
}

std::size_t OutsidePlayer::choose(const Situation& situation, std::span<const Move> moves) const {
    std::array<double, kMaxMoves> storage;
    const auto numbers = std::span(storage).first(moves.size());
    ask(situation, moves, numbers);
    return first_of_best(numbers);
}

void OutsidePlayer::rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const {
    if (moves.empty()) return;
    std::vector<double> numbers(moves.size());
    ask(situation, moves, numbers);
    join_ties(numbers);
    std::ranges::transform(numbers, ratings.begin(), leading_bits);
}

double OutsidePlayer::shown(Rating rating) const {
    if (rating <= kNeverRating) return kNeverShown;
    return std::copysign(std::bit_cast<double>(std::abs(rating) << kDroppedBits), rating);
}

void OutsidePlayer::rate_by_next(const Situation& situation, std::span<const Move> moves,
                                 std::span<PerPiece<Rating>> ratings) const {
    constexpr double kSteps = Rating{1} << 46;
    if (moves.empty()) return;
    std::vector<double> numbers(kPieceCount * moves.size());
    Situation supposed = situation;
    for (const Piece next : kPieces) {
        supposed.next = next;
        ask(supposed, moves, std::span(numbers).subspan(index_of(next) * moves.size(), moves.size()));
    }
    join_ties(numbers);
    const double ceiling = ceiling_of(numbers);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const double share = std::max(numbers[index] / ceiling, -1.0);
        ratings[index % moves.size()][index / moves.size()] =
            std::isinf(numbers[index]) ? kNeverRating : std::llround(share * kSteps);
    }
}

}  // namespace longbar
