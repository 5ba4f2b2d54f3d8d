#include <algorithm>

#include "evolve/strategy.hpp"

namespace longbar {

namespace {

constexpr int kParentPercent = 10;
constexpr int kReplacedPercent = 50;
constexpr double kMutationChance = 0.1;  // for each weight of a child
constexpr double kMutationSize = 0.2;

// No logarithm or cosine is drawn on, so one seed gives the same bits with every maths library.
double up_to(double size, Random& random) { return size * (2 * random.uniform() - 1); }

class GeneticAlgorithm : public Strategy {
public:
    GeneticAlgorithm(const Genes& start, int population, Random random) {
        const double spread = length_of(start) > 0 ? kMutationSize : 1;
        for (int individual = 0; individual < population; ++individual) {
            Genes genes = with_length_one(start);
            for (double& gene : genes) gene += up_to(spread, random);
            population_.push_back(with_length_one(genes));
        }
        best_ = length_of(start) > 0 ? with_length_one(start) : population_.front();
    }

    const std::vector<Genes>& population() const override { return population_; }
    const Genes& best() const override { return best_; }

    void breed(const Ranking& ranking, Random& random) override {
        const std::span<const std::size_t> order = ranking.best_first;
        const auto parents = order.first(std::max<std::size_t>(order.size() * kParentPercent / 100, 2));
        std::ranges::fill(best_, 0);
        for (const std::size_t parent : parents) {
            for (std::size_t gene = 0; gene < best_.size(); ++gene) best_[gene] += population_[parent][gene];
        }
        best_ = with_length_one(best_);

        const auto count = static_cast<int>(parents.size());
        for (const std::size_t worst : order.last(order.size() * kReplacedPercent / 100)) {
            const int mother = random.below(count);
            const int father = (mother + 1 + random.below(count - 1)) % count;
            population_[worst] = child_of(population_[parents[mother]], population_[parents[father]], random);
        }
    }

    void save(StateWriter& writer) const override { writer(population_, best_); }
    void restore(StateReader& reader) override { reader(population_, best_); }

private:
    static Genes child_of(const Genes& mother, const Genes& father, Random& random) {
        Genes child(mother.size());
        for (std::size_t gene = 0; gene < child.size(); ++gene) {
            child[gene] = random.chance(0.5) ? mother[gene] : father[gene];
            if (random.chance(kMutationChance)) child[gene] += up_to(kMutationSize, random);
        }
        return with_length_one(child);
    }

    std::vector<Genes> population_;
    Genes best_;
};

}  // namespace

std::unique_ptr<Strategy> genetic_algorithm(const Genes& start, int population, Random random) {
    return std::make_unique<GeneticAlgorithm>(start, population, random);
}

}  // namespace longbar
