#include "practice/play/charge_trainer.hpp"

#include "core/text.hpp"

namespace longbar {

namespace {

bool is_charged(const Console& console) { return console.das >= console.timing().repeat_charge; }

}  // namespace

std::string describe(const ChargeLoss& loss) {
    const std::string_view side = loss.side == button::kLeft ? "Left" : "Right";
    const std::string what = loss.why == ChargeLoss::Why::Late     ? fmt::format("pressed {}", side)
                             : loss.why == ChargeLoss::Why::Tapped ? fmt::format("let go and pressed {} again", side)
                                                                   : fmt::format("switched to {}", side);
    return fmt::format("Piece {}: you {} {} after the {} appeared.", with_commas(loss.piece), what,
                       counted(loss.frame, "frame"), letter_of(loss.kind));
}

std::string_view advice_on(const ChargeLoss& loss) {
    constexpr std::array<std::string_view, 3> kAdvice{
        "Start holding before the piece appears. After a tap, push against a wall to recharge.",
        "Hold until the piece is there. After a tap, push against a wall to recharge.",
        "Pick your side before the piece appears. After a switch, push against a wall to recharge."};
    return kAdvice[static_cast<int>(loss.why)];
}

void ChargeTrainer::watch(const Console& before, const Console& after) {
    if (before.state != PlayState::Control) return;
    if (frame_++ == 0) {
        had_charge_ = is_charged(before);
        last_side_ = before.held & button::kSideways;
    }
    const Buttons held = after.held & button::kSideways;
    const bool pressed = (held & ~before.held) != 0;
    if (pressed && is_charged(before) && !is_charged(after) && !waited_) {
        using enum ChargeLoss::Why;
        const ChargeLoss::Why why = last_side_ == 0 ? Late : last_side_ == held ? Tapped : Reversed;
        loss_ = {why, piece_, after.falling.piece(), frame_, held};
    }
    // A held key that shifts the piece again has sat out the whole delay.
    if (loss_ && !pressed && after.falling.x != before.falling.x) waited_ = true;
    if (held != 0) last_side_ = held;
    if (after.state != PlayState::Control) end_piece(after);
}

void ChargeTrainer::end_piece(const Console& console) {
    const bool lost = loss_ && (waited_ || !is_charged(console));
    if (had_charge_) {
        ++charged_;
        kept_ += lost ? 0 : 1;
        streak_ = lost ? 0 : streak_ + 1;
        if (lost) latest_loss_ = loss_;
    }
    ++piece_;
    frame_ = 0;
    waited_ = false;
    loss_.reset();
}

}  // namespace longbar
