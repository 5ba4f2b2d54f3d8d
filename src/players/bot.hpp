#pragma once

#include <optional>

#include "nes/pilot.hpp"
#include "players/player.hpp"

namespace longbar {

// A Player at the pad. It reads only what the screen shows and the counters that a practised hand knows, and works
// on our Console or on one filled from an emulator's RAM: whatever changes under it, it chooses again.
class Bot {
public:
    // The seed decides which pieces slip, where the rules have misdrops.
    Bot(const Player& player, const Rules& rules, std::uint64_t seed = 0)
        : player_(&player), rules_(rules), seed_(seed) {}

    // The buttons for the coming frame. Call it once before each frame.
    Buttons press(const Console& console);

    // Where the falling piece is going, once that is settled. After a slip that is not where the player wanted it.
    std::optional<Placement> target() const;

    // How often a goal went out of reach. It stays 0 unless frames are lost or the game is changed from outside.
    int replans() const { return replans_; }

private:
    Buttons prehold(const Console& console);
    void begin_turn(const Situation& situation);
    void choose_goal(const Console& console);
    void aim_at(const Goal& goal, const Falling& from);

    const Player* player_;
    Rules rules_;
    std::uint64_t seed_;
    std::int64_t turns_ = 0;
    Situation turn_;
    std::optional<Pilot> pilot_;
    std::optional<Goal> goal_;
    int replans_ = 0;
};

}  // namespace longbar
