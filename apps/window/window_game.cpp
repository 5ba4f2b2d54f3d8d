#include "window/window_game.hpp"

#include <algorithm>
#include <filesystem>

#include "arena/statistics.hpp"
#include "core/text.hpp"

namespace longbar {

namespace {

constexpr int kPicturesBetweenGames = 120;

}  // namespace

WindowGame::WindowGame(const Player& player, Setup setup)
    : player_(&player), setup_(std::move(setup)), pace_(setup_.speed), painter_(setup_.scale, setup_.rules.set) {
    start_game();
}

void WindowGame::start_game() {
    game_ = start_live_game(
                {setup_.rules, setup_.seed + earlier_.games, setup_.person ? nullptr : player_, false, setup_.start})
                .value();
    pictures_since_end_ = 0;
}

void WindowGame::leave_game() {
    closed_ = closed_ || is_last_game();
    if (closed_) return;
    earlier_ = totals();
    start_game();
}

void WindowGame::swap_player() {
    if (!game_->hand_to(setup_.person ? player_ : nullptr)) return;
    setup_.person = !setup_.person;
    if (setup_.person) pace_.slow_to_real_time();
}

void WindowGame::advance(const Input& input) {
    for (const Action action : input.actions) take(action);
    pace_.run([&] { return step(input.buttons); });
    if (!result().over()) return;
    const bool seen_enough = pace_.flat_out() || ++pictures_since_end_ > kPicturesBetweenGames;
    const bool waits_for_user = !is_last_game() && (setup_.person || pace_.paused());
    if (seen_enough && !waits_for_user) leave_game();
}

void WindowGame::take(Action action) {
    if (action == Action::Quit) {
        closed_ = true;
    } else if (action == Action::NewGame || (action == Action::Pause && setup_.person && result().over())) {
        leave_game();
    } else if (action == Action::SwapPlayer) {
        swap_player();
    } else if (action == Action::LostFocus) {
        if (setup_.person && !pace_.paused() && !result().over()) pace_.apply(Action::Pause);
    } else {
        pace_.apply(action);
        if (setup_.person && pace_.flat_out()) pace_.apply(Action::FlatOut);  // flat out, the pad is not read
    }
}

bool WindowGame::step(Buttons buttons) {
    if (result().over() || closed_) return false;
    if (pace_.flat_out()) {
        game_->finish_piece();
    } else {
        game_->step(buttons);
    }
    return true;
}

Totals WindowGame::totals() const {
    return {earlier_.games + 1, earlier_.lines + result().lines - result().first_lines,
            std::max(earlier_.best_score, result().score)};
}

std::string WindowGame::banner() const {
    if (result().over()) return result().ending == Ending::LineCap ? "line cap" : "game over";
    return pace_.paused() ? "paused" : "";
}

std::vector<std::string> WindowGame::notes() const {
    const Totals all = totals();
    return {setup_.person ? "you" : std::filesystem::path(setup_.title).stem().string(),
            pace_.name(),
            fmt::format("tetrises {:.0f}%", 100 * tetris_rate(result())),
            fmt::format("drought {}", game_->drought()),
            fmt::format("game {}", with_commas(all.games)),
            "lines in all",
            with_commas(all.lines)};
}

}  // namespace longbar
