#include "review/review.hpp"

#include <algorithm>
#include <numeric>

#include "arena/recorded_moves.hpp"
#include "core/text.hpp"
#include "players/opening.hpp"

namespace longbar {

namespace {

// The severity from which each grade after Best begins.
constexpr std::array kGradeFloors{0.01, 0.1, 0.3, 1.0};

double worth_of_a_tetris(const Player& judge, const Situation& situation) {
    if (judge.rates_in_points()) return clear_points(4, situation.level);
    const MoveList moves = legal_moves(situation);
    std::vector<Rating> ratings(moves.size());
    judge.rate(situation, moves, ratings);
    std::ranges::sort(ratings);
    return judge.shown(ratings.back()) - judge.shown(ratings[(ratings.size() - 1) / 2]);
}

// A piece that locks within the reaction time was placed unseen, so what came next is luck and must not be judged.
Situation as_known(Situation situation, Placement placement) {
    const Falling from = spawned(situation);
    if (!opens_blind(situation.rules, from)) return situation;
    const MoveList locked = Reach(situation).at_age(from, situation.rules.limits.reaction_frames).locked;
    if (std::ranges::count(locked, placement, &Move::placement) > 0) situation.next.reset();
    return situation;
}

MoveReview review_move(const Turn& turn, const Situation& situation, const Player& judge) {
    const auto played = move_to(situation, turn.placement);
    MoveReview review{.turn = turn, .best = turn.placement, .reachable = played.has_value()};
    review.turn.next = situation.next;
    const auto best = decide(judge, situation);
    if (!best || best->placement == turn.placement) return review;

    // The two are rated by themselves, so that a searching judge looks equally deep into both.
    const std::array pair{*best, played.value_or(Move{turn.placement, best->das_charge})};
    std::array<Rating, 2> ratings{};
    judge.rate(as_known(situation, turn.placement), pair, ratings);
    review.loss = std::max(judge.shown(ratings[0]) - judge.shown(ratings[1]), 0.0);
    if (review.loss > 0 || !played) review.best = best->placement;
    if (review.loss > 0) {
        const double tetris = worth_of_a_tetris(judge, situation);
        review.severity = tetris > 0 ? review.loss / tetris : 1;
    }
    return review;
}

GameTally tally_of(std::span<const MoveReview> moves, const Rules& rules) {
    GameTally tally;
    int drought = 0;
    for (const MoveReview& move : moves) {
        Situation situation = situation_of(move.turn, rules);
        const Clear clear = play_move(situation, {move.turn.placement});
        tally.lines += clear.rows;
        tally.points += clear.points;
        if (clear.rows == 4) ++tally.tetrises;
        if (move.turn.after_gap) {
            ++tally.gaps;
            drought = 0;
        }
        drought = situation.piece == Piece::I ? 0 : drought + 1;
        if (drought == kDroughtPieces) ++tally.droughts;
        tally.longest_drought = std::max(tally.longest_drought, drought);
        tally.total_loss += move.loss;
        tally.mean_loss += move.loss / static_cast<double>(moves.size());
        tally.mean_severity += move.severity / static_cast<double>(moves.size());
        ++tally.grades[static_cast<int>(move.grade())];
    }
    return tally;
}

std::vector<std::size_t> worst_of(std::span<const MoveReview> moves) {
    std::vector<std::size_t> order(moves.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t move) { return moves[move].grade() == Grade::Best; });
    std::ranges::sort(order, {}, [&](std::size_t move) { return std::pair(-moves[move].loss, move); });
    order.resize(std::min(order.size(), kWorstMoves));
    return order;
}

}  // namespace

std::string_view name_of(Grade grade) {
    constexpr std::array<std::string_view, kGrades.size()> kNames{"best", "good", "inaccuracy", "mistake", "blunder"};
    return kNames[static_cast<int>(grade)];
}

Grade grade_of(double severity) {
    return kGrades[std::ranges::upper_bound(kGradeFloors, severity) - kGradeFloors.begin()];
}

Status check_reviewable(std::span<const GameRecord> records) {
    std::int64_t moves = 0;
    for (const GameRecord& record : records) moves += std::ssize(record.turns);
    if (moves == 0) return fail("there is no move to review");
    if (moves > static_cast<std::int64_t>(kMaxReviewedMoves)) {
        return fail("there are {} moves; a review takes at most {}", with_commas(moves),
                    with_commas(kMaxReviewedMoves));
    }
    return {};
}

GameReview review_game(const GameRecord& record, const Player& judge, const ReviewRules& limits, Executor& executor,
                       const std::function<void()>& on_move) {
    const std::vector<Situation> situations = situations_of(record, limits.rules);
    GameReview review{record.origin, record.player, record.game, limits, std::vector<MoveReview>(situations.size())};
    executor.for_each(situations.size(), [&](std::size_t index) {
        if (executor.stopping()) return;
        review.moves[index] = review_move(record.turns[index], situations[index], judge);
        if (on_move) on_move();
    });
    if (executor.stopping()) return review;
    review.worst = worst_of(review.moves);
    review.tally = tally_of(review.moves, limits.rules);
    return review;
}

}  // namespace longbar
