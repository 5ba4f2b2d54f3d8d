// The chance to win, in matches of simulated people on the same pieces.

#include "../calibration.hpp"
#include "measures.hpp"
#include "review/story/match.hpp"
#include "review/story/rivals.hpp"

namespace longbar {

namespace {

// No move is graded, since the chances need none of that.
GameReview ungraded(const GameRecord& record, const ReviewRules& limits, const Player& judge) {
    std::vector<MoveReview> moves;
    moves.reserve(record.turns.size());
    for (const Turn& turn : record.turns)
        moves.push_back({.turn = turn, .best = turn.placement, .forecast = Chances{}});
    return assemble_review(record, limits, std::move(moves), judge);
}

}  // namespace

void measure_matches(Trials matches) {
    constexpr double kBetChance = 0.01;  // for each lock
    Coach coach;
    std::vector<Bet> bets;
    for (int index = 0; index < matches.count; ++index) {
        Random random = Random::stream(matches.seed, index);
        const std::uint64_t pieces = random.next();
        const Person first = random_person(random);
        std::vector<GameReview> games;
        for (const Person& person : {first, random.chance(0.3) ? first : random_person(random)}) {
            const GameRecord record =
                play_as(person, {.seed = pieces, .player = &coach.mind(), .race = true}, random.next()).record;
            games.push_back(ungraded(record, coach.limits_of(record), coach.judge()));
        }
        add_win_chances(games[0], games[1], coach.judge());
        const Match match({games[0], 0}, {games[1], 1});
        const bool won = match.standings.back().lead > 0;
        const auto lines_at = [](const GameReview& game, double seconds) {
            const auto later =
                std::ranges::find_if(game.moves, [&](const MoveReview& move) { return move.turn.seconds > seconds; });
            return static_cast<double>(std::min(later, game.moves.end() - 1)->turn.lines.value_or(0)) / 150 - 1;
        };
        for (const MatchMoment& now : match.standings) {
            if (!now.chance || !random.chance(kBetChance)) continue;
            bets.push_back({static_cast<std::size_t>(index),
                            *now.chance,
                            won,
                            {static_cast<double>(now.lead) / 2e5, lines_at(games[0], now.seconds),
                             lines_at(games[1], now.seconds)}});
        }
    }
    fmt::print("{} moments in {} matches:\n", bets.size(), matches.count);
    print_calibration(bets);
    print_brier_scores(bets, "scores and lines");
}

}  // namespace longbar
