#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/cluster.hpp"
#include "core/rules.hpp"
#include "evolve/strategy.hpp"
#include "players/linear/weights.hpp"

namespace longbar {

// What all individuals of a generation play: the same pieces, in two halves, starting afresh after each death.
struct Trial {
    int height = 0;
    std::vector<Piece> mix;      // each piece is drawn from these
    std::optional<Rules> rules;  // real games under these, in place of drops on the training board
    std::int64_t pieces = 0;     // in each half
    std::uint64_t seed = 0;
};

struct Performance {
    std::int64_t lines = 0;
    std::int64_t deaths = 0;
    std::int64_t merit = 0;             // the score of real games, or else the deaths, negated
    std::int64_t capped = 0;            // real games that reached the line cap
    std::int64_t unfinished_lines = 0;  // those of `lines` in real games that the trial cut short

    // Where no game ended, the lines so far: of real games, the mean of the two halves.
    double lines_per_game() const {
        const std::int64_t ended = deaths + capped;
        if (ended > 0) return static_cast<double>(lines - unfinished_lines) / static_cast<double>(ended);
        return static_cast<double>(lines) / (unfinished_lines > 0 ? 2 : 1);
    }
};

// The letters that pieces are drawn from; one may stand many times.
Result<std::vector<Piece>> parse_mix(std::string_view letters);

// Two independent measures of an individual; higher is better. How well they agree tells skill from luck.
using Merits = std::array<double, 2>;
Ranking ranking_by(std::span<const Merits> merits);

struct TrialResult {
    std::vector<Performance> performances;  // by individual
    Ranking ranking;
};

// Lets one player play for a moment on the training board, and lists by how much its features differ between the best
// move and each of the next two.
std::vector<Genes> close_calls(const Trial& trial, std::span<const Term> terms);
inline constexpr int kCloseCallPieces = 300;

// None if the run was stopped.
std::optional<TrialResult> hold_trial(const Trial& trial, std::span<const std::vector<Term>> individuals,
                                      Cluster& cluster, Executor& executor);

}  // namespace longbar
