#pragma once

// Games to set forecasts against. Each has other hands, another level and other misdrops.

#include <vector>

#include "arena/game.hpp"
#include "host/thread_pool.hpp"

namespace longbar {

// A situation, and how its game ended.
struct Hindsight {
    std::size_t game = 0;
    Situation situation;
    GameResult end;
};

inline Rules varied_rules(Random& random) {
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

// The start of each game, and one piece in twenty.
inline std::vector<Hindsight> varied_games(const Player& player, std::size_t games, std::uint64_t seed) {
    constexpr double kChance = 0.05;
    std::vector<std::vector<Hindsight>> each(games);
    ThreadPool(0).for_each(games, [&](std::size_t index) {
        Random random = Random::stream(seed, index);
        const Rules rules = varied_rules(random);
        PlacementGame game(rules, Random(random.next()));
        for (; !game.result().over(); game.step(player)) {
            if (each[index].empty() || random.chance(kChance)) each[index].push_back({index, game.situation()});
        }
        for (Hindsight& moment : each[index]) moment.end = game.result();
    });
    std::vector<Hindsight> all;
    for (const std::vector<Hindsight>& game : each) all.insert(all.end(), game.begin(), game.end());
    return all;
}

}  // namespace longbar
