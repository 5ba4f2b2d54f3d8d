#include "api/evolve.hpp"

#include "api/json.hpp"
#include "core/text.hpp"
#include "players/linear/linear_player.hpp"
#include "runs/budget.hpp"

namespace longbar::api {

namespace {

constexpr double kEvolveSeconds = 60;
constexpr int kMaxGenerations = 1'000'000;

Status start_from_player(EvolutionSettings& settings, const GameSettings& game, Context& context) {
    LONGBAR_TRY(named, open_player(game, context, Role::Player));
    const LinearPlayer* linear = as_linear(*named.player);
    if (linear == nullptr) return fail("{} is a network; evolve starts from linear weights", named.name);
    settings.start = linear->weights().terms;
    settings.start_name = short_name(named.name);
    settings.features = linear->weights().features;
    return {};
}

}  // namespace

Flags EvolveRequest::flags() {
    return Flags{
               {"--method", &method, "ga (a genetic algorithm) or cma (CMA-ES)"},
               {"--features", &features, "article (the default for ga), dt, rich (for cma), or names split by commas"},
               {"--seconds", &seconds,
                "Stop after this long; 60 unless another limit is given. After --resume it counts from 0 again",
                kSecondsRange},
               {"--generations", &generations, "Stop after this generation, which repeats exactly",
                Range{1, kMaxGenerations}},
               {"--pieces", &pieces, "Stop once so many pieces are played, which repeats exactly", Range{1, kMaxCount}},
               {"--population", &population, "Individuals in a generation; 1000 for ga and 128 for cma"},
               {"--train-height", &train_height, "Rows of the training board, 4 to 16"},
               {"--mix", &mix, "Letters to draw training pieces from: TJZOSLISZ doubles S and Z"},
               {"--real-games", &real_games, "Judge by the score of games under --rules; far slower"},
           } +
           game.flags();
}

Result<Evolution> start_evolution(EvolveRequest request, Context& context) {
    LONGBAR_CHECK(check_values(request.flags()));
    const GameSettings& game = request.game;
    LONGBAR_TRY(rules, game.rules());
    LONGBAR_TRY(method, parse_method(request.method));
    if (game.search.search_nodes || game.search.search_further) {
        return fail("--search is for playing; evolve judges players without it");
    }
    EvolutionSettings settings{.method = method,
                               .features = method == Method::Genetic ? "article" : "rich",
                               .rules = rules,
                               .seed = game.seed,
                               .population = request.population,
                               .train_height = request.train_height,
                               .mix = request.mix,
                               .real_games = request.real_games};
    if (!game.players.empty()) LONGBAR_CHECK(start_from_player(settings, game, context));
    if (!request.features.empty()) settings.features = request.features;
    return Evolution::start(std::move(settings));
}

Status evolve(const EvolveRequest& request, Evolution& evolution, LongRun& run, const std::function<Status()>& save) {
    const GameSettings& game = request.game;
    if (run.leads() && !request.real_games && (game.level || !game.taps.empty() || game.reaction)) {
        run.context().warn(
            "the level and the input limits play no part on the training board; --real-games judges by them");
    }
    const bool limited = request.seconds || request.generations || request.pieces;
    const Budget generations{request.generations.value_or(kMaxGenerations), limited ? request.seconds : kEvolveSeconds};
    const Budget pieces{request.pieces};
    const auto fraction_done = [&](double seconds) {
        return std::max(generations.fraction_done(std::ssize(evolution.history()), seconds),
                        pieces.fraction_of_work(evolution.pieces()));
    };
    while (fraction_done(0) < 1 && run.goes_on(evolution.history().empty() ? std::nullopt : generations.seconds)) {
        if (!evolution.step(run.cluster(), run.context())) {
            run.stop();
            break;
        }
        run.show(describe(evolution.history().back()), fraction_done(run.seconds()));
        if (run.save_due()) LONGBAR_CHECK(save());
    }
    if (evolution.history().empty()) return fail("stopped before the first generation; nothing is written");
    run.end_work();
    return run.leads() ? save() : Status();
}

Json json_of(const Evolution& evolution) {
    const Generation& last = evolution.history().back();
    Json weights = Json::object();
    for (const Term& term : evolution.best().terms) {
        weights[std::string(all_features()[term.feature].name)] = term.weight;
    }
    return {{"generations", last.number},        {"pieces", last.pieces},
            {"train_height", last.height},       {"best_lines", last.best_lines},
            {"median_lines", last.median_lines}, {"weights", weights}};
}

}  // namespace longbar::api
