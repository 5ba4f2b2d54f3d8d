#include "positions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "actions.hpp"
#include "cells.hpp"
#include "feature_table.hpp"
#include "players/linear/features.hpp"
#include "players/outside_player.hpp"

namespace longbar::python {

namespace {

std::size_t rows_of(const Positions& positions) { return positions.rules().height; }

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
    const int rows = positions.rules().height;
    for (const Move move : positions.moves) out = write_placement(move.placement, rows, out);
    return cells;
}

// Most moves clear nothing, and leave the cells of the board with four more.
Array<std::uint8_t> afterstates_of(const Positions& positions) {
    const int rows = positions.rules().height;
    auto boards = new_array<std::uint8_t>({positions.moves.size(), rows_of(positions), kColumns});
    std::uint8_t* out = boards.data();
    std::array<std::uint8_t, kCells> before;
    for (std::size_t position = 0; position < positions.situations.size(); ++position) {
        const Situation& situation = positions.situations[position];
        write_cells(situation.board, rows, before.data());
        for (const Move move : positions.moves_of(position)) {
            if (Board after = situation.board; lock_piece(after, move.placement, situation.rules.set) > 0) {
                write_cells(after, rows, out);
            } else {
                std::copy_n(before.begin(), rows * kColumns, out);
                mark_cells(move.placement, rows, out);
            }
            out += rows * kColumns;
        }
    }
    return boards;
}

Array<std::int64_t> clears_of(const Positions& positions, int Clear::* measure) {
    auto values = new_array<std::int64_t>({positions.moves.size()});
    std::int64_t* out = values.data();
    for_each_move(positions, [&](Situation situation, Move move) { *out++ = play_move(situation, move).*measure; });
    return values;
}

// Parsing takes longer than counting the features of a position. The GIL guards the lists.
std::vector<int> features_named(std::string_view names) {
    constexpr std::size_t kMostLists = 64;
    static std::map<std::string, std::vector<int>, std::less<>> lists;
    if (const auto known = lists.find(names); known != lists.end()) return known->second;
    if (lists.size() == kMostLists) lists.clear();
    return lists.emplace(names, value_of(parse_features(names))).first->second;
}

// Those of each position are `stride` higher than those of the one before.
Array<std::int64_t> actions_of(const Positions& positions, std::int64_t stride) {
    auto all = new_array<std::int64_t>({positions.moves.size()});
    std::int64_t* out = all.data();
    std::array<Action, kMaxMoves> actions;
    for (std::size_t position = 0; position < positions.situations.size(); ++position) {
        const Situation& situation = positions.situations[position];
        const std::span<const Move> moves = positions.moves_of(position);
        if (positions.has_all_legal_moves) {
            write_actions(situation.board, moves, actions.data());
        } else {
            write_actions_of_some(situation, moves, actions.data());
        }
        for (const Action action : std::span(actions).first(moves.size())) {
            *out++ = static_cast<std::int64_t>(position) * stride + action;
        }
    }
    return all;
}

Array<std::int64_t> best_of(const Positions& positions, const Input<double, 1>& ratings) {
    if (ratings.size() != positions.moves.size()) raise({"expected one rating for each move"});
    auto best = new_array<std::int64_t>({positions.situations.size()});
    std::vector<double> its;
    for (std::size_t position = 0; position < positions.situations.size(); ++position) {
        its.resize(positions.moves_of(position).size());
        std::ranges::replace_copy_if(
            std::span(ratings.data() + positions.starts[position], its.size()), its.begin(),
            [](double rating) { return std::isnan(rating); }, -std::numeric_limits<double>::infinity());
        best.data()[position] = its.empty() ? -1 : static_cast<std::int64_t>(first_of_best(its));
    }
    return best;
}

template <class ValueOf>
auto by_position(ValueOf value_of_position) {
    return [=](const Positions& positions) { return array_of<std::int64_t>(positions.situations, value_of_position); };
}

}  // namespace

void Positions::reserve(std::size_t positions) {
    situations.reserve(positions);
    moves.reserve(positions * kDropActions);
    starts.reserve(positions + 1);
}

void Positions::add(const Situation& situation, std::span<const Move> its_moves) {
    if (!situations.empty() && situation.rules.height != situations.front().rules.height) {
        raise({"the games have boards of different heights, which no array can hold"});
    }
    situations.push_back(situation);
    moves.insert(moves.end(), its_moves.begin(), its_moves.end());
    starts.push_back(moves.size());
}

void Positions::clear() {
    situations.clear();
    moves.clear();
    starts.resize(1);
}

Array<float> features_of(const Positions& positions, std::string_view names) {
    const std::vector<int> features = features_named(names);
    auto values = new_array<float>({positions.moves.size(), features.size()});
    write_features(positions.situations, positions.starts, positions.moves, features, values.data());
    return values;
}

void bind_positions(nb::module_& module) {
    nb::class_<Positions>(module, "Positions")
        .def_prop_ro("count", [](const Positions& self) { return self.situations.size(); })
        .def_prop_ro("move_count", [](const Positions& self) { return self.moves.size(); })
        .def_prop_ro("rows", rows_of)
        .def_prop_ro("action_count", [](const Positions& self) { return action_count(self.rules().set); })
        .def("boards", boards_of)
        .def("piece", by_position([](const Situation& each) { return index_of(each.piece); }))
        .def("next", by_position([](const Situation& each) { return index_or_unseen(each.next); }))
        .def("level", by_position(&Situation::level))
        .def("lines", by_position(&Situation::lines))
        .def("charge", by_position(&Situation::das_charge))
        .def("starts", [](const Positions& self) { return array_of<std::int64_t>(self.starts, std::identity()); })
        .def("cells", cells_of)
        .def("actions", actions_of)
        .def("best", best_of)
        .def("afterstates", afterstates_of)
        .def("cleared", [](const Positions& self) { return clears_of(self, &Clear::rows); })
        .def("points", [](const Positions& self) { return clears_of(self, &Clear::points); })
        .def("features", features_of);
    module.def("feature_names", [](std::string_view names) {
        std::vector<std::string_view> listed;
        for (const int feature : features_named(names)) listed.push_back(all_features()[feature].name);
        return listed;
    });
}

}  // namespace longbar::python
