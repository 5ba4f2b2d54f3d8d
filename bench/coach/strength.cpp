// The formula for strength: the people that it is fitted to, the fit, and the test on others.

#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>
#include <numeric>

#include "measures.hpp"
#include "review/report/hands_shown.hpp"
#include "review/report/player_summary.hpp"

namespace longbar {

namespace {

double mean_score(const Person& person, const Player& mind, const Rules& rules, int games, Random& random) {
    double sum = 0;
    for (int game = 0; game < games; ++game)
        sum += static_cast<double>(play_as(person, {rules, random.next(), &mind}).result.score);
    return sum / games;
}

// Spearman's.
double rank_correlation(std::span<const double> first, std::span<const double> second) {
    const auto rank_of = [](std::span<const double> all, std::size_t index) {
        return static_cast<double>(std::ranges::count_if(all, [&](double other) { return other < all[index]; }));
    };
    double squares = 0;
    for (std::size_t index = 0; index < first.size(); ++index)
        squares += std::pow(rank_of(first, index) - rank_of(second, index), 2);
    const auto count = static_cast<double>(first.size());
    return 1 - 6 * squares / (count * (count * count - 1));
}

}  // namespace

// Some are all but flawless, some worse than any in the test, and some play PAL: the formula must hold for those too.
void print_people(Trials people) {
    constexpr int kGamesLookedAt = 2;
    constexpr int kOtherGames = 5;
    Coach coach;
    for (int index = 0; index < people.count; ++index) {
        Random random = Random::stream(people.seed, index);
        Person person = random_person(random);
        if (random.chance(0.15)) {
            const double flaws = std::pow(random.uniform(), 2);
            person = {{random.between(6, 30), person.hands.das, random.between(0, 3) * 9, false, false, false,
                       person.hands.misdrops * flaws / 4},
                      person.unevenness * flaws,
                      person.judgement * flaws / 4};
        } else if (random.chance(0.06)) {
            person.judgement *= 3;
        }
        const Rules rules = in_region({}, random.chance(0.1) ? Region::Pal : Region::Ntsc);
        HandsShown shown;
        double score = kOtherGames * mean_score(person, coach.mind(), rules, kOtherGames, random);
        for (int game = 0; game < kGamesLookedAt; ++game) {
            PersonGame played = play_as(person, {rules, random.next(), &coach.mind()});
            score += static_cast<double>(played.result.score);
            constexpr std::size_t kEnoughTurns = 600;
            played.record.turns.resize(std::min(played.record.turns.size(), kEnoughTurns));
            shown.add(coach.limits_of(played.record), std::ssize(played.record.turns));
        }
        const Ability seen = shown.ability().value();
        fmt::print("{:d} {} {} {} {:d} {} {:.0f}\n", seen.hands.das, seen.hands.tap_hz, seen.hands.reaction_frames,
                   seen.hands.misdrops, seen.region == Region::Pal, seen.judgement,
                   score / (kGamesLookedAt + kOtherGames));
    }
}

// A search along each constant and along random lines, for the least deviance of a gamma distribution.
Status fit_strength() {
    std::vector<std::pair<Ability, double>> people;
    Ability ability;
    InputLimits& hands = ability.hands;
    bool pal = false;
    for (double score = 0; std::cin >> hands.das >> hands.tap_hz >> hands.reaction_frames >> hands.misdrops >> pal >>
                           ability.judgement >> score;) {
        ability.region = pal ? Region::Pal : Region::Ntsc;
        people.emplace_back(ability, score);
    }
    if (people.empty()) return fail("expected the output of `coach people`");
    const auto deviance = [&](const StrengthFit& fit) {
        constexpr double kFloor = 30'000;  // ratios of tiny scores are noise
        constexpr double kShrinkage = 3e-5;
        double sum = 0;
        for (const auto& [seen, score] : people) {
            const double ratio = (score + kFloor) / (mean_score_of(seen, fit) + kFloor);
            sum += 2 * (ratio - 1 - std::log(ratio));
        }
        return sum / static_cast<double>(people.size()) +
               kShrinkage * std::inner_product(fit.begin(), fit.end(), fit.begin(), 0.0);
    };
    constexpr int kSteps = 30'000;
    StrengthFit best{-6.5, 1.5, 0.3, 0.5, 0.5, -4, -4, 2.5, 1.3, -0.4, -2, 1.5, 0, 2.5, -0.5, 1};
    StrengthFit drift{};
    double least = deviance(best);
    Random random(1);
    for (int step = 0; step < kSteps; ++step) {
        StrengthFit tried = best;
        const double reach = 0.3 * std::pow(0.02, random.uniform());
        const double along = 3 * random.uniform();
        for (std::size_t index = 0; index < tried.size(); ++index)
            tried[index] += along * drift[index] + (random.chance(0.2) ? reach * random.normal() : 0);
        const double miss = deviance(tried);
        const bool better = miss < least;
        for (std::size_t index = 0; index < tried.size(); ++index)
            drift[index] = better ? 0.8 * drift[index] + 0.2 * (tried[index] - best[index]) : 0.97 * drift[index];
        if (better) std::tie(best, least) = std::pair(tried, miss);
    }
    fmt::print("{{{:.3f}}}\nThe root of the mean deviance is {:.3f}.\n", fmt::join(best, ", "), std::sqrt(least));
    return {};
}

void measure_strength(Trials people) {
    constexpr int kGames = 200;
    Coach coach;
    std::vector<double> means;
    std::vector<double> strengths;
    std::vector<double> scores;
    Share covered;
    for (int index = 0; index < people.count; ++index) {
        Random random = Random::stream(people.seed, index);
        const Person person = random_person(random);
        const FilmedGame game = filmed_game(person, coach.mind(), random.next());
        const Estimate strength = strength_of(coach.limits_of(game.read).ability().value()).value_or(Estimate{});
        means.push_back(mean_score(person, coach.mind(), {}, kGames, random));
        strengths.push_back(strength.mean);
        scores.push_back(static_cast<double>(game.truth.result.score));
        covered.add(std::abs(strength.mean - means.back()) <= strength.ci95);
        fmt::print("{:>6}: mean {:>9.0f}, this game {:>9.0f}, strength {:>9.0f} ± {:.0f}\n",
                   describe_taps(person.hands), means.back(), scores.back(), strength.mean, strength.ci95);
    }
    fmt::print(
        "Rank correlation with the mean: {:.3f} for strength, {:.3f} for the game's score.\nThe interval covers {}\n",
        rank_correlation(strengths, means), rank_correlation(scores, means), covered.text());
}

void print_usual_habits(Trials people) {
    constexpr double kStrong = 500'000;
    Coach coach(0);
    std::array<std::array<double, kHabits.size()>, 2> points{};
    std::array<double, 2> strengths{};
    std::array<int, 2> counts{};
    for (int index = 0; index < people.count; ++index) {
        Random random = Random::stream(people.seed, index);
        const Person person = random_person(random);
        PlayerSummary summary;
        summary.add(coach.review(play_as(person, {{}, random.next(), &coach.mind()}).record), 0);
        const double strength = summary.hands().strength().value().mean;
        const std::size_t band = strength < kStrong ? 0 : 1;
        strengths[band] += strength;
        ++counts[band];
        for (const auto& each : summary.all_habits()) points[band][static_cast<int>(each.habit)] += each.cost.points;
    }
    for (std::size_t band = 0; band < points.size(); ++band) {
        const double all = std::accumulate(points[band].begin(), points[band].end(), 0.0);
        for (double& share : points[band]) share /= all;
        fmt::print("{{{:.0f}, {{{:.3f}}}}},\n", strengths[band] / counts[band], fmt::join(points[band], ", "));
    }
}

}  // namespace longbar
