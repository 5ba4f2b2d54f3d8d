#include "api/game_settings.hpp"
#include "cli/command.hpp"
#include "cli/emulated_games.hpp"
#include "cli/terminal.hpp"
#include "cli/terminal_context.hpp"
#include "core/text.hpp"
#include "emulator/game_image.hpp"
#include "emulator/menus.hpp"
#include "emulator/rom_game.hpp"
#include "host/interrupt.hpp"
#include "host/progress.hpp"
#include "host/record_files.hpp"
#include "nes/trace.hpp"
#include "video/encoder.hpp"
#include "window/pace.hpp"

namespace longbar::cli {

namespace {

constexpr std::size_t kMaxStateBytes = 16 * kMegabyte;
constexpr int kVideoScale = 2;  // video keeps one colour for each square of four pixels
constexpr int kWindowScale = 3;

std::string status_of(const GameResult& result) {
    return fmt::format("{} lines, level {}, {} points", with_commas(result.lines), result.level,
                       with_commas(result.score));
}

class RomCommand : public Command {
public:
    Flags flags() override {
        return Flags{api::required({"IMAGE", &image_path_, "Your own copy of NES Tetris, as a .nes file"})} +
               game_.flags() +
               Flags{
                   {"--games", &games_, "Games to play, each from power-on with the next seed",
                    Range{1, api::kMaxGames}},
                   {"--window", &wants_window_, "Show the game's own picture in a window"},
                   speed_flag(speed_),
                   api::record_flag(record_path_),
                   api::trace_flag(trace_path_),
                   {"--video", &video_path_, "Write the game's picture to an .mp4, .mkv or .mov file"},
                   {"--load-state", &load_path_, "Take over from this save state"},
                   {"--save-state", &save_path_, "Write a save state where the game ends or is stopped"},
                   {"--core", &core_path_, "A libretro core; the installed Nestopia by default"},
                   json_flag(json_),
               };
    }

    Status run() override {
        LONGBAR_TRY(rules, game_.rules());
        LONGBAR_CHECK(check_flags(rules));
        LONGBAR_TRY(image, read_file(image_path_, kMaxImageBytes));
        LONGBAR_TRY(kind, at(image_path_, identify_image(image)));
        LONGBAR_TRY(named, api::load_one_player(game_, *on_terminal()));
        if (wants_window_) {
            LONGBAR_TRY(window, Window::open("Longbar", kWindowScale));
            window_ = std::move(window);
        }
        catch_interrupts();
        pace_ = Pace(speed_);
        EmulatedGames played(rules, record_path_, json_);
        while (played.size() < games_ && !stopped()) {
            LONGBAR_TRY(emulator, switch_on(image));
            if (kind == ImageKind::Modified && played.size() == 0) {
                Progress().warn(fmt::format("{} is a modified image; trying it all the same", image_path_));
            }
            const std::uint64_t seed = game_.seed + played.size();
            RomGame game(*emulator, *named.player, rules, seed);
            LONGBAR_CHECK(at(image_path_, game.start()));
            LONGBAR_CHECK(play(game, *emulator, {named.name, describe(rules)}));
            played.add(game.driver().game(), fmt::format("{}, seed {}, {}", named.name, seed, origin_of(image_path_)));
        }
        return played.finish();
    }

private:
    Status check_flags(const Rules& rules) const {
        LONGBAR_CHECK(check_playable(rules));
        if (games_ > 1 && !(trace_path_ + video_path_ + load_path_ + save_path_).empty()) {
            return fail("--games is {}; a trace, a video and a save state are of one game", games_);
        }
        LONGBAR_CHECK(check_record_output(record_path_));
        for (const std::string& path : {trace_path_, save_path_}) {
            LONGBAR_CHECK(check_not_among(path, {&image_path_, 1}));
            LONGBAR_CHECK(check_writable(path));
        }
        return check_video_output(video_path_);
    }

    Result<std::unique_ptr<Emulator>> switch_on(std::string_view image) const {
        LONGBAR_TRY(emulator, open_libretro(core_path_, image));
        if (!load_path_.empty()) {
            LONGBAR_TRY(state, read_file(load_path_, kMaxStateBytes));
            LONGBAR_CHECK(at(load_path_, emulator->load_state(state)));
        }
        return std::move(emulator);
    }

    Status play(RomGame& game, Emulator& emulator, const std::vector<std::string>& notes) {
        std::optional<TraceWriter> trace;
        if (!trace_path_.empty()) trace.emplace(game.driver().console());
        std::unique_ptr<VideoWriter> video;
        if (!video_path_.empty()) {
            LONGBAR_TRY(writer, VideoWriter::open(video_path_, kFramesPerSecond));
            video = std::move(writer);
            video->add(emulator.picture(kVideoScale));
        }
        const auto step = [&] {
            if (game.over() || stopped()) return false;
            game.step();
            if (trace && game.driver().has_new_frame()) trace->add_frame(game.driver().console());
            if (video) video->add(emulator.picture(kVideoScale));
            return true;
        };
        if (window_) {
            run_in_window(game, emulator, step);
        } else {
            run_on_terminal(game.driver(), notes, step);
        }
        if (trace) LONGBAR_CHECK(write_file(trace_path_, std::move(*trace).finish()));
        if (video) LONGBAR_CHECK(video->finish());
        if (save_path_.empty()) return {};
        LONGBAR_TRY(state, emulator.save_state());
        return write_file(save_path_, state);
    }

    void run_in_window(const RomGame& game, const Emulator& emulator, const std::function<bool()>& step) {
        while (!game.over() && !stopped()) {
            for (const Action action : window_->poll().actions) {
                quit_ = quit_ || action == Action::Quit;
                pace_.apply(action);
            }
            pace_.run(step);
            window_->set_title(fmt::format("Longbar: {}, {}", status_of(game.driver().game().result), pace_.name()));
            window_->show(emulator.picture(1));
            pace_.wait();
        }
    }

    void run_on_terminal(const Driver& driver, const std::vector<std::string>& notes,
                         const std::function<bool()>& step) {
        Progress progress;
        std::optional<LiveView> view;
        if (has_terminal() && !json_) view.emplace(kFramesPerSecond, speed_, kRows);
        while (step()) {
            if (!view) progress.show(status_of(driver.game().result));
            if (view && view->pace()) view->show(scene_of(driver.console()), notes);
            quit_ = view && view->quit();
        }
        if (view) view->show(scene_of(driver.console()), notes);
    }

    bool stopped() const { return quit_ || interrupted(); }

    std::string image_path_;
    api::GameSettings game_;
    int games_ = 1;
    bool wants_window_ = false;
    double speed_ = 1;
    std::string record_path_;
    std::string trace_path_;
    std::string video_path_;
    std::string load_path_;
    std::string save_path_;
    std::string core_path_;
    bool json_ = false;

    std::unique_ptr<Window> window_;
    Pace pace_;
    bool quit_ = false;
};

}  // namespace

std::unique_ptr<Command> rom_command() { return std::make_unique<RomCommand>(); }

}  // namespace longbar::cli
