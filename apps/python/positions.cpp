#include "positions.hpp"

#include "arena/environment.hpp"
#include "players/linear/features.hpp"

namespace longbar::python {

namespace {

std::size_t rows_of(const Positions& positions) {
    return positions.situations.empty() ? kRows : positions.situations.front().rules.height;
}

template <class Visit>
void for_each_move(const Positions& positions, Visit visit) {
    for (std::size_t position = 0; position < positions.situations.size(); ++position) {
        for (const Move move : positions.moves_of(position)) visit(positions.situations[position], move);
    }
}

Array<std::uint8_t> boards_of(const Positions& positions) {
    const std::size_t rows = rows_of(positions);
    auto boards = new_array<std::uint8_t>({positions.situations.size(), rows, kColumns});
    std::uint8_t* out = boards.data();
    for (const Situation& situation : positions.situations) {
        write_cells(situation.board, static_cast<int>(rows), std::exchange(out, out + rows * kColumns));
    }
    return boards;
}

Array<std::int8_t> cells_of(const Positions& positions) {
    auto cells = new_array<std::int8_t>({positions.moves.size(), 4, 2});
    std::int8_t* out = cells.data();
    for (const Move move : positions.moves)
        out = write_placement(move.placement, static_cast<int>(rows_of(positions)), out);
    return cells;
}

Array<std::uint8_t> afterstates_of(const Positions& positions) {
    const std::size_t rows = rows_of(positions);
    auto boards = new_array<std::uint8_t>({positions.moves.size(), rows, kColumns});
    std::uint8_t* out = boards.data();
    for_each_move(positions, [&](Situation situation, Move move) {
        play_move(situation, move);
        write_cells(situation.board, static_cast<int>(rows), std::exchange(out, out + rows * kColumns));
    });
    return boards;
}

Array<std::int64_t> clears_of(const Positions& positions, int Clear::* measure) {
    auto values = new_array<std::int64_t>({positions.moves.size()});
    std::int64_t* out = values.data();
    for_each_move(positions, [&](Situation situation, Move move) { *out++ = play_move(situation, move).*measure; });
    return values;
}

Array<float> features_of(const Positions& positions, std::string_view names) {
    const std::vector<int> features = value_of(parse_features(names));
    auto values = new_array<float>({positions.moves.size(), features.size()});
    float* out = values.data();
    for_each_move(positions, [&](const Situation& situation, Move move) {
        const PerFeature<int> counts = count_features(situation.board, move.placement, situation.rules.height);
        for (const int feature : features) {
            *out++ = static_cast<float>(counts[feature]) / static_cast<float>(all_features()[feature].parts);
        }
    });
    return values;
}

Array<std::int64_t> all_actions(const Positions& positions) {
    auto actions = new_array<std::int64_t>({positions.moves.size()});
    for (std::size_t position = 0; position < positions.situations.size(); ++position) {
        std::ranges::copy(actions_of(positions.situations[position].board, positions.moves_of(position)),
                          actions.data() + positions.starts[position]);
    }
    return actions;
}

template <class ValueOf>
auto by_position(ValueOf value_of_position) {
    return [=](const Positions& positions) { return array_of<std::int64_t>(positions.situations, value_of_position); };
}

}  // namespace

void Positions::add(const Situation& situation, std::span<const Move> its_moves) {
    if (!situations.empty() && situation.rules.height != situations.front().rules.height) {
        raise({"the games have boards of different heights, which no array can hold"});
    }
    situations.push_back(situation);
    moves.insert(moves.end(), its_moves.begin(), its_moves.end());
    starts.push_back(moves.size());
}

std::int8_t* write_placement(Placement placement, int rows, std::int8_t* out) {
    for (const Cell cell : placement.cells()) {
        *out++ = static_cast<std::int8_t>(cell.row - (kRows - rows));
        *out++ = static_cast<std::int8_t>(cell.column);
    }
    return out;
}

void bind_positions(nb::module_& module) {
    nb::class_<Positions>(module, "Positions")
        .def("boards", boards_of)
        .def("piece", by_position([](const Situation& each) { return index_of(each.piece); }))
        .def("next", by_position([](const Situation& each) { return index_or_unseen(each.next); }))
        .def("level", by_position(&Situation::level))
        .def("lines", by_position(&Situation::lines))
        .def("charge", by_position(&Situation::das_charge))
        .def("starts", [](const Positions& self) { return array_of<std::int64_t>(self.starts, std::identity()); })
        .def("cells", cells_of)
        .def("actions", all_actions)
        .def("afterstates", afterstates_of)
        .def("cleared", [](const Positions& self) { return clears_of(self, &Clear::rows); })
        .def("points", [](const Positions& self) { return clears_of(self, &Clear::points); })
        .def("features", features_of);
    module.def("feature_names", [](std::string_view names) {
        std::vector<std::string_view> listed;
        for (const int feature : value_of(parse_features(names))) listed.push_back(all_features()[feature].name);
        return listed;
    });
}

}  // namespace longbar::python
