// Checks the champion's forecasts against its games: `forecasts GAMES SEED [MODEL [NODES]]`. Each game has other hands,
// another level and other misdrops, and is forecast at its start and at a few of its pieces.

#include <chrono>

#include "arena/game.hpp"
#include "calibration.hpp"
#include "core/text.hpp"
#include "host/shipped_players.hpp"
#include "host/thread_pool.hpp"

namespace longbar {
namespace {

constexpr double kForecastChance = 0.02;  // for each piece

Rules varied_rules(Random& random) {
    const auto one_of = [&]<class T>(std::initializer_list<T> values) {
        return values.begin()[random.below(static_cast<int>(values.size()))];
    };
    Rules rules{.start_level = one_of({9, 15, 18, 18, 18, 18, 19, 19, 29}), .max_lines = 230};
    rules.limits = {.tap_hz = rules.start_level == 29 ? random.between(12, 30) : random.between(9, 30),
                    .das = rules.start_level < 29 && random.chance(0.25),
                    .reaction_frames = one_of({0, 0, 18, 24}),
                    .misdrops = one_of({0.0, 0.0, 0.005, 0.01, 0.02, 0.03, 0.05, 0.08})};
    if (rules.start_level == 29) {
        rules.max_lines = 100;
    } else if (random.chance(0.4)) {
        rules.max_lines = 430;
        rules.killscreen = 39;
    }
    return random.chance(0.1) ? in_region(rules, Region::Pal) : rules;
}

struct Checked {
    std::vector<Bet> maxouts;
    std::vector<Bet> goals;
    std::vector<Bet> top_outs;
    std::array<int, 3> places{};  // of the final score: below p10, between, above p90
    double seconds = 0;
};

Checked check_game(const Player& player, std::uint64_t seed, std::size_t index) {
    Random random = Random::stream(seed, index);
    const Rules rules = varied_rules(random);
    PlacementGame game(rules, Random(random.next()));
    std::vector<std::pair<Situation, ScoreForecast>> forecasts;
    Checked checked;
    for (; !game.result().over(); game.step(player)) {
        if (!forecasts.empty() && !random.chance(kForecastChance)) continue;
        const auto start = std::chrono::steady_clock::now();
        forecasts.emplace_back(game.situation(), player.forecast(game.situation()).value());
        checked.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    const GameResult& end = game.result();
    for (const auto& [situation, forecast] : forecasts) {
        const auto bet_on = [&, &at = situation, &spread = forecast](std::int64_t goal) {
            const double rate = rules.limits.das ? 10 : rules.limits.tap_hz;
            return Bet{index,
                       spread.chance_of(goal),
                       end.score >= goal,
                       {rate / 15 - 1, rules.limits.das ? 1.0 : 0.0, rules.limits.reaction_frames / 24.0,
                        25 * rules.limits.misdrops, static_cast<double>(goal - at.score) / 5e5,
                        static_cast<double>(at.lines) / 150 - 1}};
        };
        if (situation.score < kMaxoutScore) checked.maxouts.push_back(bet_on(kMaxoutScore));
        checked.goals.push_back(bet_on(situation.score + random.between(1, 1'200'000)));
        checked.top_outs.push_back(
            {index, forecast.top_out_soon,
             end.ending == Ending::TopOut && end.lines < situation.lines + ScoreForecast::kSoonLines});
        ++checked.places[end.score < forecast.quantile(0.1) ? 0 : end.score <= forecast.quantile(0.9) ? 1 : 2];
    }
    return checked;
}

void run(const Player& player, std::size_t games, std::uint64_t seed) {
    std::vector<Checked> each(games);
    ThreadPool(0).for_each(games, [&](std::size_t game) { each[game] = check_game(player, seed, game); });
    Checked all;
    for (const Checked& game : each) {
        for (const auto bets : {&Checked::maxouts, &Checked::goals, &Checked::top_outs})
            (all.*bets).insert((all.*bets).end(), (game.*bets).begin(), (game.*bets).end());
        for (int place = 0; place < 3; ++place) all.places[place] += game.places[place];
        all.seconds += game.seconds;
    }
    const auto count = static_cast<double>(all.goals.size());
    fmt::print("{} forecasts in {} games, of {:.3f} ms each.\n", count, games, 1000 * all.seconds / count);
    fmt::print("Final scores: {:.1f}% below p10, {:.1f}% between, {:.1f}% above p90.\n", 100 * all.places[0] / count,
               100 * all.places[1] / count, 100 * all.places[2] / count);
    for (const auto& [title, bets] : {std::pair("A max-out", &all.maxouts), {"A random goal", &all.goals}}) {
        fmt::print("{}:\n", title);
        print_calibration(*bets);
        print_brier_scores(*bets, "hands, score and lines");
    }
    fmt::print("A top-out within {} lines:\n", ScoreForecast::kSoonLines);
    print_calibration(all.top_outs);
}

}  // namespace
}  // namespace longbar

int main(int argc, char** argv) {
    using namespace longbar;
    const auto games = argc > 2 ? parse_integer(argv[1]) : std::nullopt;
    const auto seed = argc > 2 ? parse_integer(argv[2]) : std::nullopt;
    if (games < 2 || !seed) {
        fmt::print(stderr, "usage: forecasts GAMES SEED [MODEL [NODES]]\n");
        return 2;
    }
    const auto player =
        load_player(argc > 3 ? argv[3] : "champion", {argc > 4 ? parse_integer(argv[4]) : std::nullopt});
    if (!player || !(*player)->forecast(first_situation({}))) {
        fmt::print(stderr, "{}\n", player ? "that player makes no forecasts" : player.error().message);
        return 1;
    }
    run(**player, *games, *seed);
}
