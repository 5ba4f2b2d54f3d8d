#pragma once

#include "binding.hpp"
#include "core/situation.hpp"

namespace longbar::python {

// Positions with their moves, which stand in one list, position after position.
struct Positions {
    std::vector<Situation> situations;
    std::vector<Move> moves;
    std::vector<std::size_t> starts{0};  // of each position's moves, and then the end of the last
    bool has_all_legal_moves = true;     // and in their order; a player may be asked of others

    void reserve(std::size_t positions);
    void add(const Situation& situation, std::span<const Move> its_moves);
    void clear();

    std::span<const Move> moves_of(std::size_t position) const {
        return std::span(moves).subspan(starts[position], starts[position + 1] - starts[position]);
    }

    // An empty batch has the usual ones.
    Rules rules() const { return situations.empty() ? Rules{} : situations.front().rules; }
};

void bind_positions(nb::module_& module);

Array<float> features_of(const Positions& positions, std::string_view names);

}  // namespace longbar::python
