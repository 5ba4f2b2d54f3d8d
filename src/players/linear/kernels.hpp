#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

#include "core/move.hpp"
#include "core/result.hpp"
#include "players/linear/stack.hpp"
#include "players/linear/weights.hpp"

// The SIMD code of linear players. Each function runs on the best instruction set of the CPU, and gives the same
// whole numbers on all of them: the sums that count_features and WholeWeights define.
namespace longbar {

inline constexpr int kTeamSize = 32;       // the most lanes that a vector has
inline constexpr int kMaxTeamHeight = 16;  // the bits of a narrow lane
inline constexpr std::int32_t kLosingDrop = std::numeric_limits<std::int32_t>::min();

// Weights laid out for the kernels: a vector for each feature, with a weight for each lane.
struct LaneWeights {
    // [feature][lane % 2][lane / 2], with the weight in that half of the 32 bits and 0 in the other
    alignas(64) PerFeature<std::array<std::array<std::int32_t, kTeamSize / 2>, 2>> of{};
    PerFeature<bool> used{};
    int end = 0;  // no feature from here on is used

    LaneWeights() = default;
    explicit LaneWeights(const WholeWeights& all_lanes);
    void set(int lane, const WholeWeights& weights);
};

// The sums of any moves on one board, a move in each lane.
void rate_moves(const LaneWeights& weights, const Board& board, int height, std::span<const Move> moves,
                std::span<std::int32_t> sums);

// The sums of drops_of(piece), with kLosingDrop for one that does not stay within the height, and room to spare.
using DropSums = std::array<std::int32_t, 2 * kTeamSize>;

// Fills `sums`, a drop in each lane, and returns the index of the first of the highest.
int rate_drops(const LaneWeights& weights, const Stack& stack, int height, Piece piece, DropSums& sums);

struct Tallies {
    std::int64_t lines = 0;
    std::int64_t deaths = 0;

    bool operator==(const Tallies&) const = default;
};

// Lets up to kTeamSize players, one in each lane, play the same pieces from an empty board under research rules.
// A piece that has no move is a death, and empties that player's board.
void play_team(std::span<const WholeWeights> team, int height, std::span<const Piece> pieces,
               std::span<Tallies> tallies);

// Plays the piece on each stack, a stack in each lane, as rate_drops would choose. Gives the lines cleared, or none
// where there was no drop.
void play_best_drops(const LaneWeights& weights, int height, Piece piece, std::span<Stack* const> stacks,
                     std::span<std::optional<int>> lines);

// So many stacks take it no longer than one.
int game_lanes();

// The one in use, such as "AVX2".
std::string_view instruction_set();

// From now on all SIMD code of the process uses no better one than this, so that it can be measured.
Status use_instruction_set(std::string_view name);

}  // namespace longbar
