#include "train/cnn/training_sample.hpp"

#include <algorithm>
#include <cmath>

#include "arena/game.hpp"
#include "core/drops.hpp"
#include "nes/reach.hpp"

namespace longbar {

namespace {

MoveList moves_with_actions(const Situation& situation) {
    MoveList drops;
    for (const Move move : legal_moves(situation)) {
        const bool inside = move.placement.cells().front().row >= 0;
        if (inside && is_straight_drop(situation.board, move.placement)) drops.push_back(move);
    }
    return drops;
}

// Fills the target, and returns the teacher's own choice.
std::size_t label(const Player& teacher, const Situation& situation, const MoveList& moves, double softness,
                  PerAction& target) {
    constexpr double kNegligibleBelow = -12;
    std::array<Rating, kMaxMoves> storage;
    const auto ratings = std::span(storage).first(moves.size());
    teacher.rate(situation, moves, ratings);
    const std::size_t best = std::ranges::max_element(ratings) - ratings.begin();
    float total = target[action_of(moves[best].placement)] = 1;
    if (softness == 0) return best;
    if (teacher.rates_in_points()) softness *= situation.level + 1;
    for (std::size_t move = 0; move < moves.size(); ++move) {
        const double lead = (teacher.shown(ratings[move]) - teacher.shown(ratings[best])) / softness;
        if (move == best || lead < kNegligibleBelow) continue;
        total += target[action_of(moves[move].placement)] = static_cast<float>(std::exp(lead));
    }
    for (float& share : target) share /= total;
    return best;
}

}  // namespace

TrainingSample training_sample_of(const Sample& sample, CnnInput input) {
    TrainingSample example{picture_of(sample.situation(), input)};
    example.target[sample.action()] = 1;
    return example;
}

std::vector<TrainingSample> teach(const Player& teacher, const Player* pupil, const Teaching& teaching, CnnInput input,
                                  int tables, Random random, Executor& executor) {
    std::vector<TrainingSample> examples(static_cast<std::size_t>(tables) * kSamplesPerTable);
    const std::uint64_t seed = random.next();
    executor.for_each(tables, [&](std::size_t table) {
        const bool own = pupil != nullptr && static_cast<double>(table) + 0.5 < teaching.own_share * tables;
        Random seeds = Random::stream(seed, table);
        PlacementGame game(teaching.rules, Random(seeds.next()));
        for (int done = 0; done < kSamplesPerTable && !executor.stopping();) {
            const Situation& situation = game.situation();
            const MoveList moves = moves_with_actions(situation);
            if (moves.empty() || game.result().over()) {
                game = PlacementGame(teaching.rules, Random(seeds.next()));
                continue;
            }
            TrainingSample& example = examples[table * kSamplesPerTable + done++];
            example.picture = picture_of(situation, input);
            const std::size_t best = label(teacher, situation, moves, teaching.softness, example.target);
            game.play(moves[own ? pupil->choose(situation, moves) : best]);
        }
    });
    if (executor.stopping()) return {};
    random.shuffle(std::span(examples));
    return examples;
}

}  // namespace longbar
