#include "train/cnn/dataset_files.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "host/record_files.hpp"
#include "train/cnn/npz_writer.hpp"

namespace longbar {

namespace {

bool names_records(const std::string& path) { return path == "-" || is_record_file(path); }

Result<Dataset> read_stored_dataset(const std::string& path) {
    LONGBAR_TRY(bytes, read_file(path, kMaxRecordFileBytes));
    if (looks_like_dataset(bytes)) return at(path, parse_dataset(bytes));
    return fail("{}: expected a dataset, or games in a .games, .csv or .ngf file; `scrape` makes those of a video",
                path);
}

void add_arrays(std::vector<NpyArray>& arrays, std::string_view part, std::span<const Sample> samples, CnnInput input) {
    const std::size_t planes = plane_count(input);
    const auto append_picture = [=](std::size_t index, std::string& bytes) {
        const CnnPicture picture = picture_of(samples[index].situation(), input);
        for (const auto& plane : std::span(picture.planes).first(planes)) {
            std::array<char, kPictureSide> line;
            for (int row = 0; row < kPictureSide; ++row) {
                std::ranges::transform(plane, line.begin(), [&](Column c) { return (c & row_bit(row)) != 0; });
                bytes.append(line.data(), line.size());
            }
        }
    };
    const auto append_action = [=](std::size_t index, std::string& bytes) {
        bytes += static_cast<char>(samples[index].action());
    };
    const auto append_game = [=](std::size_t index, std::string& bytes) {
        for (const int shift : {0, 8, 16, 24}) bytes += static_cast<char>(samples[index].game >> shift);
    };
    arrays.push_back(
        {fmt::format("x_{}", part), "|u1", {samples.size(), planes, kPictureSide, kPictureSide}, append_picture});
    arrays.push_back({fmt::format("y_{}", part), "|u1", {samples.size()}, append_action});
    arrays.push_back({fmt::format("game_{}", part), "<u4", {samples.size()}, append_game});
}

}  // namespace

Result<std::vector<GameRecord>> read_all_games(std::span<const std::string> paths, Context& context,
                                               bool held_out_only) {
    RecordCollector all;
    std::vector<std::string> warnings;
    for (const std::string& path : paths) {
        if (names_records(path)) {
            LONGBAR_TRY(read, read_record_file(path));
            warnings.insert(warnings.end(), read.warnings.begin(), read.warnings.end());
            LONGBAR_CHECK(all.add(path, std::move(read.records)));
        } else {
            LONGBAR_TRY(dataset, read_stored_dataset(path));
            if (!held_out_only) LONGBAR_CHECK(all.add(path, std::move(dataset.training)));
            LONGBAR_CHECK(all.add(path, std::move(dataset.held_out)));
        }
    }
    // With no placement at all, the caller's error says so.
    if (turn_count(all.records) == 0) warnings.clear();
    for (const std::string& warning : warnings) context.warn(warning);
    return std::move(all.records);
}

Result<Dataset> read_dataset(std::span<const std::string> paths, std::uint64_t seed, Context& context) {
    if (paths.size() == 1 && !names_records(paths.front())) return read_stored_dataset(paths.front());
    if (const auto other = std::ranges::find_if_not(paths, names_records); other != paths.end()) {
        return fail("{}: expected one dataset alone, or only files of games; `dataset` merges them", *other);
    }
    LONGBAR_TRY(games, read_all_games(paths, context));
    return at(fmt::format("{}", fmt::join(paths, ", ")), make_dataset(std::move(games), {.seed = seed}));
}

Status write_dataset(const std::string& path, const Dataset& dataset) {
    return write_file(path, format_dataset(dataset), kMaxRecordFileBytes);
}

Status write_samples_npz(const std::string& path, const Dataset& dataset, CnnInput input) {
    const Samples training = training_samples(dataset);
    const Samples held_out = held_out_samples(dataset);
    const std::size_t most = kMaxNpyBytes / (plane_count(input) * kPictureSide * kPictureSide);
    if (const std::size_t count = std::max(training.all.size(), held_out.all.size()); count > most) {
        return fail("{}: an .npz holds at most {} samples, and there are {}; try --no-augment", path, most, count);
    }
    std::vector<NpyArray> arrays;
    add_arrays(arrays, "train", training.all, input);
    add_arrays(arrays, "held_out", held_out.all, input);
    return write_npz(path, arrays);
}

}  // namespace longbar
