#pragma once

#include "binding.hpp"
#include "core/situation.hpp"

namespace longbar::python {

// Positions with their moves, which stand in one list, position after position.
struct Positions {
    std::vector<Situation> situations;
    std::vector<Move> moves;
    std::vector<std::size_t> starts{0};  // of each position's moves, and then the end of the last

    void add(const Situation& situation, std::span<const Move> its_moves);

    std::span<const Move> moves_of(std::size_t position) const {
        return std::span(moves).subspan(starts[position], starts[position + 1] - starts[position]);
    }
};

void bind_positions(nb::module_& module);

// Row and column of the four cells, in a board of so many rows. Returns the end of what it wrote.
std::int8_t* write_placement(Placement placement, int rows, std::int8_t* out);

}  // namespace longbar::python
