#pragma once

#include <functional>

#include "arena/game.hpp"
#include "core/drops.hpp"
#include "nes/reach.hpp"

namespace longbar {

// Presses buttons as people do, where a Bot is exact: taps start late and are uneven, a held key is let go when the
// piece arrives, short moves are tapped, and a second thought comes after the reaction time. So some pieces miss.
class Person {
public:
    Person(const Player& mind, const Rules& rules, std::uint64_t seed) : mind_(mind), rules_(rules), random_(seed) {}

    // Under DAS: the chance that the key goes down only after the spawn, which loses the charge.
    double late_press = 0.03;

    Placement target() const { return target_; }
    bool pressed_late() const { return late_; }

    Buttons press(const Console& console) {
        const bool das = rules_.limits.das;
        if (console.state == PlayState::Spawn) {
            Situation coming = console.situation(rules_);
            coming.piece = console.next;
            begin(coming);
            return das && !late_ ? toward(spawn_placement(coming.piece)) : 0;
        }
        if (console.state != PlayState::Control) return 0;
        if (!begun_) begin(console.situation(rules_));
        if (++age_ == rules_.limits.reaction_frames && !late_) think_again(console);
        return turn(console) | (das ? toward(console.falling) : tap(console));
    }

private:
    void begin(Situation situation) {
        situation.next.reset();
        situation.das_charge = rules_.limits.das ? kFullCharge : 0;
        situation.rules.limits.tap_hz = std::max(rules_.limits.tap_hz * 2 / 3, 1);  // leaves time for the late start
        choose(situation, legal_moves(situation), [](Placement) { return true; });
        begun_ = true;
        age_ = 0;
        next_tap_ = random_.between(2, 6);
        late_ = rules_.limits.das && random_.chance(late_press);
    }

    void think_again(const Console& console) {
        const Situation situation = console.situation(rules_);
        const Placement first = target_;
        choose(situation, legal_moves(situation), [&](Placement other) {
            return other == first || (inputs_between(other, first) <= 2 && other.y > console.falling.y + 5);
        });
    }

    void choose(const Situation& situation, const MoveList& moves, const std::function<bool(Placement)>& allowed) {
        MoveList drops;
        for (const Move move : moves) {
            if (is_straight_drop(situation.board, move.placement) && allowed(move.placement)) drops.push_back(move);
        }
        if (!drops.empty()) target_ = drops[mind_.choose(situation, drops)].placement;
    }

    Buttons toward(Placement at) const {
        return at.x < target_.x ? button::kRight : at.x > target_.x ? button::kLeft : 0;
    }

    Buttons turn(const Console& console) const {
        const Placement at = console.falling;
        if (at.orientation == target_.orientation || at.piece() != target_.piece() || age_ % 5 != 3) return 0;
        return at.turned(-1).orientation == target_.orientation ? button::kB : button::kA;
    }

    Buttons tap(const Console& console) {
        if (age_ < next_tap_ || (console.held & button::kSideways) != 0 || toward(console.falling) == 0) return 0;
        const double period = 60.0 / rules_.limits.tap_hz;
        next_tap_ = std::max<double>(next_tap_, age_ - 1) + period * (1 + 0.12 * random_.normal());
        return toward(console.falling);
    }

    const Player& mind_;
    Rules rules_;
    Random random_;
    Placement target_;
    bool begun_ = false;
    bool late_ = false;
    int age_ = 0;
    double next_tap_ = 0;
};

}  // namespace longbar
