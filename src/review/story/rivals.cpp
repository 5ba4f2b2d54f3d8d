#include "review/story/rivals.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "review/judge/judge.hpp"
#include "review/judge/situations.hpp"

namespace longbar {

namespace {

double start_of(const GameRecord& record) { return lock_time(record.turns.front()); }
double end_of(const GameRecord& record) { return lock_time(record.turns.back()); }

// One side of a match, a move at a time.
class Side {
public:
    Side(const GameReview& game, const Player& judge)
        : game_(game), situations_(situations_of(game)), forecaster_(game.limits.ability(), at_a_glance(judge)) {}

    // Once so many moves have been played.
    std::optional<ScoreForecast> forecast_after(std::size_t moves) const {
        if (moves < situations_.size()) return forecaster_(situations_[moves]);
        Situation after = situations_.back();
        const std::int64_t before = after.score;
        after.score = before + play_move(after, {game_.moves.back().turn.placement, after.das_charge}).points;
        if (game_.ending.kind != Ending::Unfinished)
            return ScoreForecast::certain(std::max(after.score, game_.screen_score.value_or(0)));
        after.piece = std::exchange(after.next, std::nullopt).value_or(Piece::T);
        return forecaster_(after);
    }

private:
    const GameReview& game_;
    std::vector<Situation> situations_;
    PersonForecaster forecaster_;
};

// Rivals get the same pieces, so they share much of their luck, and the favourite wins more often than if each had
// their own. The power of the odds is by `coach matches 600 2029`.
double chance_to_win(const ScoreForecast& ours, const ScoreForecast& theirs) {
    constexpr double kSharedLuck = 1.3;
    const double chance = std::clamp(ours.chance_to_beat(theirs), 0.0, 1.0);
    if (ours.least == ours.most || theirs.least == theirs.most) return rounded(chance);
    const double weight = std::pow(chance, kSharedLuck);
    return rounded(weight / (weight + std::pow(1 - chance, kSharedLuck)));
}

bool can_be_compared(const GameReview& first, const GameReview& second) {
    const auto is_known = [](const GameReview& game) { return !game.moves.empty() && knows_score(game.moves[0].turn); };
    return is_known(first) && is_known(second);
}

}  // namespace

std::vector<std::optional<std::size_t>> rivals_in(std::span<const GameRecord> records) {
    std::map<std::pair<std::string_view, int>, std::vector<std::size_t>> by_field;
    for (std::size_t index = 0; index < records.size(); ++index) {
        const GameRecord& record = records[index];
        const auto timed = [](const Turn& turn) { return turn.seconds || turn.frame > 0; };
        if (!record.turns.empty() && std::ranges::all_of(record.turns, timed) && check_gradable(record))
            by_field[{record.origin, record.player}].push_back(index);
    }
    std::vector<std::optional<std::size_t>> rivals(records.size());
    for (const auto& [field, left] : by_field) {
        const auto right = by_field.find({field.first, field.second + 1});
        if (field.second % 2 == 0 || right == by_field.end()) continue;
        for (auto one = left.begin(), other = right->second.cbegin();
             one != left.end() && other != right->second.end();) {
            const GameRecord& first = records[*one];
            const GameRecord& second = records[*other];
            const double together =
                std::min(end_of(first), end_of(second)) - std::max(start_of(first), start_of(second));
            if (2 * together > std::min(end_of(first) - start_of(first), end_of(second) - start_of(second))) {
                rivals[*one] = *other;
                rivals[*other++] = *one++;
            } else {
                ++(end_of(first) < end_of(second) ? one : other);
            }
        }
    }
    return rivals;
}

std::optional<Chase> chase_of(const GameRecord& rival, const GameRecord& chaser) {
    const Rules rules = base_rules(rival);
    if (plain_ending(rival.turns.back(), rules).kind == Ending::Unfinished || !knows_score(rival.turns.front()) ||
        !knows_score(chaser.turns.front())) {
        return std::nullopt;
    }
    Situation last = situations_to_judge(rival, rules).back();
    const std::int64_t before = last.score;
    const std::int64_t score = before + play_move(last, {rival.turns.back().placement}).points;
    return Chase{end_of(rival), std::min(std::max(score, rival.final_score.value_or(0)) + 1, kMaxScore)};
}

void add_win_chances(GameReview& first, GameReview& second, const Player& judge) {
    first.rival = {second.player, second.game};
    second.rival = {first.player, first.game};
    if (!can_be_compared(first, second) || !first.moves.front().forecast) return;
    const std::array games{&first, &second};
    const std::array sides{Side(first, judge), Side(second, judge)};
    std::array forecasts{sides[0].forecast_after(0), sides[1].forecast_after(0)};
    std::array<std::size_t, 2> played{};
    const auto next_lock = [&](std::size_t side) {
        const std::vector<MoveReview>& moves = games[side]->moves;
        return played[side] < moves.size() ? lock_time(moves[played[side]].turn)
                                           : std::numeric_limits<double>::infinity();
    };
    for (std::size_t left = first.moves.size() + second.moves.size(); left > 0; --left) {
        const std::size_t side = next_lock(0) <= next_lock(1) ? 0 : 1;
        MoveReview& move = games[side]->moves[played[side]++];
        forecasts[side] = sides[side].forecast_after(played[side]);
        if (forecasts[0] && forecasts[1]) move.win_chance = chance_to_win(*forecasts[side], *forecasts[1 - side]);
    }
}

std::optional<double> win_chance_now(const GameReview& first, const GameReview& second, const Player& judge) {
    if (!can_be_compared(first, second)) return std::nullopt;
    const auto ours = Side(first, judge).forecast_after(first.moves.size());
    const auto theirs = Side(second, judge).forecast_after(second.moves.size());
    return ours && theirs ? std::optional(chance_to_win(*ours, *theirs)) : std::nullopt;
}

}  // namespace longbar
