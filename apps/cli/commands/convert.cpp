#include <nlohmann/json.hpp>

#include "cli/game_listing.hpp"
#include "core/text.hpp"
#include "host/interrupt.hpp"
#include "host/record_files.hpp"
#include "video/encoder.hpp"
#include "video/film.hpp"

namespace longbar::cli {

namespace {

Status draw_games(const std::string& path, std::span<const GameRecord> records, int threads, Progress& progress) {
    LONGBAR_TRY(film, Film::open(path, {}, threads));
    const auto total = static_cast<double>(turn_count(records));
    std::int64_t drawn = 0;
    for (const GameRecord& record : records) {
        film->set_notes({record.origin, fmt::format("player {}", record.player), fmt::format("game {}", record.game)});
        for (const Turn& turn : record.turns) {
            if (interrupted()) return fail("stopped; nothing is written");
            film->replay().play(turn, record.rules.value_or(Rules{}).set);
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
        return {
            api::required({"FILE", &paths_, "Videos, or .games, .csv or .ngf files; - reads those three from a pipe"}),
            api::required({"--out", &out_, "The .games or .csv file to write, or a video: .mp4, .mkv or .mov"}),
            {"--field", &player_, "Keep only this player of a match, from 1 at the left"},
            {"--game", &game_, "Keep only the game of this number"},
            threads_flag(threads_),
            json_flag(json_)};
    }

    Status run() override {
        LONGBAR_CHECK(check_output(out_, {".games", ".csv", ".mp4", ".mkv", ".mov"}));
        const bool to_video = !is_record_file(out_);
        if (to_video) LONGBAR_CHECK(check_video_output(out_));
        LONGBAR_CHECK(check_not_among(out_, paths_));
        Progress progress;
        LONGBAR_TRY(all, read_all(progress));
        if (to_video) catch_interrupts();
        LONGBAR_CHECK(to_video ? draw_games(out_, all.records, threads_, progress) : write_records(out_, all.records));
        if (json_) {
            print_json(listing_json(all.records, all.warnings));
        } else {
            print(table_of(all.records));
        }
        return {};
    }

private:
    Result<GamesRead> read_all(Progress& progress) const {
        GamesRead all;
        RecordCollector collector;
        for (const std::string& path : paths_) {
            LONGBAR_TRY(games, games_in(path, show_scraping(progress, path), threads_));
            for (const std::string& warning : games.warnings) progress.warn(all.warnings.emplace_back(warning));
            LONGBAR_CHECK(collector.add(path, std::move(games.records)));
        }
        all.records = std::move(collector.records);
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
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> convert_command() { return std::make_unique<ConvertCommand>(); }

}  // namespace longbar::cli
