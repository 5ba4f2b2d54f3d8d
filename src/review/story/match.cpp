#include "review/story/match.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "review/judge/situations.hpp"

namespace longbar {

namespace {

constexpr std::size_t kTurningPoints = 3;
constexpr double kLeastSwing = 0.02;

// The real seconds in one of lock_time's. Without times, it is told from how long the console needs for the pieces.
double clock_rate_of(std::span<const MoveReview> moves, std::span<const Situation> situations) {
    constexpr int kEntryFrames = 18;   // on average, with the clears
    constexpr int kSlowestFrames = 4;  // for a row, of the levels on which nobody pushes down
    double real = 0;
    double counted = 0;
    for (std::size_t at = 1; at < moves.size(); ++at) {
        const Turn& turn = moves[at].turn;
        const Gravity gravity = situations[at].gravity();
        if (turn.seconds || turn.after_gap || gravity.frames > kSlowestFrames) continue;
        const double frames = kEntryFrames + (turn.placement.y + 1.0) * gravity.frames / gravity.rows;
        real += frames / situations[at].rules.timing().frames_per_second;
        counted += lock_time(turn) - lock_time(moves[at - 1].turn);
    }
    return real > 0 && counted > 0 ? real / counted : 1;
}

}  // namespace

MatchSide::MatchSide(const GameReview& game, std::size_t game_index)
    : index(game_index),
      player(game.player),
      where(fmt::format("{}, game {}", game.file.empty() ? game.origin : game.file, game.game)),
      over(game.ending.kind != Ending::Unfinished) {
    const std::vector<Situation> situations = situations_of(game);
    clock_rate = clock_rate_of(game.moves, situations);
    GameStatistics so_far = statistics_before(game);
    for (std::size_t at = 0; at < game.moves.size(); ++at) {
        const MoveReview& move = game.moves[at];
        so_far.add(situations[at], move.turn.placement);
        locks.push_back(
            {lock_time(move.turn), so_far.score(), so_far.pace(), move.win_chance, move.diagnosis.has_value()});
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
                turning_points.push_back(
                    {games[side], played[side] - 1, swing, players[side], lock.seconds * first.clock_rate});
        }
        scores[side] = lock.score;
        now.seconds = lock.seconds * first.clock_rate;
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
