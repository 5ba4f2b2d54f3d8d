#include "evolve/evolution.hpp"

#include <algorithm>
#include <cmath>

#include "core/checksum.hpp"
#include "core/text.hpp"
#include "players/linear/kernels.hpp"

namespace longbar {

namespace {

constexpr int kLeastPopulation = 8;
constexpr int kMostPopulation = 100'000;
constexpr std::int64_t kShortestHalf = 100;  // pieces
constexpr std::int64_t kLongestHalf = 100'000;
constexpr std::int64_t kLongestRealHalf = 1000;
constexpr double kWeightDigits = 10'000;  // a result has length 1 and four decimals, which WholeWeights keeps exactly

// Good players hardly ever die on the real board, so they are judged on a short one, with more S and Z.
constexpr int kTrainingHeight = 10;
constexpr std::string_view kHardMix = "TJZOSLISZ";

// CMA-ES learns which weights go together on short boards first, where deaths come cheap.
struct WarmUp {
    int until_generation;
    int height;
};
constexpr std::array<WarmUp, 2> kWarmUps{{{80, 6}, {130, 8}}};

// The deaths that a middling individual should have in its trial. Small differences, late in a run, need more.
double deaths_wanted(int generation) { return std::min(8 + generation / 32.0, 100.0); }

Status fill_in(EvolutionSettings& settings) {
    LONGBAR_CHECK(validate(settings.rules));
    const bool genetic = settings.method == Method::Genetic;
    if (settings.real_games && (settings.train_height || !settings.mix.empty())) {
        return fail("real games have the board and the pieces of their rules; expected no training height or mix");
    }
    const Rules& rules = settings.rules;
    if (!settings.real_games && (rules.limits.misdrops > 0 || rules.region != Region::Ntsc))
        return fail("--misdrops and --region need --real-games; without it, evolution plays the one-piece benchmark");
    if (rules.goal) return fail("evolution has no --goal; it judges by lines, or with --real-games by the mean score");
    if (settings.mix.empty()) settings.mix = settings.rules.height < kTrainingHeight ? kPieceLetters : kHardMix;
    const int height = settings.train_height.value_or(std::min(settings.rules.height, kTrainingHeight));
    const int population = settings.population.value_or(genetic ? 1000 : 128);
    if (height < kMinHeight || height > kMaxTeamHeight) {
        return fail("the training height is {}; expected {} to {}", height, kMinHeight, kMaxTeamHeight);
    }
    if (population < kLeastPopulation || population > kMostPopulation) {
        return fail("the population is {}; expected {} to {}", population, kLeastPopulation,
                    with_commas(kMostPopulation));
    }
    settings.train_height = settings.real_games ? settings.rules.height : height;
    settings.population = population;
    return {};
}

Result<Genes> genes_of(std::span<const Term> terms, std::span<const int> features) {
    Genes genes(features.size());
    for (const Term& term : terms) {
        const auto found = std::ranges::find(features, term.feature);
        if (found == features.end()) {
            return fail("the player to start from weighs {}, which the features lack",
                        all_features()[term.feature].name);
        }
        genes[found - features.begin()] = term.weight;
    }
    return genes;
}

template <class History, class State>
void transfer(History& history, State& state) {
    state.size_of(history);
    for (auto& past : history) {
        state(past.number, past.height, past.pieces, past.best_lines, past.median_lines, past.median_life);
    }
}

}  // namespace

std::string_view name_of(Method method) { return method == Method::Genetic ? "ga" : "cma"; }

Result<Method> parse_method(std::string_view name) {
    for (const Method method : {Method::Genetic, Method::Cma}) {
        if (lower_case(name) == name_of(method)) return method;
    }
    return fail("unknown method {}; expected ga or cma", in_quotes(name));
}

std::string describe(const Generation& generation) {
    return fmt::format("generation {}, {} pieces; lines a game on {} rows: best {:.0f}, median {:.0f}",
                       generation.number, with_commas(generation.pieces), generation.height, generation.best_lines,
                       generation.median_lines);
}

Result<Evolution> Evolution::start(EvolutionSettings settings) {
    LONGBAR_CHECK(fill_in(settings));
    LONGBAR_TRY(features, parse_features(settings.features));
    LONGBAR_TRY(mix, parse_mix(settings.mix));
    LONGBAR_TRY(genes, genes_of(settings.start, features));
    Evolution evolution;
    const auto strategy = settings.method == Method::Genetic ? genetic_algorithm : cma_es;
    evolution.strategy_ = strategy(genes, *settings.population, Random::stream(~settings.seed, 0));
    evolution.settings_ = std::move(settings);
    evolution.features_ = std::move(features);
    evolution.mix_ = std::move(mix);
    return evolution;
}

std::vector<Term> Evolution::terms_of(const Genes& genes) const {
    std::vector<Term> terms;
    terms.reserve(genes.size());
    for (std::size_t gene = 0; gene < genes.size(); ++gene) terms.push_back({features_[gene], genes[gene]});
    return terms;
}

Trial Evolution::next_trial() const {
    const auto done = static_cast<int>(history_.size());
    Trial trial{*settings_.train_height, mix_};
    if (settings_.real_games) {
        trial.rules = settings_.rules;
    } else if (settings_.method == Method::Cma && settings_.start.empty()) {
        const auto* warm_up = std::ranges::upper_bound(kWarmUps, done, {}, &WarmUp::until_generation);
        if (warm_up != kWarmUps.end()) trial.height = std::min(trial.height, warm_up->height);
    }
    const double life = history_.empty() ? 0 : history_.back().median_life;
    trial.pieces = std::clamp<std::int64_t>(std::llround(life * deaths_wanted(done) / 2), kShortestHalf,
                                            settings_.real_games ? kLongestRealHalf : kLongestHalf);
    return trial;
}

bool Evolution::step(Executor& executor) {
    Cluster alone;
    return step(alone, executor);
}

bool Evolution::step(Cluster& cluster, Executor& executor) {
    // The seed is inverted, so that no game of `arena` or `lifespan` with the same seed was seen in training.
    Random random = Random::stream(~settings_.seed, history_.size() + 1);
    Trial trial = next_trial();
    trial.seed = random.next();
    std::vector<std::vector<Term>> individuals;
    for (const Genes& genes : strategy_->population()) individuals.push_back(terms_of(genes));
    std::optional<TrialResult> result = hold_trial(trial, individuals, cluster, executor);
    if (!result) return false;
    std::int64_t played = 2 * trial.pieces * std::ssize(individuals);
    if (settings_.method == Method::Cma) {
        result->ranking.close_calls = close_calls(trial, terms_of(strategy_->best()));
        played += kCloseCallPieces;
    }

    const std::vector<std::size_t>& order = result->ranking.best_first;
    const Performance& median = result->performances[order[order.size() / 2]];
    history_.push_back({static_cast<int>(history_.size()) + 1, trial.height, pieces() + played,
                        result->performances[order.front()].lines_per_game(), median.lines_per_game(),
                        static_cast<double>(2 * trial.pieces) / (static_cast<double>(median.deaths) + 0.5)});
    strategy_->breed(result->ranking, random);
    return true;
}

Status Evolution::breed(std::span<const Merits> merits) {
    if (merits.size() != population().size()) {
        return fail("there are {} measures of fitness; expected {}", merits.size(), population().size());
    }
    const auto finite = [](const Merits& both) { return std::isfinite(both[0] + both[1]); };
    if (!std::ranges::all_of(merits, finite)) return fail("a fitness is not a finite number");
    Random random = Random::stream(~settings_.seed, history_.size() + 1);
    Trial trial = next_trial();
    trial.seed = random.next();
    Ranking ranking = ranking_by(merits);
    if (settings_.method == Method::Cma) ranking.close_calls = close_calls(trial, terms_of(strategy_->best()));
    history_.push_back({.number = static_cast<int>(history_.size()) + 1, .pieces = pieces()});
    strategy_->breed(ranking, random);
    own_fitness_ = true;
    return {};
}

LinearWeights Evolution::best() const {
    Genes genes = with_length_one(strategy_->best());
    for (double& gene : genes) gene = std::round(gene * kWeightDigits) / kWeightDigits + 0.0;
    if (own_fitness_) return {settings_.features, terms_of(genes), "evolved by a fitness of the user's own"};
    std::string command =
        fmt::format("longbar evolve --method {} --features {} --population {} --seed {}", name_of(settings_.method),
                    settings_.features, *settings_.population, settings_.seed);
    command += settings_.real_games
                   ? " --real-games " + flags_of(settings_.rules)
                   : fmt::format(" --train-height {} --mix {}", *settings_.train_height, settings_.mix);
    if (!settings_.start_name.empty()) command += " --player " + settings_.start_name;
    return {settings_.features, terms_of(genes),
            fmt::format("{} --generations {} ({} pieces)", command, history_.size(), with_commas(pieces()))};
}

Curve Evolution::curve() const {
    Curve curve{{{"generation"}, {"pieces"}, {"height"}, {"best_lines", 1}, {"median_lines", 1}}};
    for (const Generation& past : history_) {
        curve.rows.push_back({past.number, past.pieces, past.height, past.best_lines, past.median_lines});
    }
    return curve;
}

RunIdentity Evolution::identity() const {
    std::string start;
    for (const Term& term : settings_.start)
        start += fmt::format("{} {};", all_features()[term.feature].name, term.weight);
    RunIdentity identity{"evolve",
                         {{"--method", std::string(name_of(settings_.method))},
                          {"--features", settings_.features},
                          {"--population", std::to_string(*settings_.population)},
                          {"--seed", std::to_string(settings_.seed)}}};
    if (!start.empty()) identity.settings["--player"] = fmt::format("{:016x}", checksum(start));
    identity.add_switch("--real-games", settings_.real_games);
    if (settings_.real_games) {
        identity.add_rules(settings_.rules);
    } else {
        identity.settings["--train-height"] = std::to_string(*settings_.train_height);
        identity.settings["--mix"] = settings_.mix;
    }
    return identity;
}

void Evolution::save(StateWriter& writer) const {
    transfer(history_, writer);
    strategy_->save(writer);
}

Status Evolution::restore(StateReader& reader) {
    transfer(history_, reader);
    strategy_->restore(reader);
    return reader.finish();
}

}  // namespace longbar
