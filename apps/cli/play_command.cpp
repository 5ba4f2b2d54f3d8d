#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "game_flags.hpp"
#include "host/files.hpp"
#include "host/progress.hpp"
#include "host/record_files.hpp"
#include "nes/trace.hpp"
#include "players/cnn_screen.hpp"
#include "terminal.hpp"
#include "video/film.hpp"
#include "watch.hpp"

namespace longbar::cli {

namespace {

class PlayCommand : public Command {
public:
    Flags flags() override {
        return game_.flags() + Flags{
                                   speed_flag(speed_),
                                   record_flag(record_path_),
                                   trace_flag(trace_path_),
                                   {"--video", &video_path_, "Draw the game into an .mp4, .mkv or .mov file"},
                                   {"--from-screen", &from_screen_, "Let a CNN see only the drawn picture"},
                                   json_flag(json_),
                               };
    }

    Status run() override {
        LONGBAR_TRY(rules, game_.rules());
        if (!trace_path_.empty() && rules.set != RuleSet::Nes)
            return fail("--trace needs nes rules: others have no frames");
        LONGBAR_CHECK(check_writable(trace_path_));
        LONGBAR_CHECK(check_record_output(record_path_));
        LONGBAR_CHECK(check_video_output(video_path_));
        LONGBAR_TRY(named, game_.load_one_player(rules));
        if (from_screen_) {
            LONGBAR_TRY(by_sight, seeing_only_the_screen(std::move(named.player)));
            named.player = std::move(by_sight);
        }

        Showing showing{named.name, rules, game_.seed, has_terminal() && !json_, speed_};
        std::optional<TraceWriter> trace;
        if (!trace_path_.empty()) {
            showing.on_frame = [&](const Console& console) {
                if (trace) return trace->add_frame(console);
                trace.emplace(console);
            };
        }
        GameRecord record{.origin = fmt::format("{}, seed {}", named.name, game_.seed), .rules = rules};
        if (!record_path_.empty()) {
            showing.on_turn = [&, most = most_turns_in(record_path_)](const Turn& turn) {
                if (record.turns.size() < most) record.turns.push_back(turn);
            };
        }
        LONGBAR_TRY(result,
                    video_path_.empty() ? watch_game(*named.player, showing) : film_game(*named.player, showing));
        if (!record_path_.empty()) LONGBAR_CHECK(save(std::move(record), result));
        if (trace) LONGBAR_CHECK(write_file(trace_path_, std::move(*trace).finish()));
        if (json_) {
            print_json(result_json(result, rules.set));
        } else {
            print(summary_of(result, rules.set));
        }
        return {};
    }

private:
    // The console is filmed frame by frame. Other rules have no frames, so their turns are acted out.
    Result<GameResult> film_game(const Player& player, const Showing& showing) const {
        LONGBAR_TRY(film, Film::open(video_path_, {origin_of(showing.title), fmt::format("seed {}", showing.seed)}));
        Progress progress;
        Scene last;
        Showing filmed = showing;
        filmed.on_frame = [&](const Console& console) {
            if (showing.on_frame) showing.on_frame(console);
            last = scene_of(console, showing.rules.preview);
            film->add(last);
        };
        filmed.on_turn = [&](const Turn& turn) {
            if (showing.on_turn) showing.on_turn(turn);
            if (showing.rules.set != RuleSet::Nes) film->replay().play(turn, showing.rules.set);
            const std::int64_t lines = turn.lines.value_or(0);
            if (!showing.live) progress.show(fmt::format("{} lines drawn", with_commas(lines)));
        };
        const GameResult result = watch_game(player, filmed);
        if (showing.rules.set == RuleSet::Nes) {
            for (int frame = 0; frame < kClosingFrames; ++frame) film->add(last);
        } else {
            film->replay().finish();
        }
        LONGBAR_CHECK(film->finish());
        return result;
    }

    Status save(GameRecord record, const GameResult& result) const {
        if (std::ssize(record.turns) == result.pieces) {
            record.final_score = result.score;
        } else {
            Progress().warn(fmt::format("{} is full; it keeps the first {} placements", record_path_,
                                        with_commas(std::ssize(record.turns))));
        }
        return write_records(record_path_, {&record, 1});
    }

    GameFlags game_;
    double speed_ = 1;
    std::string record_path_;
    std::string trace_path_;
    std::string video_path_;
    bool from_screen_ = false;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<PlayCommand>(); }

}  // namespace longbar::cli
