#include "emulator/driver.hpp"

#include <algorithm>

#include "emulator/menus.hpp"

namespace longbar {

namespace {

// A crash can leave a menu's number in memory, so a game counts as left only when that menu is seen to run.
constexpr int kFramesToBelieveAMenu = 8;

bool is_menu(GameScreen screen) {
    return screen == GameScreen::Title || screen == GameScreen::TypeMenu || screen == GameScreen::LevelMenu;
}

// The game stops counting at 999,999. From there our own Console adds up the points.
std::int64_t uncapped_score(const Console& before, const Console& now) {
    if (now.score != kMaxoutScore) return now.score;
    if (now.state == PlayState::Score) return std::max(now.score, before.score);
    Console expected = before;
    expected.step(now.held);
    return std::max(now.score, expected.lines == now.lines ? expected.score : before.score);
}

// A frame may end while the game is copying its counters back, a byte at a time and before its state.
void keep_counters(const Console& before, Console& now) {
    now.level = before.level;
    now.lines = before.lines;
    now.score = before.shown_score();
    now.push = before.push;
    now.cleared_rows = before.cleared_rows;
}

// A frame that overruns only in its music looks finished, and shows in the next one, in which the game stands still.
bool stood_still(const Console& before, const Console& now) {
    return now.state != PlayState::Control && now.state == before.state && now.fall == before.fall && !before.paused;
}

}  // namespace

bool Watchdog::has_hung(const Reading& reading) {
    const bool in_play = reading.screen == GameScreen::Play;
    const std::array progress{static_cast<int>(reading.screen), in_play ? static_cast<int>(reading.console->state) : 0,
                              in_play ? reading.console->falling.y : 0};
    frames_without_progress_ = std::exchange(progress_, progress) == progress ? frames_without_progress_ + 1 : 0;
    frames_halted_ =
        std::exchange(frame_counter_, reading.frame_counter) == reading.frame_counter ? frames_halted_ + 1 : 0;
    const int patience = in_play || reading.screen == GameScreen::Unknown ? kPlayFrames : kScreenFrames;
    return frames_without_progress_ >= patience || frames_halted_ >= kPlayFrames;
}

Driver::Driver(const Player& player, const Rules& rules, std::uint64_t seed, bool dodge_crash)
    : dodger_(dodge_crash && rules.region == Region::Ntsc ? std::make_unique<Dodger>(player, rules) : nullptr),
      player_(dodger_ ? dodger_.get() : &player),
      rules_(rules),
      seed_(seed),
      bot_(*player_, rules) {}

Order Driver::drive(const Ram& ram) {
    Reading reading = read_ram(ram);
    if (reading.console) reading.console->region = rules_.region;
    if (rules_.region != Region::Ntsc) reading.trimmings.reset();
    const bool halted = frame_counter_ == reading.frame_counter;
    const bool in_step = frame_counter_ == static_cast<std::uint16_t>(reading.frame_counter - 1);
    frame_counter_ = reading.frame_counter;
    frames_on_screen_ = std::exchange(screen_, reading.screen) == reading.screen && in_step ? frames_on_screen_ + 1 : 0;
    resetting_ = resetting_ && screen_ == GameScreen::Play;
    new_frame_ = game_ended_ = false;

    hung_ = watchdog_.has_hung(reading);
    if (hung_) {
        if (playing()) end_game(Ending::Crash);
        return reset();
    }
    if (halted || resetting_) return {};

    if (playing() && reading.console) {
        follow(reading, in_step);
        if (console_.game_over()) end_game(Ending::TopOut);
        // The clear that reaches the cap may be the one that crashes, so the next piece is awaited.
        if (console_.lines >= rules_.max_lines && console_.state == PlayState::Control) {
            end_game(Ending::LineCap);
            return reset();
        }
    } else if (playing() && is_menu(screen_) && frames_on_screen_ >= kFramesToBelieveAMenu) {
        end_game(Ending::Unfinished);
    } else if (screen_ == GameScreen::Play && reading.console->state == PlayState::Control && !reading.lagging) {
        begin_game(*reading.console);
    }
    if (playing() && screen_ == GameScreen::Play) return {steer(reading)};
    return {menu_buttons(screen_, frames_on_screen_, rules_.start_level, menu_wait(seed_))};
}

void Driver::begin_game(const Console& console) {
    bot_ = Bot(*player_, rules_, seed_ + console.generator.rng);
    console_ = console;
    scorekeeper_.emplace(rules_);
    game_ = {.rules = rules_, .result = {.score = console.score, .lines = console.lines, .level = console.level}};
    expected_board_ = console.board();
    planned_.reset();
    new_frame_ = true;
}

void Driver::follow(const Reading& reading, bool in_step) {
    Console now = *reading.console;
    if (in_step && reading.lagging && now.state == PlayState::Score) keep_counters(console_, now);
    if (in_step) now.score = uncapped_score(console_, now);
    if (!in_step) bot_ = Bot(*player_, rules_, seed_ + now.generator.rng);
    if (!in_step || (console_.state == PlayState::Control && now.field != console_.field)) planned_.reset();
    if (console_.score < kMaxoutScore && now.score >= kMaxoutScore) game_.maxout_level = now.level;
    if (in_step && console_.level == kMaxLevel && now.level == 0 && now.lines >= console_.lines) ++game_.rebirths;
    const bool lagged = reading.lagging || (in_step && stood_still(console_, now));
    console_ = now;
    new_frame_ = true;

    if (console_.state == PlayState::Control && std::exchange(threat_, std::nullopt) && dodger_) ++game_.dodges;
    if (const auto turn = scorekeeper_->watch(console_)) {
        keep_turn(*turn);
        if (reading.trimmings) foresee(*reading.trimmings);
    }
    game_.result = scorekeeper_->result();
    game_.result.ending = Ending::Unfinished;
    game_.frames = scorekeeper_->frames();
    if (lagged && game_.lag_frames++ == 0) game_.first_lag_frame = game_.frames;
}

void Driver::keep_turn(Turn turn) {
    if (planned_ && *planned_ != turn.placement) ++game_.misplaced;
    planned_.reset();
    turn.after_gap = std::exchange(expected_board_, turn.board) != turn.board;
    lock_piece(expected_board_, turn.placement, rules_.set);
    game_.turns.push_back(turn);
}

// What the piece that has just locked would bring, without the dodger's doings.
void Driver::foresee(const Trimmings& trimmings) {
    Console plain = console_;
    Trimmings undodged = trimmings;
    if (dodger_) {
        plain.push = 0;
        undodged.preview_hidden = false;
    }
    const Overrun worst = foresee_overrun(plain, undodged).worst();
    threat_ = worst >= Overrun::Confetti ? std::optional(worst) : std::nullopt;
}

void Driver::end_game(Ending ending) {
    if (ending == Ending::Crash) game_.crash_cause = threat_;
    threat_.reset();
    game_.result.ending = ending;
    scorekeeper_.reset();
    game_ended_ = true;
}

// A reset also resets the game's generator, so the next game waits longer in the menu, or it would be the same game.
Order Driver::reset() {
    watchdog_ = {};
    resetting_ = true;
    ++seed_;
    return {.reset = true};
}

Buttons Driver::steer(const Reading& reading) {
    const Buttons buttons = dodger_ && reading.trimmings ? dodger_->press(bot_, reading) : bot_.press(console_);
    if (!planned_ && console_.state == PlayState::Control) planned_ = bot_.target();
    return buttons;
}

}  // namespace longbar
