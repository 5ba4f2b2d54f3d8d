#include "people/fingers.hpp"

#include <algorithm>

#include "nes/approach.hpp"

namespace longbar {

namespace {

using namespace button;

// In frames, as in recorded games.
constexpr double kFirstTap = 2;
constexpr double kFirstTurn = 3;
constexpr double kBetweenTurns = 7;

// The margins with which a person plans, for each unit of unevenness.
constexpr double kStartMargin = 6;
constexpr double kPeriodMargin = 0.5;

Buttons toward(int columns) { return columns > 0 ? kRight : columns < 0 ? kLeft : 0; }

}  // namespace

Fingers::Fingers(const Person& person, const Console& console, int late_frames, Random wobble)
    : board_(console.board()),
      das_(person.hands.das),
      period_(console.timing().frames_per_second / person.hands.tap_hz),
      unevenness_(person.unevenness),
      wobble_(wobble),
      late_frames_(late_frames),
      next_shift_(kFirstTap * (1 + 3 * unevenness_ * wobble_.normal()) + late_frames),
      next_turn_(wobbled(kFirstTurn)),
      let_go_at_(console.timing().full_charge - wobble_.between(1, 3)) {}

int Fingers::dependable_rate(const Person& person, const Timing& timing) {
    constexpr int kGaps = 4;
    const double period = timing.frames_per_second / person.hands.tap_hz * (1 + kPeriodMargin * person.unevenness);
    const double frames = kFirstTap + kStartMargin * person.unevenness + kGaps * period;
    return std::max(static_cast<int>(std::lround(kGaps * timing.frames_per_second / frames)), 1);
}

void Fingers::aim(const Situation& situation, Placement target) {
    const Approach approach = approach_of(situation, target);
    target_ = target;
    waypoint_ = approach.way == Approach::Way::Drop ? target : approach.from;
}

double Fingers::wobbled(double frames) { return frames * (1 + unevenness_ * wobble_.normal()); }

bool Fingers::slides_home(Placement at) const {
    if (inputs_between(at, target_) != 0 || !board_.fits(at)) return false;
    while (at.y < target_.y && board_.fits(at.moved(0, 1))) at = at.moved(0, 1);
    return at == target_;
}

std::optional<Buttons> Fingers::last_input(const Console& console) const {
    const Placement at = console.falling;
    if (waypoint_ == target_ || inputs_between(at, waypoint_) != 0) return std::nullopt;
    for (const auto& [buttons, after] :
         {std::pair(kLeft, at.moved(-1, 0)), {kRight, at.moved(1, 0)}, {kA, at.turned(1)}, {kB, at.turned(-1)}}) {
        if (slides_home(after)) return buttons & ~console.held;
    }
    return std::nullopt;
}

Buttons Fingers::turn(const Console& console) {
    const Placement at = console.falling;
    if (at.orientation == waypoint_.orientation || age_ < next_turn_) return 0;
    next_turn_ = age_ + std::max(wobbled(kBetweenTurns), 2.0);
    return at.turned(-1).orientation == waypoint_.orientation ? kB : kA;
}

Buttons Fingers::tap(const Console& console) {
    const Buttons side = toward(waypoint_.x - console.falling.x);
    if (side == 0 || age_ + 0.5 < next_shift_ || (console.held & kSideways) != 0) return 0;
    next_shift_ = (age_ < next_shift_ + 1.5 ? next_shift_ : age_) + wobbled(period_);
    return side;
}

Buttons Fingers::hold(const Console& console) const {
    const Buttons held = console.held & kSideways;
    const Buttons side = toward(waypoint_.x - console.falling.x);
    if (side != 0) return side == held || age_ >= next_shift_ ? side : 0;
    if (held != 0 && console.das < let_go_at_ && waypoint_ == target_) return held;
    if (console.das >= console.timing().full_charge || !slides_home(console.falling)) return 0;
    // A push against a wall that lasts all the way down charges at once.
    for (const int way : {-1, 1}) {
        Placement at = console.falling;
        while (at.y <= target_.y && !board_.fits(at.moved(way, 0))) at = at.moved(0, 1);
        if (at.y > target_.y && at.y - console.falling.y > 2) return toward(way);
    }
    return 0;
}

Buttons Fingers::press(const Console& console) {
    if (console.state == PlayState::Spawn) {
        // With little charge, a fresh press gets further than waiting for it.
        const bool preholds = das_ && late_frames_ == 0 && 2 * console.das >= console.timing().full_charge;
        return preholds ? toward(waypoint_.x - spawn_placement(target_.piece()).x) : 0;
    }
    Buttons buttons = 0;
    if (slides_home(console.falling)) {
        constexpr int kHurryAboveFrames = 3;
        constexpr int kSettledFrames = 40;
        if (das_ && waypoint_ == target_) buttons = hold(console);
        if (buttons == 0 && console.gravity().frames > kHurryAboveFrames && age_ > kSettledFrames) buttons = kDown;
    } else if (const std::optional<Buttons> last = last_input(console)) {
        buttons = *last;
    } else {
        buttons = turn(console);
        buttons |= das_ ? hold(console) : tap(console);
    }
    ++age_;
    return buttons;
}

bool Fingers::can_count_on(Console console) const {
    Fingers calm = *this;
    calm.period_ *= 1 + kPeriodMargin * unevenness_;
    calm.unevenness_ = 0;
    calm.late_frames_ = 0;
    if (age_ == 0) {
        calm.next_shift_ = kFirstTap + kStartMargin * unevenness_;
        calm.next_turn_ = kFirstTurn + kStartMargin * unevenness_;
    }
    const auto is_there = [&] { return console.state == PlayState::Control && slides_home(console.falling); };
    while (!is_there() && (console.state == PlayState::Spawn || console.state == PlayState::Control)) {
        console.step(calm.press(console));
    }
    return slides_home(console.falling);
}

}  // namespace longbar
