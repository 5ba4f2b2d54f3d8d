#include "jobs/emulate/rom.hpp"

#include "cli/command.hpp"
#include "cli/emulated_games.hpp"
#include "cli/terminal.hpp"
#include "cli/terminal_context.hpp"
#include "window/pace.hpp"

namespace longbar::cli {

namespace {

constexpr int kWindowScale = 3;

class RomCommand : public Command {
public:
    Flags flags() override {
        return request_.flags() + Flags{
                                      {"--window", &wants_window_, "Show the game's own picture in a window"},
                                      speed_flag(speed_),
                                      json_flag(json_),
                                  };
    }

    Status run() override {
        pace_ = Pace(speed_);
        jobs::RomHooks hooks{.on_game = game_printer(json_)};
        if (wants_window_) {
            hooks.show = [this](const jobs::RomShow& game) { return show_in_window(game); };
        } else if (has_terminal() && !json_) {
            hooks.show = [this](const jobs::RomShow& game) { return show_on_terminal(game); };
        }
        LONGBAR_TRY(played, jobs::rom(request_, *on_terminal(), hooks));
        print_totals(played, json_);
        return {};
    }

private:
    Status show_in_window(const jobs::RomShow& game) {
        if (!window_) {
            LONGBAR_TRY(window, DesktopWindow::open("Longbar", kWindowScale));
            window_ = std::move(window);
        }
        while (game.driver.playing() && !interrupted()) {
            const Input input = window_->poll();
            for (const std::string& warning : input.warnings) Progress().warn(warning);
            for (const Action action : input.actions) {
                if (action == Action::Quit) return {};
                pace_.apply(action);
            }
            pace_.run(game.step);
            window_->set_title(
                fmt::format("Longbar: {}, {}", jobs::status_of(game.driver.game().result), pace_.name()));
            window_->show(game.emulator.picture(1));
            pace_.wait(game.driver.rules().timing());
        }
        return {};
    }

    Status show_on_terminal(const jobs::RomShow& game) const {
        LiveView view(game.driver.rules().timing().frames_per_second, speed_, kRows);
        const auto draw = [&] { view.show(scene_of(game.driver.console()), game.notes); };
        while (!view.quit() && game.step()) {
            if (view.pace()) draw();
        }
        draw();
        return {};
    }

    jobs::RomRequest request_;
    bool wants_window_ = false;
    double speed_ = 1;
    bool json_ = false;

    std::unique_ptr<DesktopWindow> window_;
    Pace pace_;
};

}  // namespace

std::unique_ptr<Command> rom_command() { return std::make_unique<RomCommand>(); }

}  // namespace longbar::cli
