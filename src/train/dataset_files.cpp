#include "train/dataset_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/random.hpp"
#include "host/record_files.hpp"
#include "screen/lettering.hpp"
#include "train/npz_writer.hpp"
#include "video/games_in.hpp"

namespace longbar {

namespace {

constexpr int kCell = 8;
constexpr int kTileSide = kPictureSide * kCell;
constexpr int kCaption = 18;
constexpr int kSpace = 14;
constexpr int kShownPlacements = 4;
constexpr int kShownVersions = 5;

constexpr Rgb kPaper{34, 38, 50};
constexpr Rgb kMargin{16, 18, 24};
constexpr Rgb kWhite{236, 238, 244};
constexpr Rgb kSecondPlane{70, 150, 230};
constexpr Rgb kLabel{255, 170, 40};

bool names_records(const std::string& path) { return path == "-" || is_record_file(path); }

Result<Dataset> read_stored_dataset(const std::string& path) {
    LONGBAR_TRY(bytes, read_file(path, kMaxRecordFileBytes));
    if (looks_like_dataset(bytes)) return at(path, parse_dataset(bytes));
    return fail("{}: expected a dataset, or games in a .games, .csv or .ngf file; `scrape` makes those of a video",
                path);
}

void add_arrays(NpzWriter& npz, std::string_view part, std::span<const Sample> samples, CnnInput input) {
    const std::size_t planes = plane_count(input);
    npz.add(fmt::format("x_{}", part), "|u1", {samples.size(), planes, kPictureSide, kPictureSide},
            [&](std::size_t index, std::string& bytes) {
                const CnnPicture picture = picture_of(samples[index].situation(), input);
                for (const auto& plane : std::span(picture.planes).first(planes)) {
                    std::array<char, kPictureSide> line;
                    for (int row = 0; row < kPictureSide; ++row) {
                        std::ranges::transform(plane, line.begin(), [&](Column c) { return (c & row_bit(row)) != 0; });
                        bytes.append(line.data(), line.size());
                    }
                }
            });
    npz.add(fmt::format("y_{}", part), "|u1", {samples.size()},
            [&](std::size_t index, std::string& bytes) { bytes += static_cast<char>(samples[index].action()); });
    npz.add(fmt::format("game_{}", part), "<u4", {samples.size()},
            [&](std::size_t index, std::string& bytes) { put_little_endian(bytes, samples[index].game, 4); });
}

Rect cell_at(int row, int column) { return Rect{1.0F * column, 1.0F * row, 1, 1}.scaled(kCell); }

Picture tile_of(const CnnPicture& seen, Placement label) {
    Picture tile(kTileSide, kTileSide, kMargin);
    tile.fill(Rect{kPictureMargin, 0, kColumns, kRows}.scaled(kCell), {});
    for (int row = 0; row < kPictureSide; ++row) {
        for (int column = 0; column < kPictureSide; ++column) {
            if (seen.lit(0, row, column)) tile.fill(cell_at(row, column).grown(-0.5F), kWhite);
            if (seen.lit(1, row, column)) tile.fill(cell_at(row, column).grown(-1.5F), kSecondPlane);
        }
    }
    for (const Cell cell : label.cells()) tile.outline(cell_at(cell.row, cell.column + kPictureMargin), kLabel, 1);
    return tile;
}

}  // namespace

Result<std::vector<GameRecord>> read_all_games(std::span<const std::string> paths, bool held_out_only) {
    RecordCollector all;
    for (const std::string& path : paths) {
        if (names_records(path)) {
            LONGBAR_TRY(read, games_in(path));
            if (!read.warnings.empty()) return fail("{}; `convert` saves what can be read", read.warnings.front());
            LONGBAR_CHECK(all.add(path, std::move(read.records)));
        } else {
            LONGBAR_TRY(dataset, read_stored_dataset(path));
            if (!held_out_only) LONGBAR_CHECK(all.add(path, std::move(dataset.training)));
            LONGBAR_CHECK(all.add(path, std::move(dataset.held_out)));
        }
    }
    return std::move(all.records);
}

Result<Dataset> read_dataset(std::span<const std::string> paths, std::uint64_t seed) {
    if (paths.size() == 1 && !names_records(paths.front())) return read_stored_dataset(paths.front());
    if (const auto other = std::ranges::find_if_not(paths, names_records); other != paths.end()) {
        return fail("{}: expected one dataset alone, or only files of games; `dataset` merges them", *other);
    }
    LONGBAR_TRY(games, read_all_games(paths));
    return at(fmt::format("{}", fmt::join(paths, ", ")), make_dataset(std::move(games), {.seed = seed}));
}

Status write_dataset(const std::string& path, const Dataset& dataset) {
    const std::string bytes = format_dataset(dataset);
    if (bytes.size() <= kMaxRecordFileBytes) return write_file(path, bytes);
    return fail("{}: it would pass the limit of {} MB", path, kMaxRecordFileBytes / kMegabyte);
}

Result<std::string> format_npz(const Dataset& dataset, CnnInput input) {
    const Samples training = training_samples(dataset);
    const Samples held_out = held_out_samples(dataset);
    const std::size_t most = NpzWriter::kMaxArrayBytes / (plane_count(input) * kPictureSide * kPictureSide);
    if (const std::size_t count = std::max(training.all.size(), held_out.all.size()); count > most) {
        return fail("an .npz holds at most {} samples, and there are {}; try --no-augment", most, count);
    }
    NpzWriter npz;
    add_arrays(npz, "train", training.all, input);
    add_arrays(npz, "held_out", held_out.all, input);
    return std::move(npz).finish();
}

Picture draw_samples(const Dataset& dataset, CnnInput input, std::uint64_t seed) {
    const std::vector<Sample> samples = training_samples(dataset).all;
    const int versions = dataset.augment ? kShownVersions : 1;
    Picture sheet(kSpace + (1 + versions) * (kTileSide + kSpace),
                  kSpace + kShownPlacements * (kCaption + kTileSide + kSpace), kPaper);
    const auto place = [&](int row, int column, const Picture& tile, const std::string& caption) {
        const int x = kSpace + column * (kTileSide + kSpace);
        const int y = kSpace + row * (kCaption + kTileSide + kSpace);
        draw_text(sheet, caption, x, y, 11, kWhite);
        sheet.paste(tile, x, y + kCaption);
    };
    Random random(seed);
    for (int row = 0; row < kShownPlacements; ++row) {
        const Sample& chosen = samples[random.below(static_cast<int>(samples.size()))];
        std::vector<Sample> family;
        std::ranges::copy_if(samples, std::back_inserter(family), [&](Sample s) { return s.turn == chosen.turn; });
        CnnPicture recorded;
        std::ranges::copy(chosen.turn->board.columns, recorded.planes[0].begin() + kPictureMargin);
        place(row, 0, tile_of(recorded, chosen.turn->placement),
              fmt::format("{} action {}", letter_of(chosen.turn->placement.piece()), chosen.action()));
        for (int version = 0; version < versions; ++version) {
            const Sample& sample = family[version * (family.size() - 1) / std::max(versions - 1, 1)];
            place(row, 1 + version, tile_of(picture_of(sample.situation(), input), sample.placement()),
                  sample.rows == 0
                      ? "input"
                      : fmt::format("{} {}", std::abs(sample.rows), sample.rows < 0 ? "removed" : "inserted"));
        }
    }
    return sheet;
}

}  // namespace longbar
