#include "jobs/files/convert.hpp"

#include "core/text.hpp"
#include "host/record_files.hpp"
#include "jobs/files/file_check.hpp"
#include "jobs/files/film.hpp"

namespace longbar::jobs {

namespace {

Status draw_games(const std::string& path, std::span<const GameRecord> records, Context& context) {
    context.allow_stop();
    context.next_stage();
    LONGBAR_TRY(film, Film::open(path, {}, Film::kReplayRate, context.threads()));
    const auto total = static_cast<double>(turn_count(records));
    std::int64_t drawn = 0;
    for (const GameRecord& record : records) {
        film->set_notes({record.origin, fmt::format("player {}", record.player), fmt::format("game {}", record.game)});
        for (const Turn& turn : record.turns) {
            if (context.stopping()) return fail("stopped; nothing is written");
            film->replay().play(turn, record.rules.value_or(Rules{}).set);
            ++drawn;
            context.show(counted(drawn, "placement") + " drawn", static_cast<double>(drawn) / total);
        }
        film->replay().finish(record.final_score);
    }
    return film->finish();
}

Result<GamesRead> read_wanted(const ConvertRequest& request, Context& context) {
    GamesRead all;
    for (const std::string& path : request.paths) {
        LONGBAR_TRY(games, read_games(path, context));
        LONGBAR_CHECK(add_games(all, path, std::move(games)));
    }
    const std::int64_t count = std::ssize(all.records);
    if (count == 0) return fail("there is no game to write to {}", request.out);
    const auto is_other_player = [&](int player) { return player != request.player.value_or(player); };
    std::erase_if(all.records, [&](const GameRecord& record) {
        return is_other_player(record.player) || record.game != request.game.value_or(record.game);
    });
    std::erase_if(all.unread, [&](const UnreadPart& part) { return is_other_player(part.player); });
    if (all.records.empty()) {
        return count == 1 ? fail("--field and --game do not match the one game")
                          : fail("--field and --game match none of the {}", counted(count, "game"));
    }
    return all;
}

}  // namespace

api::Flags ConvertRequest::flags() {
    return {api::required(api::names_input(
                {"FILE", &paths, "Videos, or .games, .csv or .ngf files; - reads those three from a pipe"})),
            api::required(
                api::names_output({"--out", &out, "The .games or .csv file to write, or a video: .mp4, .mkv or .mov"})),
            {"--field", &player, "Keep only this player of a match, from 1 at the left"},
            {"--game", &game, "Keep only the game of this number"}};
}

Result<GamesRead> convert(ConvertRequest request, Context& context) {
    LONGBAR_CHECK(check_files_apart(request.flags()));
    LONGBAR_CHECK(check_output(request.out, {".games", ".csv", ".mp4", ".mkv", ".mov"}));
    const bool to_video = !is_record_file(request.out);
    if (to_video) LONGBAR_CHECK(check_video_output(request.out));
    LONGBAR_TRY(games, read_wanted(request, context));
    LONGBAR_CHECK(to_video ? draw_games(request.out, games.records, context)
                           : write_records(request.out, games.records));
    return std::move(games);
}

}  // namespace longbar::jobs
