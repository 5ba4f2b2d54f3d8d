#include "jobs/emulate/rom.hpp"

#include "emulator/game_image.hpp"
#include "host/record_files.hpp"
#include "jobs/files/file_check.hpp"
#include "nes/trace.hpp"
#include "video/encoder.hpp"

namespace longbar::jobs {

namespace {

constexpr std::size_t kMaxStateBytes = 16 * kMegabyte;
constexpr int kVideoScale = 2;  // video keeps one colour for each square of four pixels

Status check_rom_outputs(const RomRequest& request) {
    if (request.games > 1 && !(request.trace + request.video + request.load_state + request.save_state).empty()) {
        return fail("--games is {}; a trace, a video and a save state are of one game", request.games);
    }
    LONGBAR_CHECK(check_output_of_kind(request.trace, ".txt"));
    LONGBAR_CHECK(check_output_of_kind(request.save_state, ".state"));
    return check_video_output(request.video);
}

Result<std::unique_ptr<Emulator>> switch_on(const RomRequest& request, std::string_view image) {
    LONGBAR_TRY(emulator, open_libretro(request.core, image));
    if (!request.load_state.empty()) {
        LONGBAR_TRY(state, read_file(request.load_state, kMaxStateBytes));
        LONGBAR_CHECK(at(request.load_state, emulator->load_state(state)));
    }
    return std::move(emulator);
}

// The files that one game is written to.
class RomOutputs {
public:
    RomOutputs(const RomRequest& request, const Emulator& emulator, const Driver& driver)
        : request_(request), emulator_(emulator), driver_(driver) {}

    Status open() {
        if (!request_.trace.empty()) trace_.emplace(driver_.console());
        if (request_.video.empty()) return {};
        LONGBAR_TRY(video, VideoWriter::open(request_.video, driver_.rules().timing().frames_per_second));
        video_ = std::move(video);
        video_->add(emulator_.picture(kVideoScale));
        return {};
    }

    void add_frame() {
        if (trace_ && driver_.has_new_frame()) trace_->add_frame(driver_.console());
        if (video_) video_->add(emulator_.picture(kVideoScale));
    }

    Status finish() {
        if (trace_) LONGBAR_CHECK(write_file(request_.trace, std::move(*trace_).finish()));
        if (video_) LONGBAR_CHECK(video_->finish());
        if (request_.save_state.empty()) return {};
        LONGBAR_TRY(state, emulator_.save_state());
        return write_file(request_.save_state, state);
    }

private:
    const RomRequest& request_;
    const Emulator& emulator_;
    const Driver& driver_;
    std::optional<TraceWriter> trace_;
    std::unique_ptr<VideoWriter> video_;
};

Status run_flat_out(const RomShow& show, Context& context) {
    for (std::int64_t shown_lines = 0; show.step();) {
        const GameResult& result = show.driver.game().result;
        if (std::exchange(shown_lines, result.lines) != result.lines) context.show(status_of(result), 0);
    }
    return {};
}

}  // namespace

api::Flags RomRequest::flags() {
    return api::Flags{
               api::required(api::names_input({"IMAGE", &image, "Your own copy of NES Tetris, as a .nes file"}))} +
           original.flags() +
           api::Flags{
               {"--games", &games, "Games to play, each from power-on with the next seed", Range{1, api::kMaxGames}},
               api::trace_flag(trace),
               api::names_output({"--video", &video, "Write the game's picture to an .mp4, .mkv or .mov file"}),
               api::names_input({"--load-state", &load_state, "Take over from this save state"}),
               api::names_output({"--save-state", &save_state, "Write a save state where the game ends or is stopped"}),
               api::names_input({"--core", &core, "A libretro core; the installed Nestopia by default"}),
           };
}

Result<EmulatedGames> rom(RomRequest request, Context& context, const RomHooks& hooks) {
    LONGBAR_CHECK(api::check_values(request.flags()));
    LONGBAR_CHECK(check_files_apart(request.flags()));
    const OriginalSettings& original = request.original;
    LONGBAR_CHECK(original.checked_rules());
    LONGBAR_CHECK(check_rom_outputs(request));
    LONGBAR_TRY(image, read_file(request.image, kMaxImageBytes));
    LONGBAR_TRY(kind, at(request.image, identify_image(image)));
    LONGBAR_TRY(rules, original.checked_rules(kind.region));
    LONGBAR_TRY(named, api::open_player(original.game, context, api::Role::Player));

    context.allow_stop();
    GameKeeper keeper(original.record, context);
    for (bool stopped = false; keeper.size() < request.games && !stopped;) {
        LONGBAR_TRY(emulator, switch_on(request, image));
        if (!kind.original && keeper.size() == 0) {
            context.warn(fmt::format("{} is a modified image; trying it all the same{}", request.image,
                                     original.dodge_crash ? ", but --dodge-crash knows only the original" : ""));
        }
        const std::uint64_t seed = original.game.seed + keeper.size();
        RomGame game(*emulator, Driver(*named.player, rules, seed, original.dodge_crash));
        LONGBAR_CHECK(at(request.image, game.start()));

        RomOutputs outputs(request, *emulator, game.driver());
        LONGBAR_CHECK(outputs.open());
        const auto step = [&] {
            if (game.over() || context.stopping()) return false;
            game.step();
            outputs.add_frame();
            return true;
        };
        const RomShow show{*emulator, game.driver(), {named.name, describe(rules)}, step};
        LONGBAR_CHECK(hooks.show ? hooks.show(show) : run_flat_out(show, context));
        LONGBAR_CHECK(outputs.finish());

        stopped = !game.over() || context.stopping();
        keeper.add(game.driver().game(), fmt::format("{}, seed {}, {}", named.name, seed, origin_of(request.image)));
        if (hooks.on_game) hooks.on_game(game.driver().game());
    }
    return keeper.finish();
}

}  // namespace longbar::jobs
