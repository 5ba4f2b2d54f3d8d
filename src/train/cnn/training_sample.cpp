#include "train/cnn/training_sample.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arena/game.hpp"
#include "core/drops.hpp"
#include "nes/reach.hpp"

namespace longbar {

namespace {

using PerMove = std::array<Rating, kMaxMoves>;

MoveList moves_with_actions(const Situation& situation) {
    MoveList drops;
    for (const Move move : legal_moves(situation)) {
        const bool inside = move.placement.cells().front().row >= 0;
        if (inside && is_straight_drop(situation.board, move.placement)) drops.push_back(move);
    }
    return drops;
}

std::span<Rating> rated_by(const Player& player, const Situation& situation, const MoveList& moves, PerMove& storage) {
    const auto ratings = std::span(storage).first(moves.size());
    player.rate(situation, moves, ratings);
    return ratings;
}

std::size_t best_of(std::span<const Rating> ratings) { return std::ranges::max_element(ratings) - ratings.begin(); }

// The network cannot see the line count. A teacher that saw it would teach the risks of a game's end at every board.
Situation without_line_count(Situation situation) {
    situation.lines = 0;
    return situation;
}

// A slip: one of the few next best moves, with the DAS charge lost.
Move stray_move(const MoveList& moves, std::span<Rating> ratings, Random& random) {
    constexpr int kFurthest = 5;
    for (int rank = random.between(1, kFurthest); rank > 0; --rank) {
        ratings[best_of(ratings)] = std::numeric_limits<Rating>::min();
    }
    return {moves[best_of(ratings)].placement};
}

class Table {
public:
    Table(const Teachers& teachers, const Teaching& teaching, bool own, Random random)
        : teachers_(teachers), teaching_(teaching), own_(own), random_(random), game_(new_game()) {}

    TrainingSample next(CnnInput input) {
        MoveList moves = moves_with_actions(game_.situation());
        while (moves.empty() || game_.result().over()) {
            game_ = new_game();
            moves = moves_with_actions(game_.situation());
        }
        const Situation& situation = game_.situation();
        PerMove storage;
        std::span<Rating> ratings = rated_by(teachers_.teacher, without_line_count(situation), moves, storage);
        const TrainingSample sample{picture_of(situation, input), target_of(situation, moves, ratings)};
        if (own_) {
            ratings = rated_by(*teachers_.pupil, situation, moves, storage);
        } else if (teachers_.style != nullptr) {
            for (std::size_t move = 0; move < moves.size(); ++move) {
                ratings[move] = std::llround(1e9 * sample.target[action_of(moves[move].placement)]);
            }
        }
        const bool slips = teaching_.stray_share > 0 && random_.chance(teaching_.stray_share);
        game_.play(slips ? stray_move(moves, ratings, random_) : moves[best_of(ratings)]);
        return sample;
    }

private:
    PlacementGame new_game() {
        Rules rules = teaching_.rules;
        const std::vector<int>& levels = teaching_.start_levels;
        if (!levels.empty()) rules.start_level = levels[random_.below(static_cast<int>(levels.size()))];
        return {rules, Random(random_.next())};
    }

    PerAction target_of(const Situation& situation, const MoveList& moves, std::span<const Rating> ratings) const {
        constexpr double kNegligibleBelow = -12;
        const Player& teacher = teachers_.teacher;
        const std::size_t best = best_of(ratings);
        PerAction target{};
        target[action_of(moves[best].placement)] = 1;
        if (teaching_.softness == 0) return target;

        const double softness = teaching_.softness * (teacher.rates_in_points() ? situation.level + 1 : 1);
        std::array<double, kMaxMoves> storage;
        const auto leads = std::span(storage).first(moves.size());
        for (std::size_t move = 0; move < moves.size(); ++move) {
            leads[move] = (teacher.shown(ratings[move]) - teacher.shown(ratings[best])) / softness;
        }
        if (teachers_.style != nullptr) weigh_by_style(situation, moves, leads);
        const double highest = std::ranges::max(leads);
        for (std::size_t move = 0; move < moves.size(); ++move) {
            const double lead = leads[move] - highest;
            target[action_of(moves[move].placement)] = lead < kNegligibleBelow ? 0 : static_cast<float>(std::exp(lead));
        }
        const float total = std::accumulate(target.begin(), target.end(), 0.0F);
        for (float& share : target) share /= total;
        return target;
    }

    // The style chooses among the moves that cost little, and the teacher overrules it on the others.
    void weigh_by_style(const Situation& situation, const MoveList& moves, std::span<double> leads) const {
        constexpr double kLeastShare = 1e-4;
        PerMove storage;
        const std::span<const Rating> ratings = rated_by(*teachers_.style, situation, moves, storage);
        for (std::size_t move = 0; move < moves.size(); ++move) {
            leads[move] += std::log(teachers_.style->shown(ratings[move]) + kLeastShare);
        }
    }

    const Teachers& teachers_;
    const Teaching& teaching_;
    bool own_;
    Random random_;
    PlacementGame game_;
};

}  // namespace

TrainingSample training_sample_of(const Sample& sample, CnnInput input) {
    TrainingSample example{picture_of(sample.situation(), input)};
    example.target[sample.action()] = 1;
    return example;
}

std::vector<TrainingSample> teach(const Teachers& teachers, const Teaching& teaching, CnnInput input, int tables,
                                  Random random, Executor& executor) {
    std::vector<TrainingSample> examples(static_cast<std::size_t>(tables) * kSamplesPerTable);
    const std::uint64_t seed = random.next();
    executor.for_each(tables, [&](std::size_t index) {
        const bool own = teachers.pupil != nullptr && static_cast<double>(index) + 0.5 < teaching.own_share * tables;
        Table table(teachers, teaching, own, Random::stream(seed, index));
        for (int done = 0; done < kSamplesPerTable && !executor.stopping(); ++done) {
            examples[index * kSamplesPerTable + done] = table.next(input);
        }
    });
    if (executor.stopping()) return {};
    random.shuffle(std::span(examples));
    return examples;
}

}  // namespace longbar
