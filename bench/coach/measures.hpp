#pragma once

#include <fmt/format.h>

#include <cmath>

#include "api/review.hpp"
#include "host/host_context.hpp"
#include "people/person_game.hpp"

// What the coach's benchmarks share. docs/figures.md says what each measures.
namespace longbar {

struct Share {
    int hits = 0;
    int count = 0;

    void add(bool hit) {
        hits += hit ? 1 : 0;
        ++count;
    }

    // With Wilson's 95% interval.
    std::string text() const;
};

class Coach {
public:
    explicit Coach(std::optional<int> nodes = {});

    const Player& judge() const { return *judge_.player; }
    const Player& mind() const;

    // One player's games, as `review` takes them from one file.
    std::vector<GameReview> review(std::span<const GameRecord> records);
    GameReview review(const GameRecord& record) { return review({&record, 1}).front(); }

    // Only what it finds of the player, which is far quicker.
    ReviewRules limits_of(const GameRecord& record);

private:
    api::NamedPlayer judge_;
    HostContext context_{1};
};

// Varied hands, unevenness, slips and judgement: from a beginner to a strong roller.
Person random_person(Random& random);

// The same game as it is read from 30 pictures a second, each up to 20 ms early or late.
struct FilmedGame {
    PersonGame truth;
    GameRecord read;
};
FilmedGame filmed_game(const Person& person, const Player& mind, std::uint64_t seed);

struct Trials {
    int count = 0;
    std::uint64_t seed = 0;
};

void measure_reading(Trials people);
void measure_strength(Trials people);
void measure_matches(Trials matches);
void measure_accuracy(Trials games);
void print_people(Trials people);
Status fit_strength();
void print_usual_habits(Trials people);
Status measure_flags(const std::string& path);

}  // namespace longbar
