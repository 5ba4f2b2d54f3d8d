// Fits the table in players/value/search_gain.hpp to games with search: `search_gain GAMES SEED [MODEL]`.

#include "arguments.hpp"
#include "players/value/champion.hpp"
#include "players/value/chances.hpp"
#include "varied_games.hpp"

namespace longbar {
namespace {

// The Brier scores of goals over the whole range, added up.
double error_of(const ValueModel& model, std::span<const Hindsight> moments, SearchGain gain) {
    double sum = 0;
    for (const auto& [game, situation, end] : moments) {
        Windows windows(model, situation, true, gain);
        const ScoreForecast forecast = forecast_of(*model.forecaster, windows, situation, {});
        for (std::int64_t goal = situation.score + 25'000; goal < situation.score + 2'000'000; goal += 50'000) {
            const double miss = forecast.chance_of(goal) - (end.score >= goal ? 1 : 0);
            sum += miss * miss;
        }
    }
    return sum;
}

SearchGain best_gain(const ValueModel& model, std::span<const Hindsight> moments) {
    SearchGain best;
    double least = error_of(model, moments, best);
    for (const double step : {0.2, 0.1, 0.05}) {
        for (double before = 0; before != least;) {
            before = least;
            for (const SearchGain way : {SearchGain{-step, 0}, {step, 0}, {0, -step / 2}, {0, step / 2}}) {
                const SearchGain tried{best.top_outs + way.top_outs, best.burns + way.burns};
                if (const double error = error_of(model, moments, tried); error < least)
                    std::tie(best, least) = std::pair(tried, error);
            }
        }
    }
    return best;
}

void fit(const ValueModel& model, std::span<const Hindsight> moments) {
    std::array<std::vector<Hindsight>, kSearchGains.size()> kinds;
    for (const Hindsight& moment : moments) kinds[search_gain_row(moment.situation.rules)].push_back(moment);
    for (const std::vector<Hindsight>& kind : kinds) {
        const SearchGain gain = best_gain(model, kind);
        fmt::print("{{{:.3f}, {:.3f}}},\n", gain.top_outs, gain.burns);
    }
}

}  // namespace
}  // namespace longbar

int main(int argc, char** argv) {
    using namespace longbar;
    const BenchArguments given(argc, argv, "search_gain GAMES SEED [MODEL]");
    const auto player = given.player("champion");
    const auto* champion = dynamic_cast<const Champion*>(player.get());
    if (champion == nullptr || !champion->model().forecaster) BenchArguments::stop("that player makes no forecasts");
    fit(champion->model(), varied_games(*player, given.games(), given.seed()));
}
