#include "review/story/match.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace longbar {

namespace {

constexpr std::size_t kTurningPoints = 3;
constexpr double kLeastSwing = 0.02;

}  // namespace

MatchSide::MatchSide(const GameReview& game, std::size_t game_index)
    : index(game_index),
      player(game.player),
      where(fmt::format("{}, game {}", game.file.empty() ? game.origin : game.file, game.game)),
      over(game.ending.kind != Ending::Unfinished) {
    const std::vector<Situation> situations = situations_of(game);
    GameStatistics so_far = statistics_before(game);
    for (std::size_t at = 0; at < game.moves.size(); ++at) {
        const MoveReview& move = game.moves[at];
        so_far.add(situations[at], move.turn.placement);
        locks.push_back({move.turn.seconds.value_or(0), so_far.score(), so_far.pace(), move.win_chance,
                         move.diagnosis.has_value()});
    }
    if (over && !locks.empty()) locks.back().score = std::max(locks.back().score, game.screen_score.value_or(0));
}

Match::Match(const MatchSide& first, const MatchSide& second)
    : games{first.index, second.index}, players{first.player, second.player}, where(first.where) {
    const std::array sides{&first, &second};
    std::array<std::size_t, 2> played{};
    std::array<std::int64_t, 2> scores{};
    for (std::size_t side = 0; side < sides.size(); ++side) {
        if (!sides[side]->locks.empty()) scores[side] = sides[side]->locks.front().score;
    }
    MatchMoment now;
    while (played[0] < first.locks.size() || played[1] < second.locks.size()) {
        const bool is_first =
            played[1] == second.locks.size() ||
            (played[0] < first.locks.size() && first.locks[played[0]].seconds <= second.locks[played[1]].seconds);
        const std::size_t side = is_first ? 0 : 1;
        const MatchSide::Lock& lock = sides[side]->locks[played[side]++];
        const auto from_first = [&](double chance) { return is_first ? chance : rounded(1 - chance); };
        if (lock.flagged && lock.win_chance && now.chance) {
            const double swing = rounded(*lock.win_chance - from_first(*now.chance));
            if (swing <= -kLeastSwing)
                turning_points.push_back({games[side], played[side] - 1, swing, players[side], lock.seconds});
        }
        scores[side] = lock.score;
        now.seconds = lock.seconds;
        now.lead = scores[0] - scores[1];
        now.pace[side] = lock.pace;
        if (lock.win_chance) now.chance = from_first(*lock.win_chance);
        standings.push_back(now);
    }
    std::ranges::stable_sort(turning_points, {}, &TurningPoint::swing);
    turning_points.resize(std::min(turning_points.size(), kTurningPoints));
    std::ranges::stable_sort(turning_points, {}, &TurningPoint::seconds);

    const std::size_t ahead = now.lead > 0 ? 0 : 1;
    if (now.lead != 0 && sides[1 - ahead]->over) winner = games[ahead];
    text = now.lead == 0 ? "The scores are level."
                         : fmt::format("Player {} {} by {}.", players[ahead], winner ? "won" : "leads",
                                       with_commas(std::abs(now.lead)));
}

}  // namespace longbar
