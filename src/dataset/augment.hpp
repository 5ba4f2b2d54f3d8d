#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "net/cnn_encoding.hpp"
#include "records/game_record.hpp"

namespace longbar {

// The ways to make more samples of a placement. The default is the article's.
struct Augment {
    bool remove = true;   // bottom rows, until the piece rests on the floor
    bool insert = true;   // copies of the bottom row, until the stack is 18 high
    bool lower = false;   // the same as `remove`, but three rows at most
    bool mirror = false;  // of the recorded board and of all those

    bool operator==(const Augment&) const = default;
};

inline constexpr Augment kNoAugment{.remove = false, .insert = false};

// Names split by commas, or "article" or "none".
Result<Augment> parse_augment(std::string_view list);
std::string name_of(Augment augment);

// A recorded placement, on its own board or on one made from it.
struct Sample {
    const Turn* turn = nullptr;
    int rows = 0;  // more at the bottom, or fewer if negative
    int game = 0;  // the index of its game
    bool mirrored = false;

    Situation situation() const;
    Placement placement() const;  // where the action puts the piece on that board
    int action() const;
};

// Appends the samples of a straight drop. The recorded board is among them.
void add_samples(std::vector<Sample>& samples, const Turn& turn, int game, Augment augment);

// Left and right exchanged: J becomes L, and S becomes Z.
Placement mirror_of(Placement placement);

}  // namespace longbar
