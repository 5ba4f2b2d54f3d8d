#include "jobs/files/play.hpp"

#include <cmath>

#include "core/text.hpp"
#include "host/record_files.hpp"
#include "jobs/files/file_check.hpp"
#include "jobs/files/film.hpp"
#include "jobs/files/recording.hpp"
#include "nes/trace.hpp"
#include "players/cnn/by_sight.hpp"

namespace longbar::jobs {

namespace {

// The files that a game is written to as it goes on.
class Outputs {
public:
    Outputs(const PlayRequest& request, const Rules& rules) : request_(request), rules_(rules) {}

    Status check() const {
        if (!request_.trace.empty() && !has_frames()) return fail("--trace needs nes rules: others have no frames");
        LONGBAR_CHECK(check_output_of_kind(request_.trace, ".txt"));
        LONGBAR_CHECK(check_record_output(request_.record));
        return check_video_output(request_.video);
    }

    Status open(const std::string& player) {
        const std::uint64_t seed = request_.play.game.seed;
        record_ = {.origin = fmt::format("{}, seed {}", player, seed), .rules = rules_};
        if (has_frames()) record_.frame_seconds = record_.timing().frame_seconds();
        most_turns_ = request_.record.empty() ? 0 : most_turns_in(request_.record);
        if (request_.video.empty()) return {};
        const double rate = has_frames() ? std::round(record_.timing().frames_per_second) : Film::kReplayRate;
        LONGBAR_TRY(film, Film::open(request_.video, {short_name(player), fmt::format("seed {}", seed)}, rate));
        film_ = std::move(film);
        return {};
    }

    // The console is filmed frame by frame. Other rules have no frames, so their turns are acted out.
    GameHooks hooks() {
        return {.on_turn =
                    [this](const Turn& turn) {
                        if (record_.turns.size() < most_turns_) record_.turns.push_back(turn);
                        if (film_ && !has_frames()) film_->replay().play(turn, rules_.set);
                    },
                .on_frame =
                    [this](const Console& console) {
                        if (trace_) trace_->add_frame(console);
                        if (!trace_ && !request_.trace.empty()) trace_.emplace(console);
                        if (film_) film_->add(scene_of(console, rules_.preview));
                    }};
    }

    Status finish(const LiveGame& game, Context& context) {
        if (!request_.record.empty()) LONGBAR_CHECK(write_record(game.result(), context));
        if (trace_) LONGBAR_CHECK(write_file(request_.trace, std::move(*trace_).finish()));
        if (!film_) return {};
        for (int frame = 0; has_frames() && frame < kClosingFrames; ++frame) film_->add(game.scene());
        if (!has_frames()) film_->replay().finish();
        return film_->finish();
    }

private:
    bool has_frames() const { return rules_.set == RuleSet::Nes; }

    Status write_record(const GameResult& result, Context& context) {
        if (std::ssize(record_.turns) == result.pieces) record_.final_score = result.score;
        std::vector<GameRecord> records;
        records.push_back(std::move(record_));
        return write_recording(request_.record, std::move(records), result.pieces, context);
    }

    const PlayRequest& request_;
    Rules rules_;
    GameRecord record_;
    std::size_t most_turns_ = 0;
    std::optional<TraceWriter> trace_;
    std::unique_ptr<Film> film_;
};

}  // namespace

api::Flags PlayRequest::flags() {
    return play.flags() + api::Flags{
                              api::record_flag(record),
                              api::trace_flag(trace),
                              api::names_output({"--video", &video, "Draw the game into an .mp4, .mkv or .mov file"}),
                              {"--from-screen", &from_screen, "Let a CNN see only the drawn picture"},
                          };
}

Result<GameResult> play(PlayRequest request, Context& context, const PlayOut& play_out) {
    LONGBAR_CHECK(check_files_apart(request.flags()));
    LONGBAR_TRY(rules, request.play.game.rules());
    Outputs outputs(request, rules);
    LONGBAR_CHECK(outputs.check());
    LONGBAR_TRY(named, api::open_player(request.play.game, context, api::Role::Player));
    LONGBAR_TRY(player,
                request.from_screen ? seeing_only_the_screen(std::move(named.player)) : std::move(named.player));
    LONGBAR_CHECK(outputs.open(named.name));
    LONGBAR_TRY(game, api::start_game(request.play, *player, outputs.hooks()));
    const GameResult result = play_out(*game, named.name);
    LONGBAR_CHECK(outputs.finish(*game, context));
    return result;
}

}  // namespace longbar::jobs
