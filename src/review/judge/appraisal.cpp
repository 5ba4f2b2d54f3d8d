#include "review/judge/appraisal.hpp"

#include <algorithm>
#include <limits>

#include "people/judgement.hpp"
#include "people/stack_shape.hpp"
#include "players/opening.hpp"
#include "review/judge/judge.hpp"

namespace longbar {

namespace {

// No deeper search brings a move back from this weight.
constexpr double kBeyondDoubt = 1.5;
constexpr double kJustUnflagged = kFlagWeight - 0.001;

// Such a judge plays for lines or imitates people, so that it likes another move says little about the score. It may
// flag a move only for plain harm: a tetris that is passed up, or more covered cells than after its own move.
double most_weight_without_points(const Situation& situation, Move better, Move move) {
    constexpr double kAny = std::numeric_limits<double>::max();
    if (situation.rules.set == RuleSet::Research) return kAny;
    Board played = situation.board;
    Board advised = situation.board;
    const int rows = played.lock(move.placement);
    int harm = advised.lock(better.placement) == 4 && rows < 4 ? 2 : 0;
    for (int column = 0; column < kColumns; ++column) {
        const int more = covered_cells(played, column) - covered_cells(advised, column);
        if (column != well_of(situation.board)) harm += more > 0 ? 1 + more / 4 : std::max(more, -1);
    }
    return std::array{kJustUnflagged, 0.29, 0.99, kAny}[std::clamp(harm, 0, 3)];
}

// Makes a player keep to some of the moves.
class Restricted : public Player {
public:
    Restricted(const Player& player, std::span<const Move> allowed) : player_(player), allowed_(allowed) {}

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override {
        rate_allowed(moves, ratings, kBarred, [&](auto some, auto out) { player_.rate(situation, some, out); });
    }

    void rate_by_next(const Situation& situation, std::span<const Move> moves,
                      std::span<PerPiece<Rating>> ratings) const override {
        PerPiece<Rating> barred;
        barred.fill(kBarred);
        rate_allowed(moves, ratings, barred, [&](auto some, auto out) { player_.rate_by_next(situation, some, out); });
    }

private:
    static constexpr Rating kBarred = -(Rating{1} << 50);

    template <class Value, class Rate>
    void rate_allowed(std::span<const Move> moves, std::span<Value> ratings, const Value& barred, Rate rate) const {
        std::vector<Move> some;
        for (const Move move : moves) {
            if (holds(allowed_, move.placement)) some.push_back(move);
        }
        std::vector<Value> values(some.size());
        if (!some.empty()) rate(std::span<const Move>(some), std::span(values));
        auto value = values.begin();
        for (std::size_t index = 0; index < moves.size(); ++index) {
            ratings[index] = holds(allowed_, moves[index].placement) ? *value++ : barred;
        }
    }

    const Player& player_;
    std::span<const Move> allowed_;
};

}  // namespace

Appraisal::Appraisal(const Situation& situation, const Skill& skill, const Player& judge)
    : situation_(situation),
      skill_(skill),
      judge_(judge),
      reliable_(reliable_moves(situation, skill)),
      advised_(decide(judge, situation)) {
    if (advised_ && !is_reliable(advised_->placement)) advised_ = decide(Restricted(judge, reliable_), situation);
}

const std::vector<RatedMove>& Appraisal::ranked() const {
    if (ranked_.empty()) ranked_ = ranked_moves(judge_, situation_);
    return ranked_;
}

// The two are rated by themselves, so that a searching judge looks equally deep into both.
Cost Appraisal::cost_of(const Player& judge, const Situation& situation, Move better, Move move) const {
    std::array<Rating, 2> ratings{};
    judge.rate(situation, std::array{better, move}, ratings);
    const Rating shortfall = ratings[0] - ratings[1];
    if (shortfall <= 0) return {};
    const double gap = std::abs(judge.shown(ratings[0]) - judge.shown(ratings[1]));
    const double loss = rounded(gap);
    std::vector<Rating> all;
    for (const RatedMove& each : ranked()) all.push_back(each.rating);
    const double unit = yardstick(judge_, all, situation_.level);
    if (judge_.rates_in_points())
        return {shortfall, loss, rounded(loss / clear_points(4, situation_.level)), rounded(loss / unit)};
    const double severity = unit > 0 ? rounded(gap / unit) : 1;
    return {shortfall, loss, severity, std::min(severity, most_weight_without_points(situation_, better, move))};
}

Cost Appraisal::first_cost(const Situation& situation, Move move) const {
    return cost_of(judge_, situation, *advised_, move);
}

// A move is charged only what every search holds against it.
Cost Appraisal::checked(Cost cost, const Situation& situation, Move move) const {
    const auto* deep = dynamic_cast<const DeepJudge*>(&judge_);
    if (deep == nullptr) return cost;
    double deepest = cost.weight;
    for (const auto& twin : deep->twins()) {
        if (!cost.is_flagged() || cost.weight > kBeyondDoubt) break;
        const Cost again = cost_of(*twin, situation, *advised_, move);
        deepest = again.weight;
        if (again.shortfall < cost.shortfall) cost = again;
    }
    const double sure_from = kFlagWeight + deep->doubt(situation);
    if (!cost.is_flagged() || deepest < sure_from) {
        cost.weight = std::min(rounded(cost.weight * kFlagWeight / sure_from), kJustUnflagged);
    }
    return cost;
}

Situation Appraisal::without_next() const {
    Situation blind = situation_;
    blind.next.reset();
    return blind;
}

bool Appraisal::locks_unseen(Placement placement) const {
    const Falling from = spawned(situation_);
    return opens_blind(situation_.rules, from) &&
           holds(Reach(situation_).at_age(from, situation_.rules.limits.reaction_frames).locked, placement);
}

// Whether a piece on its way to `from` could still go to the advised place once the next piece was seen.
bool Appraisal::could_adjust(Placement from) const {
    const Falling spawn = spawned(situation_);
    if (!opens_blind(situation_.rules, spawn)) return true;
    const Reach reach(situation_);
    std::vector<Falling> states = reach.at_age(spawn, situation_.rules.limits.reaction_frames).states;
    const auto distance = [&](const Falling& state) { return inputs_between(state.at, from); };
    std::ranges::stable_sort(states, {}, distance);
    std::optional<int> nearest;  // a player heads straight for the place that they have in mind
    for (const Falling& state : states) {
        if (nearest && distance(state) > *nearest + 1) break;
        const MoveList moves = reach.moves(state);
        if (!holds(moves, from)) continue;
        if (holds(moves, advised_->placement)) return true;
        if (!nearest) nearest = distance(state);
    }
    return !nearest;
}

// What came next is luck, as far as it was seen too late to act on.
Cost Appraisal::cost(Move move) const {
    if (!advised_ || move.placement == advised_->placement) return {};
    const Situation blind = without_next();
    if (locks_unseen(move.placement)) return checked(first_cost(blind, move), blind, move);
    const Cost seen = first_cost(situation_, move);
    if (!situation_.next || !seen.is_flagged() || could_adjust(move.placement)) return checked(seen, situation_, move);
    const Cost unseen = checked(first_cost(blind, move), blind, move);
    if (!unseen.is_flagged()) return unseen;
    return std::ranges::min(unseen, grade_of(seen.weight) >= Grade::Mistake ? seen : checked(seen, situation_, move),
                            {}, &Cost::weight);
}

Cost Appraisal::cost_without_next(Move move) const {
    if (!situation_.next || locks_unseen(move.placement)) return cost(move);
    const Situation blind = without_next();
    const Move best = reliable_[judge_.choose(blind, reliable_)];
    return best.placement == move.placement ? Cost{} : cost_of(judge_, blind, best, move);
}

std::vector<JudgedMove> Appraisal::good_moves(std::size_t most) const {
    std::vector<JudgedMove> good;
    std::size_t tries = most + 1;
    for (const RatedMove& each : ranked()) {
        if (each.move.placement == advised_->placement || !is_reliable(each.move.placement)) continue;
        if (tries-- == 0 || first_cost(situation_, each.move).is_flagged()) break;
        if (const Cost below = cost(each.move); !below.is_flagged()) good.push_back({each, below});
    }
    std::ranges::stable_sort(good, {}, [](const JudgedMove& each) { return each.cost.shortfall; });
    good.resize(std::min(good.size(), most));
    return good;
}

std::vector<JudgedMove> Appraisal::ranking(std::size_t most) const {
    std::vector<JudgedMove> judged;
    if (!advised_) return judged;
    std::size_t others = 0;
    for (const RatedMove& each : ranked()) {
        if (each.move.placement == advised_->placement || others++ < most) judged.push_back({each, cost(each.move)});
    }
    std::ranges::stable_sort(judged, {}, [&](const JudgedMove& each) {
        return std::pair(each.rated.move.placement != advised_->placement, each.cost.shortfall);
    });
    const Rating top = judged.front().rated.rating;
    for (JudgedMove& each : judged) each.rated.rating = top - each.cost.shortfall;
    return judged;
}

Situation Appraisal::turn_after(Move move) const {
    Situation after = without_next();
    play_move(after, move);
    after.piece = *situation_.next;
    return after;
}

MoveList Appraisal::next_moves(Move move) const {
    return situation_.next ? reliable_moves(turn_after(move), skill_) : MoveList{};
}

std::optional<Placement> Appraisal::follow_up(Move move) const {
    const MoveList moves = next_moves(move);
    if (moves.empty() || turn_after(move).reached_line_cap()) return std::nullopt;
    return moves[judge_.choose(turn_after(move), moves)].placement;
}

}  // namespace longbar
