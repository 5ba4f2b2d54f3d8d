#pragma once

#include <optional>

#include "core/piece.hpp"
#include "core/random.hpp"
#include "core/rules.hpp"

namespace longbar {

inline constexpr int kOddsTotal = 64;

// kNesOdds[previous][new], in 64ths: the NES generator averaged over all its states.
inline constexpr PerPiece<PerPiece<int>> kNesOdds{{
    {2, 10, 12, 10, 10, 10, 10},
    {12, 2, 10, 10, 10, 10, 10},
    {10, 12, 2, 10, 10, 10, 10},
    {10, 10, 10, 4, 10, 10, 10},
    {10, 10, 10, 10, 4, 10, 10},
    {12, 10, 10, 10, 10, 2, 10},
    {10, 10, 10, 10, 12, 10, 2},
}};

// The mean of a value over the piece that follows `previous`.
constexpr std::int64_t expected_after(Piece previous, const PerPiece<std::int64_t>& values) {
    std::int64_t sum = 0;
    for (int piece = 0; piece < kPieceCount; ++piece) sum += kNesOdds[index_of(previous)][piece] * values[piece];
    return sum / kOddsTotal;
}

Piece draw_by_nes_odds(Piece previous, Random& random);

inline Piece draw_uniformly(Random& random) { return kPieces[random.below(kPieceCount)]; }

// The game's piece generator. It steps on every frame, so the pieces depend on the player's timing.
struct NesGenerator {
    std::uint16_t rng = 0x8988;
    std::uint8_t spawn_count = 0;
    std::uint8_t spawn_id = 0;  // the spawn orientation of the last piece drawn

    void step() { rng = (rng >> 1) | ((((rng >> 9) ^ (rng >> 1)) & 1) << 15); }
    Piece draw();

    bool operator==(const NesGenerator&) const = default;
};

// What fixes TetrisGYM's pieces, whatever the player does: six hexadecimal digits, from 000200 on.
enum class GymSeed : std::uint32_t {};

Result<GymSeed> parse_gym_seed(std::string_view text);
std::string name_of(GymSeed seed);
GymSeed draw_gym_seed(Random& random);

// TetrisGYM's seeded generator: the game's own, stepped by a fixed stride for each piece and not by the frames.
struct GymGenerator {
    NesGenerator picker;
    std::uint8_t stride = 0;

    static GymGenerator of(GymSeed seed);
    Piece draw();

    bool operator==(const GymGenerator&) const = default;
};

// The pieces of one game. They do not depend on how it is played, so players can be compared on the same ones.
class PieceSource {
public:
    PieceSource(RuleSet set, Random random, std::optional<GymSeed> gym_seed = {});

    Piece draw();

private:
    bool uniform_;
    Random random_;
    std::optional<Piece> previous_;
    std::optional<GymGenerator> gym_;
};

}  // namespace longbar
