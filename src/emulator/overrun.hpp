#pragma once

// The original adds a clear's points once for each level, all in one frame. On high levels the next frame's interrupt
// comes before that frame's work is done, and overwrites a few bytes that the work may be using. What follows depends
// on the cycle at which it comes.

#include <bit>
#include <bitset>
#include <cstdint>
#include <string_view>

#include "emulator/ram.hpp"

namespace longbar {

// From the mildest.
enum class Overrun : std::uint8_t {
    None,
    Lag,       // the game stands still for a frame or two
    Confetti,  // a loop draws stray sprites, for seconds or for ever, unless kConfettiCure was held
    Crash,     // the processor jumps to a wrong address, from which it may never return
};

// "none", "lag", "confetti" or "jump".
std::string_view name_of(Overrun overrun);

// The interrupt leaves the pad's byte in the bytes that both of the sprite loops run by. Left is 2: to one of them two
// more sprites, and to the other a page that is full of end marks.
inline constexpr Buttons kConfettiCure = button::kLeft;

// What may come of the frame that scores a piece. A few cycles are chance, and the music's share is not known.
struct OverrunForecast {
    std::bitset<4> possible;  // by Overrun
    double crash_chance = 0;

    bool may(Overrun overrun) const { return possible.test(static_cast<std::size_t>(overrun)); }
    Overrun worst() const { return static_cast<Overrun>(std::bit_width(possible.to_ulong()) - 1); }
};

// The game sets the music's tempo by this when a piece locks, and again when it is scored.
bool calls_for_fast_music(const Console& console);

// For a piece that has landed and is not yet scored, if Select is not pressed meanwhile.
OverrunForecast foresee_overrun(const Console& console, Trimmings trimmings);

// For the falling piece, were it to land there after `push` rows of soft drop.
OverrunForecast foresee_overrun(const Console& console, Trimmings trimmings, Placement placement, int push = 0);

}  // namespace longbar
