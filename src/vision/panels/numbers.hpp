#pragma once

#include <optional>

#include "vision/panels/text.hpp"

namespace longbar {

enum class Counter : std::uint8_t { Level, Lines, Score };

// A row of equal tiles, each with a digit in its top left seven eighths. The number may grow out of it.
struct NumberBox {
    Rect rect;
    int digits = 0;
    bool padded = true;  // so that it never has fewer digits
    bool sure = true;    // that it is this counter of this player
    float stretch = 0;   // as in TextLine; 0 takes it from the tiles
    bool bare = false;   // no caption or known place says what it is

    TextLine line() const;

    bool operator==(const NumberBox&) const = default;
};

NumberBox box_of(const Word& word, float stretch);

// As ShownCounters has it, and only if every digit is beyond doubt. The `lines` tell how high a score may be.
std::optional<int> value_of(const Word& word, Counter counter, std::optional<int> lines = {});

// The word that stands in a box.
std::optional<Word> word_in(const FlatFrame& screen, const NumberBox& box);

std::optional<int> read_number(const FlatFrame& screen, const NumberBox& box, Counter counter,
                               std::optional<int> lines = {});

// For a single picture, with no later frame to correct it: several readings must agree.
std::optional<int> read_number_carefully(const FlatFrame& screen, const NumberBox& box, Counter counter,
                                         std::optional<int> lines);

}  // namespace longbar
