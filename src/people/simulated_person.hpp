#pragma once

#include "people/fingers.hpp"
#include "players/player.hpp"

namespace longbar {

// A Person at the pad of a Console. They pick a place while the piece is still in the preview, think again once they
// have seen the next one, and may slip on the way. It serves as a LiveSetup's `pad`.
class SimulatedPerson {
public:
    // `mind` rates the moves and must outlive this; people are measured with the champion without search.
    // The person's hands take the place of the rules' limits.
    SimulatedPerson(const Person& person, const Player& mind, const Rules& rules, std::uint64_t seed);

    // The buttons for the coming frame. Call it once before each frame.
    Buttons operator()(const Console& console);

    // Where the latest piece was meant to go; nothing if it had nowhere to go.
    std::optional<Placement> meant() const { return meant_; }

private:
    void begin_turn(const Console& console);
    void think_again(const Console& console);
    std::optional<Move> choose(const Situation& situation, std::span<const Move> moves, const Console& console) const;

    Person person_;
    const Player* mind_;
    Rules rules_;
    InputLimits felt_;  // what the person stacks for: slower and less sure hands than they have
    Random random_;
    std::uint64_t taste_ = 0;  // seeds this turn's liking for each placement, which a second thought keeps
    std::optional<Fingers> fingers_;
    std::optional<Placement> meant_;
    bool flustered_ = false;  // by a slip or a late start, so that there is no second thought
};

}  // namespace longbar
