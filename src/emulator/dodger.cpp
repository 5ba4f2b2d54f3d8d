#include "emulator/dodger.hpp"

#include <algorithm>
#include <vector>

namespace longbar {

namespace {

using namespace button;

// The least soft drop that scores, and how far above its place a piece is when Down must be pressed for it.
// On the levels that matter a piece falls a row a frame, whether Down is held or not.
constexpr int kLeastPush = 2;
constexpr int kPushRows = 2 * kLeastPush;

// Below any rating of a player's, and above that of a lost game.
constexpr Rating kMayCrash = -(Rating{1} << 51);

Trimmings with_preview_hidden(Trimmings trimmings, bool hidden) {
    trimmings.preview_hidden = hidden;
    return trimmings;
}

std::pair<double, bool> danger_of(const OverrunForecast& forecast) {
    return {forecast.crash_chance, forecast.may(Overrun::Confetti)};
}

Buttons tap_select(const Console& console) { return kSelect & ~console.held; }

}  // namespace

Buttons Dodger::press(Bot& bot, const Reading& reading) {
    console_ = *reading.console;
    trimmings_ = *reading.trimmings;
    if (console_.state != PlayState::Control) {
        idle_frames_ = kPushRows + kNtscTiming.repeat_frames();
        return bot.press(console_) | press_between_pieces(reading.lagging);
    }
    // The Bot must not know a piece that the screen does not show.
    if (trimmings_.preview_hidden) return tap_select(console_);

    const Buttons buttons = bot.press(console_);
    const int idle_frames = std::exchange(idle_frames_, buttons == 0 ? idle_frames_ + 1 : 0);
    const auto target = bot.target();
    if (buttons != 0 || !target || !wants_push_down(*target)) return buttons;
    return console_.held == kDown || may_start_push_down(console_.falling, *target, idle_frames) ? kDown : 0;
}

Buttons Dodger::press_between_pieces(bool lagging) const {
    if (lagging) return kConfettiCure;
    const OverrunForecast shown = foresee_overrun(console_, with_preview_hidden(trimmings_, false));
    const OverrunForecast hidden = foresee_overrun(console_, with_preview_hidden(trimmings_, true));
    const bool hide = danger_of(hidden) < danger_of(shown);
    return (hide != trimmings_.preview_hidden ? tap_select(console_) : 0) |
           ((hide ? hidden : shown).may(Overrun::Confetti) ? kConfettiCure : 0);
}

bool Dodger::wants_push_down(Placement target) const {
    return target.y - console_.falling.y <= kPushRows && crash_chance(target, kLeastPush) < crash_chance(target, 0);
}

// Down is a press like any other, so it keeps to the rate of the taps.
bool Dodger::may_start_push_down(Placement at, Placement target, int idle_frames) const {
    const InputLimits& limits = rules_.limits;
    const int frames_between_presses =
        limits.das ? kNtscTiming.repeat_frames() : (kNtscTiming.second_frames + limits.tap_hz - 1) / limits.tap_hz;
    if (limits.plain_moves || idle_frames + 1 < frames_between_presses) return false;
    const Board board = console_.board();
    for (int row = 0; row < kPushRows; ++row) {
        at = at.moved(0, 1);
        if (!board.fits(at)) return false;
    }
    return at == target;
}

bool Dodger::has_time_to_push_down(const Situation& situation, Move move) const {
    Pilot pilot(situation);
    Console console = console_;
    int idle_frames = idle_frames_;
    while (console.state == PlayState::Control) {
        const auto buttons = pilot.steer(console, move);
        if (!buttons) return false;
        if (*buttons == 0 && may_start_push_down(console.falling, move.placement, idle_frames)) return true;
        idle_frames = *buttons == 0 ? idle_frames + 1 : 0;
        console.step(*buttons);
    }
    return false;
}

// With the preview as it is best.
double Dodger::crash_chance(Placement placement, int push) const {
    const auto chance_if = [&](bool hidden) {
        return foresee_overrun(console_, with_preview_hidden(trimmings_, hidden), placement, push).crash_chance;
    };
    const double shown = chance_if(false);
    return shown == 0 ? 0 : std::min(shown, chance_if(true));
}

double Dodger::crash_chance(const Situation& situation, Move move) const {
    const double plain = crash_chance(move.placement, 0);
    if (plain == 0 || !has_time_to_push_down(situation, move)) return plain;
    return std::min(plain, crash_chance(move.placement, kLeastPush));
}

void Dodger::rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const {
    player_.rate(situation, moves, ratings);
    for (std::size_t move = 0; move < moves.size(); ++move) {
        if (crash_chance(situation, moves[move]) > 0) ratings[move] = kMayCrash;
    }
}

void Dodger::rate_by_next(const Situation& situation, std::span<const Move> moves,
                          std::span<PerPiece<Rating>> ratings) const {
    player_.rate_by_next(situation, moves, ratings);
    for (std::size_t move = 0; move < moves.size(); ++move) {
        if (crash_chance(situation, moves[move]) > 0) ratings[move].fill(kMayCrash);
    }
}

std::size_t Dodger::choose(const Situation& situation, std::span<const Move> moves) const {
    const std::size_t favourite = player_.choose(situation, moves);
    if (crash_chance(situation, moves[favourite]) == 0) return favourite;

    std::vector<Move> safest;
    double least = 1;
    for (const Move move : moves) {
        const double chance = crash_chance(situation, move);
        if (chance < least) safest.clear();
        least = std::min(least, chance);
        if (chance == least) safest.push_back(move);
    }
    return std::ranges::find(moves, safest[player_.choose(situation, safest)]) - moves.begin();
}

}  // namespace longbar
