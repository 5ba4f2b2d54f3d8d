// Checks the champion's forecasts against its games: `forecasts GAMES SEED [MODEL [NODES]]`.

#include <chrono>

#include "arguments.hpp"
#include "calibration.hpp"
#include "varied_games.hpp"

namespace longbar {
namespace {

Bet bet_on(std::int64_t goal, const Hindsight& moment, const ScoreForecast& forecast) {
    const Situation& at = moment.situation;
    const InputLimits& limits = at.rules.limits;
    const double rate = limits.das ? 10 : limits.tap_hz;
    return {moment.game,
            forecast.chance_of(goal),
            moment.end.score >= goal,
            {rate / 15 - 1, limits.das ? 1.0 : 0.0, limits.reaction_frames / 24.0, 25 * limits.misdrops,
             static_cast<double>(goal - at.score) / 5e5, static_cast<double>(at.lines) / 150 - 1}};
}

void check(const Player& player, std::span<const Hindsight> moments, Random random) {
    std::vector<Bet> maxouts;
    std::vector<Bet> goals;
    std::vector<Bet> top_outs;
    std::array<int, 3> places{};  // of the final score: below p10, between, above p90
    std::chrono::duration<double, std::milli> time{};
    for (const Hindsight& moment : moments) {
        const auto& [game, situation, end] = moment;
        const auto start = std::chrono::steady_clock::now();
        const ScoreForecast forecast = player.forecast(situation).value();
        time += std::chrono::steady_clock::now() - start;
        if (situation.score < kMaxoutScore) maxouts.push_back(bet_on(kMaxoutScore, moment, forecast));
        goals.push_back(bet_on(situation.score + random.between(1, 1'200'000), moment, forecast));
        top_outs.push_back({game, forecast.top_out_soon,
                            end.ending == Ending::TopOut && end.lines < situation.lines + ScoreForecast::kSoonLines});
        ++places[end.score < forecast.quantile(0.1) ? 0 : end.score <= forecast.quantile(0.9) ? 1 : 2];
    }
    const auto count = static_cast<double>(moments.size());
    fmt::print("{} forecasts in {} games, of {:.3f} ms each.\n", count, moments.back().game + 1, time.count() / count);
    fmt::print("Final scores: {:.1f}% below p10, {:.1f}% between, {:.1f}% above p90.\n", 100 * places[0] / count,
               100 * places[1] / count, 100 * places[2] / count);
    for (const auto& [title, bets] : {std::pair("A max-out", &maxouts), {"A random goal", &goals}}) {
        fmt::print("{}:\n", title);
        print_calibration(*bets);
        print_brier_scores(*bets, "hands, score and lines");
    }
    fmt::print("A top-out within {} lines:\n", ScoreForecast::kSoonLines);
    print_calibration(top_outs);
}

}  // namespace
}  // namespace longbar

int main(int argc, char** argv) {
    using namespace longbar;
    const BenchArguments given(argc, argv, "forecasts GAMES SEED [MODEL [NODES]]");
    const auto player = given.player("champion");
    if (!player->forecast(first_situation({}))) BenchArguments::stop("that player makes no forecasts");
    check(*player, varied_games(*player, given.games(), given.seed()), Random(given.seed()));
}
