#pragma once

#include "emulator/overrun.hpp"
#include "players/bot.hpp"

namespace longbar {

// Steers a Bot round the original's crash with the pad alone, by moving the end of each scoring frame off the cycles
// that are fatal. It hides the preview between two pieces; failing that it takes push-down points; failing that it is
// the Bot's player, less the moves that could crash.
class Dodger : public Player {
public:
    Dodger(const Player& player, const Rules& rules) : player_(player), rules_(rules) {}

    // In place of `bot.press`, for a Bot whose player is this. `reading` has a console and its trimmings.
    Buttons press(Bot& bot, const Reading& reading);

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override;
    void rate_by_next(const Situation& situation, std::span<const Move> moves,
                      std::span<PerPiece<Rating>> ratings) const override;
    std::size_t choose(const Situation& situation, std::span<const Move> moves) const override;

private:
    Buttons press_between_pieces(bool lagging) const;
    bool wants_push_down(Placement target) const;
    bool may_start_push_down(Placement at, Placement target, int idle_frames) const;
    bool has_time_to_push_down(const Situation& situation, Move move) const;
    double crash_chance(Placement placement, int push) const;
    double crash_chance(const Situation& situation, Move move) const;

    const Player& player_;
    Rules rules_;
    Console console_;
    Trimmings trimmings_;
    int idle_frames_ = 0;  // since the Bot last had a button down
};

}  // namespace longbar
