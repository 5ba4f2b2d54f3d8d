#include "players/value/champion.hpp"

#include <algorithm>
#include <numeric>

#include "core/piece_source.hpp"
#include "players/value/chances.hpp"
#include "players/value/search.hpp"

namespace longbar {

namespace {

constexpr int kDefaultNodes = 2000;
constexpr int kDefaultDasNodes = 400;  // under DAS, a node takes longer to reach

// For each depth: the most moves that are searched to it, and about the nodes that one of them takes.
struct Pass {
    std::size_t moves;
    int nodes_each;
};
constexpr std::array<Pass, 5> kPasses{{{10, 25}, {5, 300}, {4, 3500}, {3, 40'000}, {2, 450'000}}};

// Searches the contenders a piece deeper in each pass. Ratings from different depths do not compare well, so a move
// that a pass leaves out never ends above the best of those that it took.
template <class Search>
void refine(ValueSearch& search, const Situation& situation, std::span<Rating> ratings, std::int64_t nodes,
            int pieces_searched, Search searched) {
    const std::int64_t limit = search.nodes() + nodes;
    std::vector<std::size_t> order(ratings.size());
    std::iota(order.begin(), order.end(), 0);
    std::size_t contenders = order.size();
    // Of just two moves, as in a review, the gap is wanted as well as the winner. Unsearched, it comes out too wide.
    const auto contends = [&](Rating rating, Rating best, int depth) {
        return ratings.size() == 2 || search.is_contender(situation, rating, best, depth);
    };
    for (int depth = 0; depth < std::ssize(kPasses); ++depth) {
        const std::int64_t nodes_each = kPasses[depth].nodes_each * pieces_searched;
        if (contenders < 2 || search.nodes() + 2 * nodes_each > limit) return;
        const auto most = std::min(contenders, kPasses[depth].moves);
        std::ranges::partial_sort(order.begin(), order.begin() + most, order.begin() + contenders, {},
                                  [&](std::size_t move) { return std::pair(-ratings[move], move); });
        const Rating leader = ratings[order[0]];
        if (!contends(ratings[order[1]], leader, depth)) return;

        Rating best = std::numeric_limits<Rating>::min();
        for (contenders = 0; contenders < most; ++contenders) {
            Rating& rating = ratings[order[contenders]];
            const bool affordable = contenders < 2 || search.nodes() + nodes_each <= limit;
            if (!affordable || !contends(rating, std::min(leader, std::max(best, rating)), depth)) break;
            rating = searched(order[contenders], depth);
            best = std::max(best, rating);
        }
        for (const std::size_t move : std::span(order).subspan(contenders)) {
            ratings[move] = std::min(ratings[move] + std::min<Rating>(best - leader, 0), best - 1);
        }
    }
}

// One piece's moves as the network rates them, each with its risk of slipping.
class Deliberation {
public:
    Deliberation(const ValueModel& model, const Situation& given, Daring daring, std::span<const Move> moves,
                 std::span<PerPiece<Rating>> ratings)
        : situation(as_known_to(model, given)),
          horizon(horizon_of(model, as_stacked_for(situation, daring.wariness), daring)),
          search(*horizon),
          moves_(moves),
          tolls_(moves.size()) {
        search.estimate(situation, moves, ratings);
        if (situation.rules.limits.misdrops == 0) return;
        const MoveList legal = legal_moves(situation);
        SlipTolls tolls(search, situation, legal);
        for (std::size_t move = 0; move < moves.size(); ++move) {
            tolls_[move] = tolls.of(moves[move].placement);
            for (const Piece next : kPieces)
                ratings[move][index_of(next)] = tolls_[move].on(ratings[move][index_of(next)], next);
        }
    }

    Rating searched(std::size_t move, Piece next, int depth) {
        return tolls_[move].on(search.searched(situation, moves_[move], next, depth), next);
    }

    // A move that reaches the goal has all but nothing to lose.
    Rating in_points(std::size_t move, Rating rating) const {
        constexpr Loss kLeftAtStake = 1024;
        if (situation.score >= situation.rules.goal) return horizon->in_points(-rating);
        Situation after = situation;
        play_move(after, moves_[move]);
        return horizon->in_points(after.score >= situation.rules.goal ? -rating / kLeftAtStake : -rating);
    }

    const Situation situation;
    const std::unique_ptr<Horizon> horizon;
    ValueSearch search;

private:
    std::span<const Move> moves_;
    std::vector<SlipToll> tolls_;
};

}  // namespace

Champion Champion::varied(std::optional<int> search_nodes, std::optional<Loss> bonus) const {
    Champion other = *this;
    other.search_nodes_ = search_nodes;
    other.bonus_ = bonus;
    return other;
}

bool Champion::searches(const Rules& rules) const { return nodes_for(rules) >= 4 * kPasses[0].nodes_each; }

Windows Champion::windows_of(const Situation& situation) const {
    const bool deep = searches(situation.rules);
    return {*model_, situation, deep, shipped_corrections(deep).under(situation.rules)};
}

Daring Champion::daring_for(const Situation& situation) const {
    if (bonus_ || !model_->forecaster || situation.score >= situation.rules.goal.value_or(0)) return {.bonus = bonus_};
    Windows windows = windows_of(situation);
    const std::optional<Loss> bonus = bonus_for_goal(*model_->forecaster, windows, situation);
    return {.bonus = bonus, .wariness = bonus ? wariness_for(*bonus) : 1};
}

std::optional<ScoreForecast> Champion::forecast(const Situation& situation) const {
    if (!model_->forecaster || situation.rules.set == RuleSet::Research) return std::nullopt;
    Windows windows = windows_of(situation);
    const std::optional<Loss> bonus = bonus_ ? bonus_ : bonus_for_goal(*model_->forecaster, windows, situation);
    return forecast_of(*model_->forecaster, windows, situation, bonus);
}

int Champion::nodes_for(const Rules& rules) const {
    if (search_nodes_) return *search_nodes_;
    return rules.set == RuleSet::Nes && rules.limits.das ? kDefaultDasNodes : kDefaultNodes;
}

void Champion::rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const {
    std::vector<PerPiece<Rating>> by_next(moves.size());
    Deliberation thought(*model_, situation, daring_for(situation), moves, by_next);
    const std::optional<Piece> next = situation.next;
    std::ranges::transform(by_next, ratings.begin(), [&](const PerPiece<Rating>& each) {
        return next ? each[index_of(*next)] : expected_after(situation.piece, each);
    });
    refine(thought.search, situation, ratings, nodes_for(situation.rules), next ? 1 : kPieceCount,
           [&](std::size_t move, int depth) {
               if (next) return thought.searched(move, *next, depth);
               PerPiece<Rating> each;
               for (const Piece piece : kPieces) each[index_of(piece)] = thought.searched(move, piece, depth);
               return expected_after(situation.piece, each);
           });
    for (std::size_t move = 0; move < moves.size(); ++move) ratings[move] = thought.in_points(move, ratings[move]);
}

void Champion::rate_by_next(const Situation& situation, std::span<const Move> moves,
                            std::span<PerPiece<Rating>> ratings) const {
    Deliberation thought(*model_, situation, daring_for(situation), moves, ratings);
    std::vector<Rating> column(moves.size());
    for (const Piece next : kPieces) {
        for (std::size_t move = 0; move < moves.size(); ++move) column[move] = ratings[move][index_of(next)];
        refine(thought.search, situation, column, nodes_for(situation.rules) / kPieceCount, 1,
               [&](std::size_t move, int depth) { return thought.searched(move, next, depth); });
        for (std::size_t move = 0; move < moves.size(); ++move)
            ratings[move][index_of(next)] = thought.in_points(move, column[move]);
    }
}

double Champion::shown(Rating rating) const { return static_cast<double>(rating) / kLossPerPoint; }

Result<std::unique_ptr<Player>> load_champion(const TensorFile& file, std::optional<int> search_nodes) {
    LONGBAR_TRY(model, load_value_model(file));
    return std::make_unique<Champion>(std::move(model), search_nodes);
}

}  // namespace longbar
