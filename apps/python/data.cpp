#include "call.hpp"
#include "cells.hpp"
#include "dataset/dataset.hpp"
#include "host/record_files.hpp"

namespace longbar::python {

namespace {

struct Row {
    const Turn* turn;
    std::size_t game;
};

nb::dict read_games(const std::string& path) {
    Call call(1);
    const std::vector<GameRecord> records = call.run([&] {
        std::vector<std::string> warnings;
        auto read = read_records(path, &warnings);
        for (const std::string& warning : warnings) call.warn(warning);
        return read;
    });
    std::vector<Row> rows;
    nb::list origins;
    for (std::size_t game = 0; game < records.size(); ++game) {
        const std::string& origin = records[game].origin;
        origins.append(nb::steal(PyUnicode_DecodeUTF8(origin.data(), std::ssize(origin), "replace")));
        for (const Turn& turn : records[game].turns) rows.push_back({&turn, game});
    }
    auto boards = new_array<std::uint8_t>({rows.size(), kRows, kColumns});
    auto cells = new_array<std::int8_t>({rows.size(), 4, 2});
    for (std::size_t row = 0; row < rows.size(); ++row) {
        write_cells(rows[row].turn->board, kRows, boards.data() + row * kCells);
        write_placement(rows[row].turn->placement, kRows, cells.data() + row * 8);
    }
    const auto column = [&](auto value_of_turn) {
        return array_of<std::int64_t>(rows, [&](const Row& row) { return value_of_turn(*row.turn); });
    };
    nb::dict games;
    games["origins"] = origins;
    games["game"] = array_of<std::int64_t>(rows, &Row::game);
    games["boards"] = boards;
    games["cells"] = cells;
    games["piece"] = column([](const Turn& turn) { return index_of(turn.placement.piece()); });
    games["next"] = column([](const Turn& turn) { return index_or_unseen(turn.next); });
    games["level"] = column([](const Turn& turn) { return turn.level.value_or(-1); });
    games["lines"] = column([](const Turn& turn) { return turn.lines.value_or(-1); });
    games["score"] = column([](const Turn& turn) { return turn.score.value_or(-1); });
    games["after_gap"] = array_of<bool>(rows, [](const Row& row) { return row.turn->after_gap; });
    return games;
}

nb::tuple arrays_of(const Samples& samples, CnnInput input) {
    const std::size_t planes = plane_count(input);
    auto pictures = new_array<std::uint8_t>({samples.all.size(), planes, kPictureSide, kPictureSide});
    std::uint8_t* out = pictures.data();
    for (const Sample& sample : samples.all) {
        const CnnPicture picture = picture_of(sample.situation(), input);
        for (int plane = 0; plane < plane_count(input); ++plane) {
            for (int pixel = 0; pixel < kPictureSide * kPictureSide; ++pixel) {
                *out++ = picture.lit(plane, pixel / kPictureSide, pixel % kPictureSide) ? 1 : 0;
            }
        }
    }
    return nb::make_tuple(pictures, array_of<std::int64_t>(samples.all, &Sample::action),
                          array_of<std::int64_t>(samples.all, &Sample::game));
}

nb::tuple read_dataset(const std::string& path, std::string_view input_name) {
    const CnnInput input = value_of(parse_cnn_input(input_name));
    const Dataset dataset = value_of(at(path, parse_dataset(value_of(read_file(path, kMaxRecordFileBytes)))));
    return nb::make_tuple(arrays_of(training_samples(dataset), input), arrays_of(held_out_samples(dataset), input));
}

}  // namespace

void bind_data(nb::module_& module) {
    module.def("read_games", read_games);
    module.def("read_dataset", read_dataset);
}

}  // namespace longbar::python
