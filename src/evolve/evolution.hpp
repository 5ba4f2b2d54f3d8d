#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/cluster.hpp"
#include "core/rules.hpp"
#include "evolve/trial.hpp"
#include "players/linear/weights.hpp"
#include "runs/curve.hpp"

namespace longbar {

enum class Method : std::uint8_t { Genetic, Cma };

// As `--method` spells it: "ga" or "cma".
std::string_view name_of(Method method);
Result<Method> parse_method(std::string_view name);

// What is left out follows from the method and the rules.
struct EvolutionSettings {
    Method method = Method::Genetic;
    std::string features = "article";  // as parse_features reads it
    Rules rules;                       // the game that the player is meant for
    std::uint64_t seed = 1;
    std::optional<int> population;
    std::optional<int> train_height;  // the rows of the training board
    std::string mix;                  // the letters that training pieces are drawn from; one may stand many times
    bool real_games = false;          // judge by the score of games under `rules`, which is far slower
    std::vector<Term> start;          // weights to begin with, in place of random ones
    std::string start_name;           // whose those are
};

// How one generation did in its trial.
struct Generation {
    int number = 0;           // from 1
    int height = 0;           // of the board that it played on
    std::int64_t pieces = 0;  // played by all individuals of all generations so far
    double best_lines = 0;    // a game, of the individual that came first
    double median_lines = 0;
    double median_life = 0;  // pieces for each death
};

// For people: "generation 12, 3,400,000 pieces; lines a game on 10 rows: best 410, median 95".
std::string describe(const Generation& generation);

// Evolves the weights of a linear player, a generation at a time. Generation n depends on the settings alone, and not
// on the threads, the ranks or the time.
class Evolution {
public:
    static Result<Evolution> start(EvolutionSettings settings);

    // Plays and breeds one generation. False if the run was stopped; it is then as it was before.
    bool step(Executor& executor);
    bool step(Cluster& cluster, Executor& executor);

    // In place of step(), for a caller that judges the population itself.
    const std::vector<Genes>& population() const { return strategy_->population(); }
    Status breed(std::span<const Merits> merits);

    // The player so far. Its origin is the command that makes it again.
    LinearWeights best() const;

    std::span<const Generation> history() const { return history_; }
    std::int64_t pieces() const { return history_.empty() ? 0 : history_.back().pieces; }
    Curve curve() const;

    // With nothing left out.
    const EvolutionSettings& settings() const { return settings_; }

    RunIdentity identity() const;
    void save(StateWriter& writer) const;
    Status restore(StateReader& reader);

private:
    Evolution() = default;

    std::vector<Term> terms_of(const Genes& genes) const;
    Trial next_trial() const;

    EvolutionSettings settings_;
    std::vector<int> features_;
    std::vector<Piece> mix_;
    std::unique_ptr<Strategy> strategy_;
    std::vector<Generation> history_;
    bool own_fitness_ = false;
};

}  // namespace longbar
