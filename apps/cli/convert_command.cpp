#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "game_listing.hpp"
#include "host/interrupt.hpp"
#include "host/record_files.hpp"
#include "video/film.hpp"
#include "video/scraper.hpp"

namespace longbar::cli {

namespace {

Status draw_games(const std::string& path, std::span<const GameRecord> records, Progress& progress) {
    LONGBAR_TRY(film, Film::open(path));
    const auto total = static_cast<double>(turn_count(records));
    std::int64_t drawn = 0;
    for (const GameRecord& record : records) {
        film->set_notes({record.origin, fmt::format("player {}", record.player), fmt::format("game {}", record.game)});
        for (const Turn& turn : record.turns) {
            if (interrupted()) return fail("stopped");
            film->replay().play(turn);
            ++drawn;
            progress.show(with_commas(drawn) + " placements drawn", static_cast<double>(drawn) / total);
        }
        film->replay().finish(record.final_score);
    }
    return film->finish();
}

class ConvertCommand : public Command {
public:
    Flags flags() override {
        return {{"FILE", &paths_, ".games, .csv or .ngf files, or videos; - reads standard input", kRequired},
                {"--out", &out_, "A .games or .csv file, or a video: .mp4, .mkv or .mov", kRequired},
                {"--field", &player_, "Keep only this player of a match, from 1 at the left"},
                {"--game", &game_, "Keep only the game of this number"},
                json_flag(json_)};
    }

    Status run() override {
        const std::string format = extension_of(out_);
        const bool to_video = format == ".mp4" || format == ".mkv" || format == ".mov";
        if (!to_video && format != ".games" && format != ".csv") {
            return fail("{}: cannot tell the format; expected a name that ends in .games, .csv, .mp4, .mkv or .mov",
                        out_);
        }
        LONGBAR_CHECK(to_video ? check_video_output(out_) : check_record_output(out_));
        Progress progress;
        LONGBAR_TRY(all, read_all(to_video, progress));
        if (to_video) catch_interrupts();
        LONGBAR_CHECK(to_video ? draw_games(out_, all.records, progress) : write_records(out_, all.records));
        if (json_) {
            print_json(json_of(all.records, all.warnings));
        } else {
            print(table_of(all.records));
        }
        return {};
    }

private:
    Result<GamesRead> read_all(bool to_video, Progress& progress) const {
        GamesRead all;
        for (const std::string& path : paths_) {
            if (to_video) LONGBAR_CHECK(check_apart(path, out_));
            LONGBAR_TRY(games, games_in(path, show_scraping(progress, path)));
            for (const std::string& warning : games.warnings)
                progress.say("warning: " + all.warnings.emplace_back(warning));
            std::ranges::move(games.records, std::back_inserter(all.records));
        }
        const auto dropped = std::erase_if(all.records, [&](const GameRecord& record) {
            return record.player != player_.value_or(record.player) || record.game != game_.value_or(record.game);
        });
        if (all.records.empty() && dropped > 0) return fail("--field and --game match none of the {} games", dropped);
        return all;
    }

    std::vector<std::string> paths_;
    std::string out_;
    std::optional<int> player_;
    std::optional<int> game_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> convert_command() { return std::make_unique<ConvertCommand>(); }

}  // namespace longbar::cli
