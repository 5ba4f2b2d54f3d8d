#include "players/value/search.hpp"

#include <algorithm>

#include "core/piece_source.hpp"

namespace longbar {

namespace {

constexpr int kOpeningsTried = 4;

Reach reach_for_search(Situation situation, int slowest_level) {
    // Holding with quick taps gets nearly as far as the DAS-only rule, in a tenth of the time.
    InputLimits& limits = situation.rules.limits;
    limits.quick_tap = std::exchange(limits.das_only, false) || limits.quick_tap;
    if (situation.gravity().frames > gravity_at(slowest_level, {}, situation.rules.region).frames) {
        situation.level = slowest_level;
        situation.rules.killscreen.reset();
    }
    return Reach(situation);
}

// The empty cells that a piece covers, two at most in a column: capping a deep well is often right.
int cells_covered(const std::array<int, kColumns>& heights, Placement placement) {
    static constexpr auto kUndersides = [] {
        std::array<std::array<Cell, 4>, kOrientationCount> undersides{};
        for (int shape = 0; shape < kOrientationCount; ++shape) {
            const Cells& cells = kShapes[shape].cells;
            std::ranges::transform(cells, undersides[shape].begin(), [&](Cell cell) {
                const bool lowest = std::ranges::count(cells, Cell{cell.row + 1, cell.column}) == 0;
                return Cell{lowest ? cell.row : 2 * kRows, cell.column};  // far below the floor, it covers nothing
            });
        }
        return undersides;
    }();
    int covered = 0;
    for (const Cell cell : kUndersides[index_of(placement.orientation)]) {
        covered += std::clamp(kRows - 1 - placement.y - cell.row - heights[placement.x + cell.column], 0, 2);
    }
    return covered;
}

}  // namespace

// The margin grows with the loss that is foretold, as the network's error does, and shrinks with the depth.
bool ValueSearch::is_contender(const Situation& situation, Rating rating, Rating best, int depth) {
    const Loss uncertain = horizon_.uncertain_part(-best, horizon_.stage(situation.lines));
    const Loss margin = std::min(kLineLoss / 4 + uncertain / 3, 4 * kTetrisLoss + uncertain / 16);
    return best - rating < margin / (1 + 2 * depth);
}

void ValueSearch::estimate(const Situation& situation, std::span<const Move> moves,
                           std::span<PerPiece<Rating>> ratings) {
    nodes_ += std::ssize(moves);
    const Stage& stage = horizon_.stage(situation.lines);
    for (std::size_t index = 0; index < moves.size(); ++index) {
        Board board = situation.board;
        const int rows = std::min(lock_piece(board, moves[index].placement, situation.rules.set), 4);
        const Stage& after = horizon_.stage(situation.lines + rows);
        const PerPiece<Loss> losses = after.losses(horizon_.net(), board, moves[index].das_charge);
        for (int next = 0; next < kPieceCount; ++next)
            ratings[index][next] = -stage.loss_through(rows, after, losses[next]);
    }
}

void ValueSearch::estimate_sound(const Situation& situation, std::span<const Move> moves,
                                 std::span<PerPiece<Rating>> ratings) {
    constexpr int kSlack = 2;  // covered cells
    if (thorough) return estimate(situation, moves, ratings);
    std::array<int, kColumns> heights;
    for (int column = 0; column < kColumns; ++column) heights[column] = situation.board.height(column);
    std::array<int, kMaxMoves> covered;
    std::ranges::transform(moves, covered.begin(), [&](Move move) { return cells_covered(heights, move.placement); });
    const int most = *std::min_element(covered.begin(), covered.begin() + moves.size()) + kSlack;
    for (std::size_t index = 0; index < moves.size(); ++index) {
        Board board = situation.board;
        if (covered[index] > most) board.add(moves[index].placement);
        if (covered[index] > most && board.full_rows() == 0) {
            ratings[index].fill(top_out(situation));
        } else {
            estimate(situation, moves.subspan(index, 1), ratings.subspan(index, 1));
        }
    }
}

Rating ValueSearch::searched(const Situation& situation, Move move, Piece next, int depth) {
    Situation after = situation;
    const int rows = std::min(play_move(after, move).rows, 4);
    after.piece = next;
    const Stage& stage = horizon_.stage(after.lines);
    const Loss later = stage.over ? 0 : -TurnSearch(*this, after, depth).value();
    return -horizon_.stage(situation.lines).loss_through(rows, stage, later);
}

TurnSearch::TurnSearch(ValueSearch& search, const Situation& situation, int depth) : situation_(situation) {
    Falling from = spawned(situation);
    from.hang_frames = 0;
    if (situation.rules.set == RuleSet::Nes)
        reach_ = reach_for_search(situation, search.horizon().slowest_searched_level());
    if (opens_blind(situation.rules, from)) {
        moves_ = planner_.emplace(situation, *reach_, from).moves();
    } else {
        plain_moves_ = reach_ ? reach_->moves(from) : legal_moves(situation);
        moves_ = plain_moves_;
    }
    const Rating top_out = search.top_out(situation);
    value_ = top_out;
    if (moves_.empty()) return;

    ratings_.resize(moves_.size());
    search.estimate_sound(situation, moves_, ratings_);
    if (situation.rules.limits.misdrops > 0) take_tolls(search);
    if (depth > 0) deepen(search, depth - 1);
    if (planner_) {
        const Opening opening = planner_->best(ratings_, kOpeningsTried);
        opening_ = opening.goal;
        value_ = std::max(opening.expected, top_out);
    } else if (situation.rules.preview) {
        PerPiece<Rating> best = ratings_.front();
        for (const PerPiece<Rating>& by_next : ratings_) {
            for (int next = 0; next < kPieceCount; ++next) best[next] = std::max(best[next], by_next[next]);
        }
        value_ = std::max(expected_after(situation.piece, best), top_out);
    } else {
        for (const PerPiece<Rating>& by_next : ratings_)
            value_ = std::max(value_, expected_after(situation.piece, by_next));
    }
}

void TurnSearch::take_tolls(ValueSearch& search) {
    const std::size_t placements = legal().size();
    SlipTolls tolls(search, situation_, legal(), std::span(ratings_).first(placements));
    const Rating top_out = search.top_out(situation_);
    tolls_.resize(moves_.size());
    for (std::size_t move = 0; move < moves_.size(); ++move) {
        if (ratings_[move][0] == top_out) continue;
        tolls_[move] = move < placements ? tolls.of(moves_[move].placement) : tolls_[move - placements];
        for (const Piece next : kPieces)
            ratings_[move][index_of(next)] = tolls_[move].on(ratings_[move][index_of(next)], next);
    }
}

Rating TurnSearch::rating(std::size_t move, Piece next) const {
    return situation_.rules.preview ? ratings_[move][index_of(next)] : expected_after(situation_.piece, ratings_[move]);
}

void TurnSearch::deepen(ValueSearch& search, int depth) {
    struct Pair {
        std::size_t best = 0;
        std::optional<std::size_t> second;
    };
    PerPiece<Pair> pairs;
    for (const Piece next : kPieces) {
        Pair& pair = pairs[index_of(next)];
        for (std::size_t move = 1; move < moves_.size(); ++move) {
            if (rating(move, next) > rating(pair.best, next)) {
                pair = {move, pair.best};
            } else if (!pair.second || rating(move, next) > rating(*pair.second, next)) {
                pair.second = move;
            }
        }
        if (pair.second && !search.is_contender(situation_, rating(*pair.second, next), rating(pair.best, next), 1)) {
            pair.second.reset();
        }
    }
    for (const Piece next : kPieces) {
        const auto [best, second] = pairs[index_of(next)];
        const auto search_on = [&](std::size_t move) {
            const Rating aimed = search.searched(situation_, moves_[move], next, depth);
            ratings_[move][index_of(next)] = tolls_.empty() ? aimed : tolls_[move].on(aimed, next);
        };
        search_on(best);
        if (second) search_on(*second);
    }
}

std::vector<Move> TurnSearch::ranked(Piece next) const {
    if (opening_ && std::holds_alternative<Move>(*opening_)) return {*std::get_if<Move>(&*opening_)};
    const MoveList adjustments = opening_ ? reach_->moves(*std::get_if<Falling>(&*opening_)) : MoveList{};
    std::vector<std::pair<Rating, Move>> rated;
    std::size_t index = 0;
    for (const Move move : opening_ ? std::span<const Move>(adjustments) : moves_) {
        while (moves_[index].placement != move.placement) ++index;
        rated.emplace_back(rating(index, next), move);
    }
    std::ranges::stable_sort(rated, std::greater{}, [](const auto& entry) { return entry.first; });
    std::vector<Move> moves(rated.size());
    std::ranges::transform(rated, moves.begin(), [](const auto& entry) { return entry.second; });
    return moves;
}

}  // namespace longbar
