#include "dataset/dataset.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "core/checksum.hpp"
#include "core/drops.hpp"
#include "core/notation.hpp"
#include "core/random.hpp"
#include "core/range.hpp"
#include "core/text.hpp"
#include "net/tensor_file.hpp"
#include "records/game_mode.hpp"
#include "records/games_file.hpp"

namespace longbar {

namespace {

constexpr std::string_view kKind = "dataset";

std::optional<DropReason> reason_to_drop(const Turn& turn, LevelRange levels) {
    if (!levels.holds(turn.level)) return DropReason::Level;
    if (turn.placement.cells().front().row < 0) return DropReason::AboveTop;
    if (!is_straight_drop(turn.board, turn.placement)) return DropReason::Tuck;
    return std::nullopt;
}

Samples samples_of(std::span<const GameRecord> games, LevelRange levels, Augment augment) {
    Samples samples;
    for (int game = 0; game < std::ssize(games); ++game) {
        for (const Turn& turn : games[game].turns) {
            if (const auto reason = reason_to_drop(turn, levels)) {
                ++samples.dropped[static_cast<int>(*reason)];
                continue;
            }
            ++samples.placements;
            add_samples(samples.all, turn, game, augment);
        }
    }
    return samples;
}

bool gives_samples(const GameRecord& game, LevelRange levels) {
    return std::ranges::any_of(game.turns, [&](const Turn& turn) { return !reason_to_drop(turn, levels); });
}

Status check_labels(std::span<const GameRecord> games) {
    for (const GameRecord& game : games) {
        for (const Turn& turn : game.turns) {
            if (turn.board.rests(turn.placement)) continue;
            return fail(
                "{}, player {}, game {}, placement {}: the cells {} do not fit the board; expected them at rest",
                in_quotes(game.origin), game.player, game.game, &turn - game.turns.data() + 1,
                format_cells(turn.placement));
        }
    }
    return {};
}

std::uint64_t fingerprint_of(const GameRecord& game) {
    std::string bytes;
    for (const Turn& turn : game.turns) {
        bytes += {static_cast<char>(turn.placement.orientation), static_cast<char>(turn.placement.x),
                  static_cast<char>(turn.placement.y)};
    }
    return checksum(bytes);
}

// A copy of a game on the other side of the split would leak. Returns the placements that went.
std::int64_t remove_repeats(std::vector<GameRecord>& games) {
    const std::size_t before = turn_count(games);
    std::unordered_set<std::uint64_t> seen;
    std::erase_if(games, [&](const GameRecord& game) { return !seen.insert(fingerprint_of(game)).second; });
    return static_cast<std::int64_t>(before - turn_count(games));
}

Result<std::vector<std::size_t>> choose_held_out(std::span<const GameRecord> games, const DatasetOptions& options) {
    std::vector<std::size_t> usable;
    for (std::size_t game = 0; game < games.size(); ++game) {
        if (gives_samples(games[game], options.levels)) usable.push_back(game);
    }
    const auto count = std::ssize(usable);
    if (count == 0) {
        return fail("the dataset is empty: none of the {} placements is a straight drop at a wanted level",
                    with_commas(static_cast<std::int64_t>(turn_count(games))));
    }
    if (options.hold_out.empty()) {
        if (options.held_out_share == 0) return {};
        if (count < 2)
            return fail(ErrorCode::TooFewGames, {},
                        "too few games to split: 1 is usable; add games, or make a dataset with --held-out 0");
        Random(options.seed).shuffle(std::span(usable));
        usable.resize(std::clamp<std::int64_t>(std::llround(options.held_out_share * count), 1, count - 1));
        return usable;
    }
    for (const std::string& word : options.hold_out) {
        if (std::ranges::none_of(usable, [&](std::size_t game) { return origin_holds_any(games[game], {&word, 1}); })) {
            return fail("no usable game has {} in its origin; the first is from {}", in_quotes(word),
                        in_quotes(games[usable.front()].origin));
        }
    }
    std::erase_if(usable, [&](std::size_t game) { return !origin_holds_any(games[game], options.hold_out); });
    if (std::ssize(usable) == count) return fail("too few games to split: --hold-out leaves none for training");
    return usable;
}

std::vector<GameRecord> stretches_of(std::span<const GameRecord> games, std::size_t length) {
    std::vector<GameRecord> stretches;
    for (const GameRecord& game : games) {
        GameRecord heading = game;
        heading.turns.clear();
        heading.final_score.reset();
        for (std::size_t turn = 0; turn < game.turns.size(); ++turn) {
            if (turn % length == 0) stretches.push_back(heading);
            stretches.back().turns.push_back(game.turns[turn]);
        }
    }
    return stretches;
}

void put_games(TensorFile& file, const std::string& name, std::span<const GameRecord> games) {
    std::string bytes = format_games_file(games);
    const auto size = std::ssize(bytes);
    file.tensors[name] = {"U8", {size}, std::move(bytes)};
}

Result<std::vector<GameRecord>> games_in(const TensorFile& file, const std::string& name) {
    const auto found = file.tensors.find(name);
    if (found == file.tensors.end()) return fail("the tensor '{}' is missing", name);
    LONGBAR_TRY(games, at(name, parse_games_file(found->second.bytes)));
    LONGBAR_CHECK(check_labels(games));
    return std::move(games);
}

Result<std::int64_t> number_in(const TensorFile& file, const std::string& key, std::int64_t most) {
    return parse_in_range("its " + key, file.text(key), 0, most);
}

Result<Augment> augment_in(const TensorFile& file) {
    if (file.text("version") != "1") return parse_augment(file.text("augment"));
    LONGBAR_TRY(articles, number_in(file, "augment", 1));
    return articles != 0 ? Augment{} : kNoAugment;
}

}  // namespace

bool origin_holds_any(const GameRecord& game, std::span<const std::string> words) {
    const std::string origin = lower_case(game.origin);
    return std::ranges::any_of(words, [&](const auto& word) { return origin.find(lower_case(word)) != origin.npos; });
}

Result<Dataset> make_dataset(std::vector<GameRecord> games, const DatasetOptions& options) {
    if (turn_count(games) == 0) return fail("the dataset is empty: the records hold no placement");
    // Where no game is of the standard mode, the first one's says why.
    const Status first = check_standard_mode(games.front());
    std::erase_if(games, [](const GameRecord& game) { return !check_standard_mode(game); });
    if (games.empty()) LONGBAR_CHECK(first);
    LONGBAR_CHECK(check_record_counts(games.size(), turn_count(games)));
    LONGBAR_CHECK(check_labels(games));
    Dataset dataset{.levels = options.levels, .augment = options.augment, .repeated = remove_repeats(games)};
    LONGBAR_TRY(chosen, choose_held_out(games, options));
    std::ranges::sort(chosen);
    for (std::size_t game = 0; game < games.size(); ++game) {
        (std::ranges::binary_search(chosen, game) ? dataset.held_out : dataset.training)
            .push_back(std::move(games[game]));
    }
    return dataset;
}

Result<Dataset> make_personal_dataset(std::vector<GameRecord> games, LevelRange levels) {
    constexpr std::int64_t kLeastMoves = 10;
    if (const std::int64_t usable = samples_of(games, levels, kNoAugment).placements; usable < kLeastMoves) {
        return fail(ErrorCode::TooFewMoves, {},
                    "there {} to learn from{}; expected at least {}, and a whole game is best",
                    usable == 1 ? "is 1 move" : fmt::format("are {} moves", usable),
                    levels == LevelRange{} ? "" : " at those levels", kLeastMoves);
    }
    LONGBAR_TRY(dataset, make_dataset(std::move(games), {.held_out_share = 0, .levels = levels}));
    std::erase_if(dataset.training, [](const GameRecord& game) { return game.turns.empty(); });
    return std::move(dataset);
}

void hold_out_moves(Dataset& dataset, double share, std::uint64_t seed) {
    constexpr std::size_t kManyGames = 20;
    const std::int64_t usable = samples_of(dataset.training, dataset.levels, kNoAugment).placements;
    share = std::min(share, kMostHeldOutMoves / static_cast<double>(usable));
    std::vector<GameRecord> parts = std::exchange(dataset.training, {});
    if (parts.size() < kManyGames) parts = stretches_of(parts, std::clamp<std::size_t>(usable / 24, 1, 25));
    // Every so manyth part goes, so that each speed and each file has its share. The first stays, whatever the share.
    double due = Random(seed).uniform() * (1 - share);
    for (GameRecord& part : parts) {
        if (gives_samples(part, dataset.levels)) due += share;
        const bool held = due >= 1;
        due -= held ? 1 : 0;
        (held ? dataset.held_out : dataset.training).push_back(std::move(part));
    }
}

bool looks_like_dataset(std::string_view bytes) { return looks_like_tensor_file(bytes); }

Result<Dataset> parse_dataset(std::string_view bytes) {
    if (!looks_like_dataset(bytes)) return fail("not a dataset; expected a .dataset from `dataset`, or game records");
    LONGBAR_TRY(file, parse_tensor_file(bytes));
    LONGBAR_CHECK(file.expect_kind(kKind, kDatasetVersion));
    LONGBAR_TRY(training, games_in(file, "training"));
    LONGBAR_TRY(held_out, games_in(file, "held_out"));
    LONGBAR_TRY(lowest, number_in(file, "min_level", kMaxLevel));
    LONGBAR_TRY(highest, number_in(file, "max_level", kMaxLevel));
    LONGBAR_TRY(augment, augment_in(file));
    LONGBAR_TRY(repeated, number_in(file, "repeated", kMaxTurns));
    const LevelRange levels{static_cast<int>(lowest), static_cast<int>(highest)};
    if (std::ranges::none_of(training, [&](const GameRecord& game) { return gives_samples(game, levels); })) {
        return fail("the dataset is empty; expected at least one training sample");
    }
    return Dataset{std::move(training), std::move(held_out), levels, augment, repeated};
}

std::string format_dataset(const Dataset& dataset) {
    // Version 1 holds these two, and so a checkpoint that names such a dataset by its bytes still finds it.
    const bool articles = dataset.augment == Augment{};
    const bool first_version = articles || dataset.augment == kNoAugment;
    TensorFile file = TensorFile::of_kind(kKind, first_version ? 1 : kDatasetVersion);
    put_games(file, "training", dataset.training);
    put_games(file, "held_out", dataset.held_out);
    file.metadata["min_level"] = std::to_string(dataset.levels.lowest);
    file.metadata["max_level"] = std::to_string(dataset.levels.highest);
    file.metadata["augment"] = first_version ? std::to_string(int{articles}) : name_of(dataset.augment);
    file.metadata["repeated"] = std::to_string(dataset.repeated);
    return format_tensor_file(file);
}

Samples training_samples(const Dataset& dataset) {
    return samples_of(dataset.training, dataset.levels, dataset.augment);
}

Samples held_out_samples(const Dataset& dataset) { return samples_of(dataset.held_out, dataset.levels, kNoAugment); }

}  // namespace longbar
