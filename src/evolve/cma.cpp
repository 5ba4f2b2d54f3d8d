// CMA-ES with the rates of Hansen's tutorial, including its active update, and four changes for this problem:
// - It searches in coordinates in which every direction changes a player's choices equally often. Close calls show
//   these at once, while the covariance would need thousands of noisy generations to learn them.
// - The mean keeps length 1, and individuals differ from it only sideways.
// - While luck has a large part in the ranking, that part sets the step.
// - The result is an average of recent means.
#include <algorithm>

#include "evolve/strategy.hpp"

namespace longbar {

namespace {

constexpr double kClearReliability = 0.7;
constexpr double kWantedReliability = 0.2;
constexpr double kGrowthInNoise = 0.3;
constexpr double kLargestStep = 1;
constexpr double kStepFromStart = 0.1;
constexpr double kGenerationsPerAveraged = 5;
constexpr double kMetricRate = 0.1;
constexpr double kLeastMetric = 0.003;  // so that the weight of a feature that never differs cannot run away

using Matrix = std::vector<Genes>;  // the lower triangle, by rows

double square(double value) { return value * value; }

// The L with L L' = matrix. A library's would block its sums by the size of the CPU's cache, and ranks on different
// machines must get the same bits.
Matrix cholesky_root(Matrix matrix) {
    for (std::size_t row = 0; row < matrix.size(); ++row) {
        const double least = 1e-14 * matrix[row][row];
        for (std::size_t column = 0; column <= row; ++column) {
            double rest = matrix[row][column];
            for (std::size_t k = 0; k < column; ++k) rest -= matrix[row][k] * matrix[column][k];
            matrix[row][column] = column < row ? rest / matrix[column][column] : std::sqrt(std::max(rest, least));
        }
    }
    return matrix;
}

void add_scaled(Genes& sum, double factor, const Genes& genes) {
    for (std::size_t gene = 0; gene < sum.size(); ++gene) sum[gene] += factor * genes[gene];
}

void add_outer_product(Matrix& matrix, double factor, const Genes& genes) {
    for (std::size_t row = 0; row < matrix.size(); ++row) add_scaled(matrix[row], factor * genes[row], genes);
}

void scale(Genes& genes, double factor) {
    for (double& gene : genes) gene *= factor;
}

Matrix unit_matrix(std::size_t size) {
    Matrix matrix;
    for (std::size_t row = 0; row < size; ++row) matrix.emplace_back(row + 1).back() = 1;
    return matrix;
}

// Weights in the coordinates of the search, given the root of the metric, and back.
Genes to_search(const Matrix& root, const Genes& weights) {
    Genes point(weights.size());
    for (std::size_t row = 0; row < root.size(); ++row) {
        for (std::size_t column = 0; column <= row; ++column) point[column] += root[row][column] * weights[row];
    }
    return point;
}

Genes to_weights(const Matrix& root, Genes point) {
    for (std::size_t row = root.size(); row-- > 0;) {
        point[row] /= root[row][row];
        for (std::size_t column = 0; column < row; ++column) point[column] -= root[row][column] * point[row];
    }
    return point;
}

// A path forgets at its rate, and keeps the length of a normal vector while the selection is random.
void extend_path(Genes& path, double rate, double parents, const Genes& step) {
    scale(path, 1 - rate);
    add_scaled(path, std::sqrt(rate * (2 - rate) * parents), step);
}

struct Rates {
    std::vector<double> weights;  // by rank: those of the better half add up to 1, the others are negative
    double parents = 0;           // their effective number
    double step_path = 0;
    double step_damping = 0;
    double shape_path = 0;
    double rank_one = 0;
    double rank_many = 0;

    Rates(double genes, int population) {
        double better = 0;
        double worse = 0;
        for (int rank = 1; rank <= population; ++rank) {
            weights.push_back(std::log((population + 1) / 2.0 / rank));
            (weights.back() > 0 ? better : worse) += std::abs(weights.back());
        }
        double squares = 0;
        for (const double weight : weights) squares += square(std::max(weight, 0.0) / better);
        parents = 1 / squares;
        step_path = (parents + 2) / (genes + parents + 5);
        step_damping = 1 + 2 * std::max(std::sqrt((parents - 1) / (genes + 1)) - 1, 0.0) + step_path;
        shape_path = (4 + parents / genes) / (genes + 4 + 2 * parents / genes);
        rank_one = 2 / (square(genes + 1.3) + parents);
        rank_many = std::min(0.5, 2 * (parents - 1.75 + 1 / parents) / (square(genes + 2) + parents));
        const double against = std::min(1 + rank_one / rank_many, (1 - rank_one - rank_many) / (genes * rank_many));
        for (double& weight : weights) weight *= weight > 0 ? 1 / better : against / worse;
    }
};

class CmaEs : public Strategy {
public:
    CmaEs(const Genes& start, int population, Random random)
        : rates_(static_cast<double>(start.size()), population),
          mean_(with_length_one(start)),
          best_(mean_),
          step_((length_of(start) > 0 ? kStepFromStart : 1) / std::sqrt(static_cast<double>(start.size()))),
          metric_(unit_matrix(start.size())),
          covariance_(metric_),
          step_path_(start.size()),
          shape_path_(start.size()),
          draws_(population, Genes(start.size())),
          offsets_(draws_),
          population_(draws_) {
        sample(random);
    }

    const std::vector<Genes>& population() const override { return population_; }
    const Genes& best() const override { return best_; }

    void breed(const Ranking& ranking, Random& random) override {
        Genes draw(mean_.size());
        Genes offset(mean_.size());
        scale(mean_, 0);
        for (std::size_t rank = 0; rates_.weights[rank] > 0; ++rank) {
            add_scaled(draw, rates_.weights[rank], draws_[ranking.best_first[rank]]);
            add_scaled(offset, rates_.weights[rank], offsets_[ranking.best_first[rank]]);
            add_scaled(mean_, rates_.weights[rank], population_[ranking.best_first[rank]]);
        }
        extend_path(step_path_, rates_.step_path, rates_.parents, draw);
        extend_path(shape_path_, rates_.shape_path, rates_.parents, offset);
        adapt_shape(ranking);
        adapt_metric(ranking.close_calls);
        step_ *= ranking.reliability < kClearReliability
                     ? std::exp(kGrowthInNoise * (kWantedReliability - ranking.reliability))
                     : step_change();
        rescale();

        const double share = 1 / (1 + generations_++ / kGenerationsPerAveraged);
        scale(best_, 1 - share);
        add_scaled(best_, share, with_length_one(mean_));
        sample(random);
    }

    void save(StateWriter& writer) const override { transfer(*this, writer); }
    void restore(StateReader& reader) override { transfer(*this, reader); }

private:
    template <class Self, class State>
    static void transfer(Self& self, State& state) {
        state(self.generations_, self.mean_, self.best_, self.step_, self.metric_, self.covariance_, self.step_path_,
              self.shape_path_, self.draws_, self.offsets_, self.population_);
    }

    // An offset along the mean would only make an individual differ less from it. Selection rewards that, and the
    // covariance would learn this one direction in place of useful ones.
    void sample(Random& random) {
        const Matrix shape = cholesky_root(covariance_);
        const Matrix metric = cholesky_root(metric_);
        const Genes centre = with_length_one(to_search(metric, mean_));
        for (std::size_t individual = 0; individual < population_.size(); ++individual) {
            Genes& offset = offsets_[individual];
            for (double& gene : draws_[individual]) gene = random.normal();
            for (std::size_t row = 0; row < shape.size(); ++row) offset[row] = dot(shape[row], draws_[individual]);
            Genes point = centre;
            scale(point, 1 - step_ * dot(offset, centre));
            add_scaled(point, step_, offset);
            population_[individual] = to_weights(metric, point);
        }
    }

    void adapt_metric(std::span<const Genes> close_calls) {
        for (Genes& row : metric_) {
            scale(row, 1 - kMetricRate);
            row.back() += kMetricRate * kLeastMetric;
        }
        for (const Genes& call : close_calls) {
            add_outer_product(metric_, kMetricRate / static_cast<double>(close_calls.size()), call);
        }
    }

    void adapt_shape(const Ranking& ranking) {
        const double all_weights = std::accumulate(rates_.weights.begin(), rates_.weights.end(), 0.0);
        for (Genes& row : covariance_) scale(row, 1 - rates_.rank_one - rates_.rank_many * all_weights);
        add_outer_product(covariance_, rates_.rank_one, shape_path_);
        for (std::size_t rank = 0; rank < population_.size(); ++rank) {
            const std::size_t individual = ranking.best_first[rank];
            double weight = rates_.weights[rank];
            if (weight < 0) weight *= static_cast<double>(mean_.size()) / square(length_of(draws_[individual]));
            add_outer_product(covariance_, rates_.rank_many * weight, offsets_[individual]);
        }
    }

    // A path that is longer than a random one says that the steps have been too short.
    double step_change() const {
        const auto genes = static_cast<double>(mean_.size());
        const double random_length = std::sqrt(genes) * (1 - 1 / (4 * genes) + 1 / (21 * square(genes)));
        return std::exp(rates_.step_path / rates_.step_damping * (length_of(step_path_) / random_length - 1));
    }

    // The step alone has the size, or the two could drift apart without end.
    void rescale() {
        double variance = 0;
        for (const Genes& row : covariance_) variance += row.back() / static_cast<double>(mean_.size());
        for (Genes& row : covariance_) scale(row, 1 / variance);
        scale(shape_path_, 1 / std::sqrt(variance));
        step_ = std::min(step_ * std::sqrt(variance), kLargestStep);
    }

    Rates rates_;
    int generations_ = 0;
    Genes mean_;
    Genes best_;
    double step_;
    Matrix metric_;  // the mean outer product of recent close calls
    Matrix covariance_;
    Genes step_path_;
    Genes shape_path_;
    std::vector<Genes> draws_;    // standard normal
    std::vector<Genes> offsets_;  // the draws, shaped by the covariance
    std::vector<Genes> population_;
};

}  // namespace

std::unique_ptr<Strategy> cma_es(const Genes& start, int population, Random random) {
    return std::make_unique<CmaEs>(start, population, random);
}

}  // namespace longbar
