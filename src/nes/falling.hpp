#pragma once

#include <cstdint>

#include "core/situation.hpp"

namespace longbar {

// A player who holds keys presses on a beat, counted from the spawn, that is as fast as a held key repeats.
constexpr bool is_on_beat(int age, const Timing& timing) { return age % timing.repeat_frames() == 0; }

// A direction is pressed afresh at most every third beat, which is slower than holding it.
inline constexpr int kBeatsBetweenPresses = 3;
// A quick tap comes this long after a shift of the held key, which is sooner than the next repeat.
inline constexpr int kQuickTapFrames = 3;

// When a tapping player may press. Tap k of a run comes on frame ceil(60k / Hz), or ceil(50k / Hz) on PAL. A tap that
// is late starts a new run.
class TapRhythm {
public:
    TapRhythm(int tap_hz, const Timing& timing);

    // The frames after which the pattern repeats: 2 at 30 Hz, 5 at 24 Hz, 60 at 13 Hz.
    int cycle() const { return cycle_; }
    bool may_tap(int run_frame) const { return ((tap_frames_ >> run_frame) & 1) != 0; }

    int next_run_frame(int run_frame, bool tapped) const {
        return (may_tap(run_frame) && !tapped) || run_frame + 1 == cycle_ ? 0 : run_frame + 1;
    }

private:
    int cycle_;
    std::uint64_t tap_frames_ = 0;
};

// How far a plain move has come; see PlainMoves.
struct PlainRun {
    enum class Part : std::uint8_t { Start, FirstRun, AfterFirst, EarlyTuck, SecondRun, AfterSecond, Done };

    Part part = Part::Start;
    std::int8_t shift = 0;  // the way that the run may go on shifting
    bool may_turn = false;

    bool operator==(const PlainRun&) const = default;
};

// The taps that the DAS-only rule counts together; see DasOnly.
struct TapString {
    std::int8_t side = 0;  // 0 between strings
    std::uint8_t taps = 0;
    std::uint8_t frames = 0;  // since the last
    std::int8_t lifted = 0;   // the side whose key is up for one frame, to be tapped on the next

    bool operator==(const TapString&) const = default;
};

// What the input limits remember from one frame to the next.
struct Hand {
    std::uint8_t run_frame = 0;   // tapping: the place in the TapRhythm; 0 is free to start a run
    std::int8_t held = 0;         // DAS: -1 for Left, 1 for Right
    std::uint8_t charge = 0;      // DAS: the console's counter
    std::uint8_t rest_beats = 0;  // DAS: beats to sit out before a direction may be pressed afresh
    std::int8_t quick_tap = 0;    // frames since the held shift that a quick tap may follow; negative for Left
    PlainRun plain;
    TapString string;

    // The key is up, and must go down again.
    bool is_quick_tapping() const { return quick_tap < -1 || quick_tap > 1; }
    std::int8_t quick_tap_side() const { return quick_tap < 0 ? -1 : 1; }
    bool is_quick_tap_due() const { return quick_tap * quick_tap_side() == kQuickTapFrames; }

    // Letting go sooner would only waste charge, so the search and the Pilot leave that out.
    bool may_let_go(const Timing& timing) const { return held == 0 || charge + 1 >= timing.full_charge; }
    bool may_press_afresh(bool on_beat) const { return on_beat && rest_beats == 0; }

    std::uint8_t next_rest_beats(bool on_beat, bool pressed_afresh) const {
        if (pressed_afresh) return kBeatsBetweenPresses - 1;
        return on_beat && rest_beats > 0 ? rest_beats - 1 : rest_beats;
    }

    bool operator==(const Hand&) const = default;
};

// A piece under control, just before a frame.
struct Falling {
    Placement at;
    int age = 0;          // frames of control so far
    int fall = 0;         // frames since it last fell
    int hang_frames = 0;  // the first piece of a game waits before it falls
    Hand hand;
    bool may_prehold = false;  // DAS: a direction can still be taken up during the entry delay

    bool operator==(const Falling&) const = default;
};

Falling spawned(const Situation& situation);

}  // namespace longbar
