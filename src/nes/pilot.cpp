#include "nes/pilot.hpp"

#include <algorithm>

#include "nes/das_only.hpp"
#include "nes/plain_moves.hpp"

namespace longbar {

namespace {

using namespace button;

// A soft drop takes two frames a row, which is worth a press only where gravity is slower than this.
constexpr int kSoftDropAboveFrames = 3;

constexpr std::array<Buttons, 9> kInputs{0, kLeft, kRight, kA, kB, kLeft | kA, kLeft | kB, kRight | kA, kRight | kB};

std::int8_t direction_of(Buttons buttons) { return (buttons & kRight) != 0 ? 1 : (buttons & kLeft) != 0 ? -1 : 0; }

std::int8_t turn_of(Buttons buttons) { return (buttons & kA) != 0 ? 1 : (buttons & kB) != 0 ? -1 : 0; }

Placement after_taps(Placement at, Buttons buttons) {
    return at.moved(direction_of(buttons), 0).turned(turn_of(buttons));
}

Placement target_of(const Goal& goal) {
    const auto* move = std::get_if<Move>(&goal);
    return move != nullptr ? move->placement : std::get_if<Falling>(&goal)->at;
}

bool falls_onto(const Board& board, Placement at, Placement target) {
    while (at.y < target.y && board.fits(at.moved(0, 1))) at = at.moved(0, 1);
    return at == target;
}

// Nearest to the target first. The last input of a tuck or spin is useless above the overhang, so there waiting leads.
std::array<Buttons, kInputs.size()> by_directness(const Board& board, Placement at, Placement target) {
    std::array<std::pair<int, Buttons>, kInputs.size()> ranked;
    std::ranges::transform(kInputs, ranked.begin(), [&](Buttons buttons) {
        const Placement after = after_taps(at, buttons);
        const int distance = inputs_between(after, target);
        const bool too_early = distance == 0 && !falls_onto(board, after, target);
        // An input has two buttons at most, so their count only settles ties.
        return std::pair(3 * (too_early ? 2 : distance) + std::popcount(buttons), buttons);
    });
    std::ranges::sort(ranked);
    std::array<Buttons, kInputs.size()> inputs;
    std::ranges::transform(ranked, inputs.begin(), [](auto entry) { return entry.second; });
    return inputs;
}

}  // namespace

Pilot::Pilot(const Situation& situation)
    : reach_(situation),
      board_(situation.board),
      limits_(situation.rules.limits),
      timing_(&situation.rules.timing()),
      adjust_frame_(adjust_frame(situation.rules)),
      rhythm_(situation.rules.limits.tap_hz, *timing_),
      hand_(spawned(situation).hand) {}

Falling Pilot::falling(const Console& console) const {
    Falling falling{console.falling, age_, console.fall, std::max(-console.soft, 0), hand_};
    if (limits_.das) {
        falling.hand.held = direction_of(console.held);
        falling.hand.charge = std::min<int>(console.das, timing_->full_charge);
    }
    return falling;
}

std::optional<Hand> Pilot::hand_after(const Console& console, Buttons buttons) const {
    if (limits_.das_only) return das_only_hand_after(console, buttons);
    if (limits_.das) return holding_hand_after(console, buttons);
    const Buttons pressed = buttons & ~console.held;
    Hand hand = hand_;
    if (pressed != (buttons & ~kDown) && pressed != buttons) return std::nullopt;
    if (limits_.plain_moves) {
        const PlainMoves plain(rhythm_, console.falling.piece(), adjust_frame_);
        return buttons == kDown ? std::nullopt : plain.after(hand, {direction_of(buttons), turn_of(buttons)}, age_);
    }
    if (pressed != 0 && !rhythm_.may_tap(hand.run_frame)) return std::nullopt;
    hand.run_frame = rhythm_.next_run_frame(hand.run_frame, pressed != 0);
    return hand;
}

std::optional<Hand> Pilot::holding_hand_after(const Console& console, Buttons buttons) const {
    const Buttons pressed = buttons & ~console.held;
    const std::int8_t direction = direction_of(buttons);
    const bool shifts = board_.fits(console.falling.moved(direction, 0));
    Hand hand = falling(console).hand;
    if ((buttons & console.held & (kA | kB)) != 0) return std::nullopt;  // it must be up for the next turn
    const bool on_beat = is_on_beat(age_, *timing_);
    if ((pressed & ~kSideways) != 0 && !on_beat) return std::nullopt;

    const bool afresh = (pressed & kSideways) != 0;
    if (hand.is_quick_tap_due()) {
        if (direction != hand.quick_tap_side() || !shifts) return std::nullopt;
        hand.quick_tap = 0;
    } else if (hand.is_quick_tapping() || (hand.quick_tap != 0 && direction == 0)) {
        if ((buttons & kDirections) != 0) return std::nullopt;
        hand.quick_tap += hand.quick_tap_side();
    } else {
        if (afresh ? !hand.may_press_afresh(on_beat) : direction == 0 && !hand.may_let_go(*timing_))
            return std::nullopt;
        const bool repeats = !afresh && hand.may_let_go(*timing_) && shifts;
        hand.quick_tap = limits_.quick_tap && repeats ? direction : 0;
    }
    hand.rest_beats = hand.next_rest_beats(on_beat, afresh);
    return hand;
}

std::optional<Hand> Pilot::das_only_hand_after(const Console& console, Buttons buttons) const {
    if ((buttons & console.held & (kA | kB)) != 0) return std::nullopt;
    if ((buttons & ~console.held & ~kSideways) != 0 && age_ % DasOnly::kTurnFrames != 0) return std::nullopt;
    const std::int8_t direction = direction_of(buttons);
    return DasOnly(*timing_).after(falling(console).hand, direction, !board_.fits(console.falling.moved(direction, 0)));
}

bool Pilot::leads_to(const Falling& from, const Goal& goal) const {
    const auto* move = std::get_if<Move>(&goal);
    return move != nullptr ? reach_.leads_to(from, *move) : reach_.leads_to(from, *std::get_if<Falling>(&goal));
}

bool Pilot::try_buttons(const Console& console, Buttons buttons, const Goal& goal) {
    const auto hand = hand_after(console, buttons);
    if (!hand) return false;
    Console after = console;
    after.step(buttons);
    if (!limits_.das && inputs_between(after.falling, after_taps(console.falling, buttons)) != 0) return false;

    const Hand hand_before = std::exchange(hand_, *hand);
    ++age_;
    const Falling then = falling(after);
    const auto* move = std::get_if<Move>(&goal);
    if (after.state == PlayState::Control
            ? leads_to(then, goal)
            : move != nullptr && then.at == move->placement && then.hand.charge >= move->das_charge) {
        return true;
    }
    hand_ = hand_before;
    --age_;
    return false;
}

std::optional<Buttons> Pilot::steer(const Console& console, const Goal& goal) {
    const Placement target = target_of(goal);
    const bool hurry = console.gravity().frames > kSoftDropAboveFrames && std::holds_alternative<Move>(goal) &&
                       (falls_onto(board_, console.falling, target) ||
                        (inputs_between(console.falling, target) == 1 && console.falling.y + 2 < target.y));
    // Under the DAS-only rule, letting go early commits the hand to a tap. So a key that is charging stays down.
    const Hand hand = falling(console).hand;
    const int charging = limits_.das_only && !hand.may_let_go(*timing_) ? hand.held : 0;
    auto inputs = by_directness(board_, console.falling, target);
    if (charging != 0) {
        const bool wanted = charging * (target.x - console.falling.x) >= 0;
        std::ranges::stable_partition(
            inputs, [&](Buttons buttons) { return direction_of(buttons) == (wanted ? charging : -charging); });
    }
    for (const Buttons buttons : inputs) {
        if (buttons == 0 && hurry && try_buttons(console, kDown, goal)) return kDown;
        if (try_buttons(console, buttons, goal)) return buttons;
    }
    return std::nullopt;
}

void Pilot::idle() {
    hand_.quick_tap = 0;
    if (limits_.plain_moves) hand_.plain = {PlainRun::Part::AfterFirst};  // a move that was upset may be mended
    hand_.run_frame = limits_.das ? 0 : rhythm_.next_run_frame(hand_.run_frame, false);
    hand_.rest_beats = hand_.next_rest_beats(is_on_beat(age_++, *timing_), false);
    hand_.string = DasOnly::a_frame_later(hand_.string);
    hand_.string.lifted = 0;
}

Buttons Pilot::prehold(const Falling& spawn, const Goal& goal) const {
    if (!spawn.may_prehold) return 0;
    Falling holding = spawn;
    holding.may_prehold = false;
    for (const Buttons buttons : by_directness(board_, spawn.at, target_of(goal))) {
        holding.hand.held = direction_of(buttons);
        if (leads_to(holding, goal)) return buttons & kSideways;
    }
    return 0;
}

}  // namespace longbar
