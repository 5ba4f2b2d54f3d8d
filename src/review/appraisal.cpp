#include "review/appraisal.hpp"

#include <algorithm>

#include "players/opening.hpp"
#include "review/grade.hpp"
#include "review/judge.hpp"

namespace longbar {

namespace {

// No deeper search brings a move back from this severity.
constexpr double kBeyondDoubt = 2;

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

// The two are rated by themselves, so that a searching judge looks equally deep into both.
Rating pair_gap(const Player& judge, const Situation& situation, Move better, Move move) {
    std::array<Rating, 2> ratings{};
    judge.rate(situation, std::array{better, move}, ratings);
    return std::max<Rating>(ratings[0] - ratings[1], 0);
}

}  // namespace

Appraisal::Appraisal(const Situation& situation, const Skill& skill, const Player& judge)
    : situation_(situation),
      skill_(skill),
      judge_(judge),
      reliable_(reliable_moves(situation, skill)),
      advised_(decide(judge, situation)) {
    if (advised_ && !is_reliable(advised_->placement)) advised_ = decide(Restricted(judge, reliable_), situation);
}

double Appraisal::loss(Rating shortfall) const { return rounded(judge_.shown(shortfall) - judge_.shown(0)); }

double Appraisal::severity(Rating shortfall) const {
    if (shortfall == 0) return 0;
    if (!tetris_ && judge_.rates_in_points()) tetris_ = clear_points(4, situation_.level);
    if (!tetris_) {
        const std::vector<RatedMove> ranked = ranked_moves(judge_, situation_);
        tetris_ = judge_.shown(ranked.front().rating) - judge_.shown(ranked[ranked.size() / 2].rating);
    }
    return *tetris_ > 0 ? rounded(loss(shortfall) / *tetris_) : 1;
}

// A move is charged only what both searches hold against it.
Rating Appraisal::gap(const Situation& situation, Move better, Move move) const {
    if (better == move) return 0;
    const Rating first = pair_gap(judge_, situation, better, move);
    const auto* deep = dynamic_cast<const DeepJudge*>(&judge_);
    if (deep == nullptr || severity(first) < kFlagSeverity || severity(first) > kBeyondDoubt) return first;
    return std::min(first, pair_gap(deep->deeper(), situation, better, move));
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
Rating Appraisal::shortfall(Move move) const {
    if (!advised_ || move.placement == advised_->placement) return 0;
    if (locks_unseen(move.placement)) return gap(without_next(), *advised_, move);
    const Rating seen = gap(situation_, *advised_, move);
    if (!situation_.next || severity(seen) < kFlagSeverity || could_adjust(move.placement)) return seen;
    return std::min(seen, gap(without_next(), *advised_, move));
}

Rating Appraisal::shortfall_without_next(Move move) const {
    if (!situation_.next || locks_unseen(move.placement)) return shortfall(move);
    const Situation blind = without_next();
    const Move best = reliable_[judge_.choose(blind, reliable_)];
    return best.placement == move.placement ? 0 : pair_gap(judge_, blind, best, move);
}

std::vector<RatedMove> Appraisal::good_moves(std::size_t most) const {
    std::vector<RatedMove> good;
    const std::vector<RatedMove> ranked = ranked_moves(judge_, situation_);
    std::size_t tries = most + 1;
    for (const auto& [move, rating] : ranked) {
        if (move.placement == advised_->placement || !is_reliable(move.placement)) continue;
        if (tries-- == 0 || severity(pair_gap(judge_, situation_, *advised_, move)) >= kFlagSeverity) break;
        if (const Rating below = shortfall(move); severity(below) < kFlagSeverity) good.push_back({move, below});
    }
    std::ranges::stable_sort(good, {}, &RatedMove::rating);
    good.resize(std::min(good.size(), most));
    return good;
}

std::vector<RatedMove> Appraisal::ranking() const {
    std::vector<RatedMove> ranked = ranked_moves(judge_, situation_);
    if (!advised_) return ranked;
    const auto first = std::ranges::find(ranked, advised_->placement, [](auto each) { return each.move.placement; });
    std::rotate(ranked.begin(), first, first + 1);
    const Rating top = ranked.front().rating;
    for (RatedMove& each : ranked) each.rating = top - shortfall(each.move);
    std::ranges::stable_sort(ranked, std::greater{}, &RatedMove::rating);
    return ranked;
}

std::optional<Placement> Appraisal::follow_up(Move move) const {
    if (!situation_.next) return std::nullopt;
    Situation after = without_next();
    play_move(after, move);
    after.piece = *situation_.next;
    const MoveList moves = after.reached_line_cap() ? MoveList{} : reliable_moves(after, skill_);
    if (moves.empty()) return std::nullopt;
    return moves[judge_.choose(after, moves)].placement;
}

}  // namespace longbar
