// Refines a table in players/value/correction.hpp: `corrections GAMES SEED [MODEL [NODES]]`.

#include <numeric>

#include "arguments.hpp"
#include "players/value/champion.hpp"
#include "players/value/chances.hpp"
#include "varied_games.hpp"

namespace longbar {
namespace {

// The Brier scores of goals over the whole range, added up.
double error_of(const Champion& champion, const Hindsight& moment, const Corrections& corrections) {
    const auto& [game, situation, end] = moment;
    Windows windows(champion.model(), situation, champion.searches(situation.rules),
                    corrections.under(situation.rules));
    const ScoreForecast forecast = forecast_of(*champion.model().forecaster, windows, situation, {});
    double sum = 0;
    for (std::int64_t goal = situation.score + 25'000; goal < situation.score + 2'000'000; goal += 50'000) {
        const double miss = forecast.chance_of(goal) - (end.score >= goal ? 1 : 0);
        sum += miss * miss;
    }
    return sum;
}

// Nudges one number at a time, for as long as that helps.
class Descent {
public:
    Descent(const Champion& champion, std::span<const Hindsight> moments)
        : champion_(champion), moments_(moments), errors_(moments.size(), 1e9) {}

    Corrections best() && {
        const bool searches = champion_.searches({});
        best_ = shipped_corrections(searches);
        helps({});
        for (bool moved = true; std::exchange(moved, false);) {
            const auto nudge = [&](double& number, double step, std::optional<std::size_t> row) {
                for (const double way : {-step, step}) {
                    for (number += way; helps(row); number += way) moved = true;
                    number -= way;
                }
            };
            for (std::size_t row = 0; row < best_.rows.size(); ++row) {
                nudge(best_.rows[row].top_outs, 0.05, row);
                nudge(best_.rows[row].burns, 0.025, row);
            }
            if (!searches) continue;  // the forecaster has learnt the rest from such games
            for (double* number : {&best_.growth.top_outs, &best_.growth.burns, &best_.sharpness})
                nudge(*number, 0.025, {});
        }
        return best_;
    }

private:
    // A change to one row can alter only the errors of its own games.
    bool helps(std::optional<std::size_t> row) {
        std::vector<double> errors = errors_;
        threads_.for_each(moments_.size(), [&](std::size_t index) {
            if (!row || row == Corrections::row_of(moments_[index].situation.rules))
                errors[index] = error_of(champion_, moments_[index], best_);
        });
        if (std::reduce(errors.begin(), errors.end()) >= std::reduce(errors_.begin(), errors_.end())) return false;
        errors_ = std::move(errors);
        return true;
    }

    const Champion& champion_;
    std::span<const Hindsight> moments_;
    std::vector<double> errors_;
    Corrections best_;
    ThreadPool threads_{0};
};

void fit(const Champion& champion, std::span<const Hindsight> moments) {
    const Corrections best = Descent(champion, moments).best();
    for (const Correction& row : best.rows) fmt::print("{{{:.3f}, {:.3f}}},\n", row.top_outs, row.burns);
    fmt::print("growth {{{:.3f}, {:.3f}}}, sharpness {:.3f}\n", best.growth.top_outs, best.growth.burns,
               best.sharpness);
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
