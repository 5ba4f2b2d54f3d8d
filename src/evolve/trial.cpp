#include "evolve/trial.hpp"

#include <algorithm>
#include <numeric>

#include "arena/game.hpp"
#include "core/drops.hpp"
#include "core/text.hpp"
#include "players/linear/linear_player.hpp"

namespace longbar {

namespace {

constexpr std::size_t kHalves = 2;
constexpr std::size_t kLongestMix = 100;

using Individuals = std::span<const std::vector<Term>>;
using Halves = std::vector<std::array<Performance, kHalves>>;

Piece draw_from(std::span<const Piece> mix, Random& random) { return mix[random.below(static_cast<int>(mix.size()))]; }

// Or as many as there are.
std::vector<Move> best_three(const Player& player, const Situation& situation) {
    const MoveList moves = straight_drops(situation.board, situation.piece, situation.rules.height);
    std::vector<Rating> ratings(moves.size());
    player.rate(situation, moves, ratings);
    std::vector<Move> best;
    while (best.size() < std::min<std::size_t>(moves.size(), 3)) {
        const auto highest = std::ranges::max_element(ratings);
        best.push_back(moves[highest - ratings.begin()]);
        *highest = std::numeric_limits<Rating>::min();
    }
    return best;
}

std::optional<Halves> play_drops(const Trial& trial, Individuals individuals, Cluster& cluster, Executor& executor) {
    std::array<std::vector<Piece>, kHalves> pieces;
    for (std::size_t half = 0; half < kHalves; ++half) {
        Random random = Random::stream(trial.seed, half);
        pieces[half].resize(trial.pieces);
        for (Piece& piece : pieces[half]) piece = draw_from(trial.mix, random);
    }
    using TeamTallies = std::array<Tallies, kTeamSize>;
    const std::size_t teams = (individuals.size() + kTeamSize - 1) / kTeamSize;
    const auto tallies = share_out<TeamTallies>(cluster, executor, teams * kHalves, [&](std::size_t task) {
        const Individuals rest = individuals.subspan(task / kHalves * kTeamSize);
        const Individuals members = rest.first(std::min<std::size_t>(rest.size(), kTeamSize));
        const std::vector<WholeWeights> team(members.begin(), members.end());
        TeamTallies result;
        play_team(team, trial.height, pieces[task % kHalves], result);
        return result;
    });
    if (!tallies) return std::nullopt;
    Halves halves(individuals.size());
    for (std::size_t individual = 0; individual < individuals.size(); ++individual) {
        for (std::size_t half = 0; half < kHalves; ++half) {
            const Tallies& tally = (*tallies)[individual / kTeamSize * kHalves + half][individual % kTeamSize];
            halves[individual][half] = {tally.lines, tally.deaths, -tally.deaths};
        }
    }
    return halves;
}

Performance play_games(const Player& player, const Trial& trial, Random random, const Executor& executor) {
    Performance performance;
    for (std::int64_t left = trial.pieces; left > 0 && !executor.stopping();) {
        PlacementGame game(*trial.rules, Random(random.next()));
        for (; left > 0 && !game.result().over() && !executor.stopping(); --left) game.step(player);
        performance.lines += game.result().lines;
        performance.merit += game.result().score;
        if (game.result().ending == Ending::TopOut) ++performance.deaths;
        if (game.result().ending == Ending::LineCap) ++performance.capped;
        if (!game.result().over()) performance.unfinished_lines += game.result().lines;
    }
    return performance;
}

std::optional<Halves> play_real_games(const Trial& trial, Individuals individuals, Cluster& cluster,
                                      Executor& executor) {
    return share_out<Halves::value_type>(cluster, executor, individuals.size(), [&](std::size_t individual) {
        const LinearPlayer player({.terms = individuals[individual]});
        return std::array{play_games(player, trial, Random::stream(trial.seed, 0), executor),
                          play_games(player, trial, Random::stream(trial.seed, 1), executor)};
    });
}

// Spearman's correlation, since a few hopeless individuals would swamp Pearson's.
double reliability_of(std::span<const Merits> halves) {
    std::array<Genes, kHalves> places;  // from the middle, shared among equals
    for (std::size_t half = 0; half < kHalves; ++half) {
        std::vector<double> sorted;
        sorted.reserve(halves.size());
        for (const auto& both : halves) sorted.push_back(both[half]);
        std::ranges::sort(sorted);
        for (const auto& both : halves) {
            const auto [first, last] = std::ranges::equal_range(sorted, both[half]);
            places[half].push_back(static_cast<double>((first - sorted.begin()) - (sorted.end() - last)));
        }
        places[half] = with_length_one(places[half]);
    }
    return dot(places[0], places[1]);
}

}  // namespace

Result<std::vector<Piece>> parse_mix(std::string_view letters) {
    std::vector<Piece> mix;
    for (const char letter : lower_case(letters.substr(0, kLongestMix + 1))) {
        const std::size_t piece = lower_case(kPieceLetters).find(letter);
        if (piece == std::string::npos || mix.size() == kLongestMix) {
            return fail("the mix is {}; expected up to {} of the letters {}", in_quotes(letters), kLongestMix,
                        kPieceLetters);
        }
        mix.push_back(kPieces[piece]);
    }
    if (mix.empty()) return fail("the mix is empty; expected some of the letters {}", kPieceLetters);
    return mix;
}

Ranking ranking_by(std::span<const Merits> merits) {
    Ranking ranking{std::vector<std::size_t>(merits.size()), reliability_of(merits)};
    std::iota(ranking.best_first.begin(), ranking.best_first.end(), 0);
    std::ranges::stable_sort(ranking.best_first, std::greater{},
                             [&](std::size_t each) { return merits[each][0] + merits[each][1]; });
    return ranking;
}

std::vector<Genes> close_calls(const Trial& trial, std::span<const Term> terms) {
    constexpr double kSlipChance = 0.25;  // slips take the player up to the high stacks that decide its life
    const LinearPlayer player({.terms = {terms.begin(), terms.end()}});
    Random random = Random::stream(trial.seed, kHalves);
    Situation situation = first_situation(default_rules(RuleSet::Research));
    situation.rules.height = trial.height;
    std::vector<Genes> calls;
    for (int piece = 0; piece < kCloseCallPieces; ++piece) {
        situation.piece = draw_from(trial.mix, random);
        const std::vector<Move> moves = best_three(player, situation);
        if (moves.empty()) {
            situation.board = {};
            continue;
        }
        const PerFeature<int> best = count_features(situation.board, moves.front().placement, trial.height);
        for (const Move other : std::span(moves).subspan(1)) {
            const PerFeature<int> counts = count_features(situation.board, other.placement, trial.height);
            Genes& call = calls.emplace_back();
            for (const Term& term : terms) {
                const double difference = counts[term.feature] - best[term.feature];
                call.push_back(difference / all_features()[term.feature].parts);
            }
        }
        play_move(situation, random.chance(kSlipChance) ? moves.back() : moves.front());
    }
    return calls;
}

std::optional<TrialResult> hold_trial(const Trial& trial, Individuals individuals, Cluster& cluster,
                                      Executor& executor) {
    const auto halves = (trial.rules ? play_real_games : play_drops)(trial, individuals, cluster, executor);
    if (!halves) return std::nullopt;
    TrialResult result;
    std::vector<Merits> merits;
    for (const auto& [first, second] : *halves) {
        merits.push_back({static_cast<double>(first.merit), static_cast<double>(second.merit)});
        result.performances.push_back({first.lines + second.lines, first.deaths + second.deaths,
                                       first.merit + second.merit, first.capped + second.capped,
                                       first.unfinished_lines + second.unfinished_lines});
    }
    result.ranking = ranking_by(merits);
    // Of equal merits, the one with more lines.
    std::ranges::stable_sort(result.ranking.best_first, std::greater{}, [&](std::size_t individual) {
        return std::pair(result.performances[individual].merit, result.performances[individual].lines);
    });
    return result;
}

}  // namespace longbar
