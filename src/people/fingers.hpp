#pragma once

#include "core/random.hpp"
#include "nes/console.hpp"
#include "people/person.hpp"

namespace longbar {

// A person's hands on one piece. Where a Pilot is exact, these start a little late and keep their own rhythm, so a
// piece may miss.
class Fingers {
public:
    // `late_frames` is how much later than usual they start. A late DAS player misses the entry delay, and the charge.
    Fingers(const Person& person, const Console& console, int late_frames, Random wobble);

    void aim(const Situation& situation, Placement target);

    // The buttons for the coming frame. Call it once before each, from the entry delay on.
    Buttons press(const Console& console);

    // Whether the piece gets to the target with hands that are even, a little slower than usual, and not late.
    bool can_count_on(Console console) const;

    // The rate at which exact taps would reach a wall as soon as this person can count on.
    static int dependable_rate(const Person& person, const Timing& timing);

    int age() const { return age_; }

private:
    bool slides_home(Placement at) const;
    std::optional<Buttons> last_input(const Console& console) const;
    Buttons turn(const Console& console);
    Buttons tap(const Console& console);
    Buttons hold(const Console& console) const;
    double wobbled(double frames);

    Board board_;
    bool das_;
    double period_;
    double unevenness_;
    Random wobble_;
    int late_frames_;
    Placement target_;
    Placement waypoint_;  // where it must be before a tuck's or a spin's input; otherwise the target
    int age_ = 0;
    double next_shift_;
    double next_turn_;
    int let_go_at_;  // a held key comes up at this charge
};

}  // namespace longbar
