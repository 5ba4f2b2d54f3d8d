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
#include "records/games_file.hpp"

namespace longbar {

namespace {

constexpr std::string_view kKind = "dataset";
constexpr int kSpawnRows = 2;

std::optional<DropReason> reason_to_drop(const Turn& turn, LevelRange levels) {
    if (!levels.holds(turn.level)) return DropReason::Level;
    if (turn.placement.cells().front().row < 0) return DropReason::AboveTop;
    if (!is_straight_drop(turn.board, turn.placement)) return DropReason::Tuck;
    return std::nullopt;
}

// Rows go out until the piece rests on the floor, and in until the stack reaches the rows where pieces spawn.
std::pair<int, int> row_changes(const Turn& turn) {
    const Cells cells = turn.placement.cells();
    const int height = turn.board.max_height();
    const int room = height == 0 ? 0 : std::min(kRows - kSpawnRows - height, cells.front().row);
    return {cells.back().row - (kRows - 1), std::max(room, 0)};
}

Samples samples_of(std::span<const GameRecord> games, LevelRange levels, bool augment) {
    Samples samples;
    for (int game = 0; game < std::ssize(games); ++game) {
        for (const Turn& turn : games[game].turns) {
            if (const auto reason = reason_to_drop(turn, levels)) {
                ++samples.dropped[static_cast<int>(*reason)];
                continue;
            }
            ++samples.placements;
            const auto [fewest, most] = augment ? row_changes(turn) : std::pair(0, 0);
            for (int rows = fewest; rows <= most; ++rows) samples.all.push_back({&turn, rows, game});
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
            return fail("too few games to split: 1 is usable; add games, or make a dataset with --held-out 0");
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

}  // namespace

bool origin_holds_any(const GameRecord& game, std::span<const std::string> words) {
    const std::string origin = lower_case(game.origin);
    return std::ranges::any_of(words, [&](const auto& word) { return origin.find(lower_case(word)) != origin.npos; });
}

Result<Dataset> make_dataset(std::vector<GameRecord> games, const DatasetOptions& options) {
    if (turn_count(games) == 0) return fail("the dataset is empty: the records hold no placement");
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

bool looks_like_dataset(std::string_view bytes) { return looks_like_tensor_file(bytes); }

Result<Dataset> parse_dataset(std::string_view bytes) {
    if (!looks_like_dataset(bytes)) return fail("not a dataset; expected a .dataset from `dataset`, or game records");
    LONGBAR_TRY(file, parse_tensor_file(bytes));
    LONGBAR_CHECK(file.expect_kind(kKind, kDatasetVersion));
    LONGBAR_TRY(training, games_in(file, "training"));
    LONGBAR_TRY(held_out, games_in(file, "held_out"));
    LONGBAR_TRY(lowest, number_in(file, "min_level", kMaxLevel));
    LONGBAR_TRY(highest, number_in(file, "max_level", kMaxLevel));
    LONGBAR_TRY(augment, number_in(file, "augment", 1));
    LONGBAR_TRY(repeated, number_in(file, "repeated", kMaxTurns));
    const LevelRange levels{static_cast<int>(lowest), static_cast<int>(highest)};
    if (std::ranges::none_of(training, [&](const GameRecord& game) { return gives_samples(game, levels); })) {
        return fail("the dataset is empty; expected at least one training sample");
    }
    return Dataset{std::move(training), std::move(held_out), levels, augment != 0, repeated};
}

std::string format_dataset(const Dataset& dataset) {
    TensorFile file = TensorFile::of_kind(kKind, kDatasetVersion);
    put_games(file, "training", dataset.training);
    put_games(file, "held_out", dataset.held_out);
    file.metadata["min_level"] = std::to_string(dataset.levels.lowest);
    file.metadata["max_level"] = std::to_string(dataset.levels.highest);
    file.metadata["augment"] = std::to_string(int{dataset.augment});
    file.metadata["repeated"] = std::to_string(dataset.repeated);
    return format_tensor_file(file);
}

Situation Sample::situation() const {
    Situation situation = situation_of(*turn, {});
    for (Column& column : situation.board.columns) {
        column &= kVisibleRows;
        if (rows <= 0) {
            column >>= -rows;
        } else {
            // Inserted rows repeat the bottom one, so that a well stays open.
            column = (column << rows) | ((column & 1) * ((Column{1} << rows) - 1));
        }
    }
    return situation;
}

Placement Sample::placement() const {
    return dropped(situation().board, turn->placement.orientation, turn->placement.x);
}

Samples training_samples(const Dataset& dataset) {
    return samples_of(dataset.training, dataset.levels, dataset.augment);
}

Samples held_out_samples(const Dataset& dataset) { return samples_of(dataset.held_out, dataset.levels, false); }

}  // namespace longbar
