// Fits a table in players/value/correction.hpp: `corrections GAMES SEED [MODEL [NODES]]`.

#include "arguments.hpp"
#include "players/value/champion.hpp"
#include "players/value/chances.hpp"
#include "varied_games.hpp"

namespace longbar {
namespace {

// The Brier scores of goals over the whole range, added up.
double error_of(const Champion& champion, std::span<const Hindsight> moments, Correction correction) {
    double sum = 0;
    for (const auto& [game, situation, end] : moments) {
        Windows windows(champion.model(), situation, champion.searches(situation.rules), correction);
        const ScoreForecast forecast = forecast_of(*champion.model().forecaster, windows, situation, {});
        for (std::int64_t goal = situation.score + 25'000; goal < situation.score + 2'000'000; goal += 50'000) {
            const double miss = forecast.chance_of(goal) - (end.score >= goal ? 1 : 0);
            sum += miss * miss;
        }
    }
    return sum;
}

Correction best_correction(const Champion& champion, std::span<const Hindsight> moments) {
    Correction best;
    double least = error_of(champion, moments, best);
    for (const double step : {0.2, 0.1, 0.05}) {
        for (double before = 0; before != least;) {
            before = least;
            for (const Correction way : {Correction{-step, 0}, {step, 0}, {0, -step / 2}, {0, step / 2}}) {
                const Correction tried{best.top_outs + way.top_outs, best.burns + way.burns};
                if (const double error = error_of(champion, moments, tried); error < least)
                    std::tie(best, least) = std::pair(tried, error);
            }
        }
    }
    return best;
}

void fit(const Champion& champion, std::span<const Hindsight> moments) {
    std::array<std::vector<Hindsight>, std::tuple_size_v<Corrections>> kinds;
    for (const Hindsight& moment : moments) kinds[correction_row(moment.situation.rules)].push_back(moment);
    for (const std::vector<Hindsight>& kind : kinds) {
        const Correction correction = best_correction(champion, kind);
        fmt::print("{{{:.3f}, {:.3f}}},\n", correction.top_outs, correction.burns);
    }
}

}  // namespace
}  // namespace longbar

int main(int argc, char** argv) {
    using namespace longbar;
    const BenchArguments given(argc, argv, "corrections GAMES SEED [MODEL [NODES]]");
    const auto player = given.player("champion");
    const auto* champion = dynamic_cast<const Champion*>(player.get());
    if (champion == nullptr || !champion->model().forecaster) BenchArguments::stop("that player makes no forecasts");
    fit(*champion, varied_games(*player, given.games(), given.seed()));
}
