#pragma once

#include "binding.hpp"
#include "core/situation.hpp"

namespace longbar::python {

// What an observation is. Python makes those that hold something for each move, from Positions.
enum class Look : std::uint8_t { Dict, Flat, Pixels, None };

// The observations of some games, or with kAlone of one. They are made with the GIL, and may be written without it.
class Observations {
public:
    Observations(Look look, const Rules& rules, bool frames, std::size_t count);

    void write(std::size_t game, const Situation& now, std::optional<Placement> falling) const;

    // An array, a dictionary of them, or None.
    nb::object finished() const;

private:
    void write_dict(std::size_t game, const Situation& now, std::optional<Placement> falling) const;
    void write_flat(std::size_t game, const Situation& now, std::optional<Placement> falling) const;
    void write_pixels(std::size_t game, const Situation& now, std::optional<Placement> falling) const;

    Look look_;
    int rows_;
    bool frames_;
    bool alone_;
    std::size_t flat_size_ = 0;
    Array<std::uint8_t> cells_;  // the boards, or the pixels
    Array<std::uint8_t> falling_;
    Array<std::int64_t> counters_;  // piece, next, level and charge, each for all games
    Array<std::int64_t> lines_;
    std::size_t count_;
    Array<float> flat_;
};

}  // namespace longbar::python
