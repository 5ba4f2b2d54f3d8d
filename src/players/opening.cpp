#include "players/opening.hpp"

#include <algorithm>

#include "core/piece_source.hpp"

namespace longbar {

namespace {

constexpr Rating kLost = -(Rating{1} << 52);

}  // namespace

bool opens_blind(const Rules& rules, const Falling& from) {
    return rules.set == RuleSet::Nes && rules.preview && (from.may_prehold || from.age < rules.limits.reaction_frames);
}

OpeningPlanner::OpeningPlanner(const Situation& situation, const Reach& reach, const Falling& from)
    : reach_(reach), from_(from), reaction_frames_(situation.rules.limits.reaction_frames) {
    const MoveList moves = reach.moves(from);
    moves_.assign(moves.begin(), moves.end());
    placements_ = moves.size();
    if (situation.rules.limits.das && 2 * placements_ <= kMaxMoves) {
        for (const Move move : moves) moves_.push_back({move.placement, 0});
    }
}

Rating OpeningPlanner::expected_rating(std::span<const Move> adjustments,
                                       std::span<const PerPiece<Rating>> ratings) const {
    PerPiece<Rating> best;
    best.fill(kLost);
    std::size_t index = 0;
    for (const Move move : adjustments) {
        // Both lists are in Reach's order, and the adjustments are among the moves.
        while (moves_[index].placement != move.placement) ++index;
        const int full = moves_[index].das_charge;
        const int missing = moves_.size() > placements_ ? full - move.das_charge : 0;
        for (int next = 0; next < kPieceCount; ++next) {
            Rating rating = ratings[index][next];
            if (missing > 0)
                rating -= std::max<Rating>(rating - ratings[placements_ + index][next], 0) * missing / full;
            best[next] = std::max(best[next], rating);
        }
    }
    return expected_after(from_.at.piece(), best);
}

Opening OpeningPlanner::best(std::span<const PerPiece<Rating>> ratings, int max_tries) const {
    PerPiece<std::size_t> favourites{};
    for (std::size_t move = 0; move < placements_; ++move) {
        for (int next = 0; next < kPieceCount; ++next) {
            if (ratings[move][next] > ratings[favourites[next]][next]) favourites[next] = move;
        }
    }
    const Rating ideal = expected_rating(legal(), ratings);

    const Reach::Snapshot snapshot = reach_.at_age(from_, reaction_frames_);
    Opening best{moves_.front(), kLost - 1};
    for (const Move& move : snapshot.locked) {
        const Rating expected = expected_rating({&move, 1}, ratings);
        if (expected > best.expected) best = {move, expected};
    }

    std::vector<std::pair<int, std::size_t>> by_promise;
    by_promise.reserve(snapshot.states.size());
    for (const Falling& state : snapshot.states) {
        int distance = 0;
        for (const std::size_t move : favourites) distance += inputs_between(state.at, moves_[move].placement);
        by_promise.emplace_back(distance * (kFullCharge + 1) - state.hand.charge, by_promise.size());
    }
    std::ranges::sort(by_promise);
    for (const auto& [promise, index] : by_promise) {
        if (best.expected >= ideal || (max_tries-- <= 0 && best.expected > kLost)) break;
        const Rating expected = expected_rating(reach_.moves(snapshot.states[index]), ratings);
        if (expected > best.expected) best = {snapshot.states[index], expected};
    }
    return best;
}

std::optional<Opening> plan_opening(const Player& player, const Situation& situation, const Reach& reach,
                                    const Falling& from) {
    Situation blind = situation;
    blind.next.reset();
    const OpeningPlanner planner(blind, reach, from);
    if (planner.moves().empty()) return std::nullopt;
    std::vector<PerPiece<Rating>> ratings(planner.moves().size());
    player.rate_by_next(blind, planner.moves(), ratings);
    return planner.best(ratings);
}

std::optional<Move> decide(const Player& player, const Situation& situation) {
    const auto choose = [&](const MoveList& moves) {
        return moves.empty() ? std::nullopt : std::optional(moves[player.choose(situation, moves)]);
    };
    const Falling from = spawned(situation);
    if (!opens_blind(situation.rules, from)) return choose(legal_moves(situation));
    const Reach reach(situation);
    const auto opening = plan_opening(player, situation, reach, from);
    if (!opening) return std::nullopt;
    if (const auto* move = std::get_if<Move>(&opening->goal)) return *move;
    return choose(reach.moves(*std::get_if<Falling>(&opening->goal)));
}

}  // namespace longbar
