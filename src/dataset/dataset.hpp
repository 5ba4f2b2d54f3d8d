#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dataset/augment.hpp"

namespace longbar {

inline constexpr int kDatasetVersion = 2;

// The levels whose placements count. Where there is a bound, a placement of unknown level is outside.
struct LevelRange {
    int lowest = 0;
    int highest = kMaxLevel;

    bool holds(std::optional<int> level) const {
        return level ? *level >= lowest && *level <= highest : lowest == 0 && highest == kMaxLevel;
    }
    bool operator==(const LevelRange&) const = default;
};

// Games, split in two, and how to make samples of them. Samples are derived when needed, which keeps the file small.
struct Dataset {
    std::vector<GameRecord> training;
    std::vector<GameRecord> held_out;
    LevelRange levels;
    Augment augment;
    std::int64_t repeated = 0;  // placements of games that were given more than once

    bool operator==(const Dataset&) const = default;
};

struct DatasetOptions {
    double held_out_share = 0.1;        // of the games
    std::vector<std::string> hold_out;  // in place of that: the games whose origins hold one of these words
    LevelRange levels;
    Augment augment;
    std::uint64_t seed = 1;
};

Result<Dataset> make_dataset(std::vector<GameRecord> games, const DatasetOptions& options);

// One person's games, all of them for training. Refuses fewer moves than can be both learnt from and judged on.
Result<Dataset> make_personal_dataset(std::vector<GameRecord> games, LevelRange levels);

// Holds out about this share of the training moves, up to kMostHeldOutMoves: whole games if there are many, and else
// stretches from all over each, as records of their own.
void hold_out_moves(Dataset& dataset, double share, std::uint64_t seed);
inline constexpr int kMostHeldOutMoves = 2000;

bool origin_holds_any(const GameRecord& game, std::span<const std::string> words);

bool looks_like_dataset(std::string_view bytes);
Result<Dataset> parse_dataset(std::string_view bytes);
std::string format_dataset(const Dataset& dataset);

// Why a placement gives no sample.
enum class DropReason : std::uint8_t { Level, Tuck, AboveTop };
inline constexpr int kDropReasons = 3;

// They point into the games, which must outlive them.
struct Samples {
    std::vector<Sample> all;
    std::int64_t placements = 0;  // those that gave a sample
    std::array<std::int64_t, kDropReasons> dropped{};
};

// Held-out games are never augmented: the network is judged on boards that really occurred.
Samples training_samples(const Dataset& dataset);
Samples held_out_samples(const Dataset& dataset);

}  // namespace longbar
