#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/random.hpp"
#include "core/situation.hpp"

namespace longbar {

// How one move may go wrong. All is in whole numbers, so that every machine rates and slips alike.
struct Risk {
    static constexpr int kCertain = 1 << 16;

    struct Slip {
        std::uint16_t move;  // among the legal ones
        int chance;          // of kCertain
    };

    std::array<Slip, 4> slips;
    int count = 0;

    std::span<const Slip> span() const { return std::span(slips).first(count); }
    int chance() const;
};

// The slips that people make with one piece: a column short or long, a wrong turn, a missed tuck or spin. They are
// likelier where few frames are to spare. A slip ends in a legal move, so it is never beyond the hands.
class Slips {
public:
    // `legal` is in the order of legal_moves, and outlives this.
    Slips(const Situation& situation, std::span<const Move> legal);

    Risk risk_of(Placement aim) const;

    // What becomes of a move. One generator gives the same luck to any aim.
    Move outcome_of(Move aim, Random luck) const;

private:
    struct Drop {
        std::int8_t y = -1;  // -1 where the piece would not be inside the walls
        std::int16_t move = -1;
    };

    const Drop& drop_at(Placement at) const;
    int spare_frames(Placement aim) const;
    int frames_for(int rows) const { return rows * gravity_.frames / gravity_.rows; }
    int frames_before_shift(int earlier_shifts) const;
    int chance_with(int spare_frames) const;

    const Situation& situation_;
    std::span<const Move> legal_;
    Gravity gravity_;
    std::int64_t share_;
    int usual_haste_;
    std::array<std::array<Drop, kColumns + 2>, 4> drops_;  // by orientation, and by column from -1
};

// The share of misdrops, of Risk::kCertain.
int misdrop_share(const InputLimits& limits);

// The luck of a game's pieces, apart from the generator that deals them.
inline Random luck_of(std::uint64_t game_seed, std::int64_t piece) {
    constexpr std::uint64_t kApart = 0x5115;
    return Random::stream(game_seed ^ kApart, piece);
}

}  // namespace longbar
