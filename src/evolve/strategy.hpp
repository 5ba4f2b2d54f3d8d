#pragma once

#include <cmath>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "runs/checkpoint.hpp"

namespace longbar {

// One weight for each feature. Only the direction matters to a player.
using Genes = std::vector<double>;

// Over the length of the first.
inline double dot(const Genes& first, const Genes& second) {
    return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
}

inline double length_of(const Genes& genes) { return std::sqrt(dot(genes, genes)); }

inline Genes with_length_one(Genes genes) {
    const double length = length_of(genes);
    for (double& gene : genes) gene = length > 0 ? gene / length : 0;
    return genes;
}

// How a generation did.
struct Ranking {
    std::vector<std::size_t> best_first;
    double reliability = 0;          // the correlation between the results of two halves of the trial: 0 is pure luck
    std::vector<Genes> close_calls;  // for CMA-ES: how the features of good moves differ from those of the best
};

// A way to breed better weights. It knows nothing of Tetris.
class Strategy {
public:
    virtual ~Strategy() = default;

    // Those who play in this generation.
    virtual const std::vector<Genes>& population() const = 0;

    // Makes the next generation.
    virtual void breed(const Ranking& ranking, Random& random) = 0;

    // The best guess so far. It is an average, since the winner of a trial is mostly the luckiest.
    virtual const Genes& best() const = 0;

    virtual void save(StateWriter& writer) const = 0;
    virtual void restore(StateReader& reader) = 0;
};

// Both begin at `start`, or with random weights if it is all zeros.
std::unique_ptr<Strategy> genetic_algorithm(const Genes& start, int population, Random random);
std::unique_ptr<Strategy> cma_es(const Genes& start, int population, Random random);

}  // namespace longbar
