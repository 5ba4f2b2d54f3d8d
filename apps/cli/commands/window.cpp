#include <nlohmann/json.hpp>

#include "api/players.hpp"
#include "api/start_settings.hpp"
#include "cli/command.hpp"
#include "cli/terminal_context.hpp"
#include "cli/watch.hpp"
#include "core/text.hpp"
#include "host/interrupt.hpp"
#include "jobs/files/file_check.hpp"
#include "video/encoder.hpp"
#include "window/window_game.hpp"

namespace longbar::cli {

namespace {

class WindowCommand : public Command {
public:
    Flags flags() override {
        return game_.flags() + start_.flags() +
               Flags{
                   {"--person", &person_, "Play yourself, by keyboard or gamepad; Tab hands over to the bot and back"},
                   {"--flat-out", &flat_out_, "Short for --player genetic --rules free --max-lines 0 --speed 0"},
                   speed_flag(speed_),
                   {"--games", &games_, "Stop after this many games; 0 plays on", Range{0, api::kMaxGames}},
                   {"--scale", &scale_, "The window is 256 by 240 times this", Range{2, 8}},
                   api::names_output({"--screenshot", &screenshot_path_, "Write the last picture to a .png file"}),
                   json_flag(json_),
               };
    }

    Status run() override {
        if (flat_out_) {
            if (game_.rule_set.empty()) game_.rule_set = "free";
            if (game_.players.empty() && game_.rule_set == "free") game_.players = {"genetic"};
            game_.max_lines = game_.max_lines.value_or(0);
            speed_ = 0;
        }
        LONGBAR_TRY(rules, game_.rules());
        LONGBAR_TRY(start, start_.start(rules));
        if (person_ && rules.set != RuleSet::Nes) return fail("--person needs nes rules: others have no gravity");
        if (person_ && speed_ == 0) return fail("--person cannot play flat out; expected a --speed above 0");
        LONGBAR_CHECK(jobs::check_files_apart(flags()));
        LONGBAR_CHECK(check_picture_output(screenshot_path_));
        LONGBAR_TRY(named, api::open_player(game_, *on_terminal(), api::Role::Player));
        LONGBAR_TRY(window, DesktopWindow::open("Longbar", scale_));

        catch_interrupts();
        WindowGame game(*named.player, {named.name, rules, game_.seed, person_, speed_, games_, scale_, start});
        while (!game.closed() && !interrupted()) {
            const Input input = window->poll();
            for (const std::string& warning : input.warnings) Progress().warn(warning);
            game.advance(input);
            window->show(game.picture());
            game.wait();
        }
        if (!screenshot_path_.empty()) LONGBAR_CHECK(write_png(screenshot_path_, game.picture()));
        report(game.result(), game.totals(), rules.set);
        return {};
    }

private:
    void report(const GameResult& last, const Totals& totals, RuleSet set) const {
        if (json_) {
            Json object = api::json_of(last, set);
            object.update({{"games", totals.games}, {"total_lines", totals.lines}, {"best_score", totals.best_score}});
            return print_json(object);
        }
        print(summary_of(last, set));
        if (totals.games == 1) return;
        print(fmt::format("{}: {} in all, best score {}.\n", counted(totals.games, "game"),
                          counted(totals.lines, "line"), with_commas(totals.best_score)));
    }

    api::GameSettings game_;
    api::StartSettings start_;
    bool person_ = false;
    bool flat_out_ = false;
    double speed_ = 1;
    int games_ = 0;
    int scale_ = 3;
    std::string screenshot_path_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> window_command() { return std::make_unique<WindowCommand>(); }

}  // namespace longbar::cli
