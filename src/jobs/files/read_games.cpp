#include "jobs/files/read_games.hpp"

#include "api/json.hpp"
#include "core/text.hpp"
#include "records/games_file.hpp"
#include "records/games_read.hpp"
#include "review/report/review_json.hpp"

namespace longbar::jobs {

OnScrapeProgress show_scraping(Context& context, const std::string& path) {
    context.next_stage();
    return [&context, name = short_name(path)](const ScrapeProgress& done) {
        context.show(
            fmt::format("{} at {}: {}", name, clock_time(done.video_seconds), counted(done.placements, "placement")),
            done.fraction_done);
        return !context.stopping();
    };
}

Result<GamesRead> read_games(const std::string& path, Context& context) {
    LONGBAR_TRY(games, games_in(path, show_scraping(context, path), context.threads()));
    if (games.stopped) return fail("stopped before the file was read");
    for (const std::string& warning : games.warnings) context.warn(warning);
    return std::move(games);
}

Status add_games(GamesRead& all, const std::string& path, GamesRead more) {
    const std::size_t turns = turn_count(all.records) + turn_count(more.records);
    const std::size_t games = all.records.size() + more.records.size();
    LONGBAR_CHECK(at(path + " and the files before it", check_record_counts(games, turns)));
    std::ranges::move(more.records, std::back_inserter(all.records));
    std::ranges::move(more.warnings, std::back_inserter(all.warnings));
    std::ranges::move(more.unread, std::back_inserter(all.unread));
    return {};
}

api::Json json_of(const GamesRead& games) {
    api::Json listed = api::Json::array();
    for (const GameRecord& record : games.records) {
        const RecordSummary summary = summary_of(record);
        listed.push_back({{"source", record.origin},
                          {"player", record.player},
                          {"game", record.game},
                          {"placements", summary.placements},
                          {"gaps", summary.gaps},
                          {"level", api::or_null(summary.level)},
                          {"lines", api::or_null(summary.lines)},
                          {"score", api::or_null(summary.score)},
                          {"pal", record.pal},
                          {"b_type", record.b_type}});
    }
    return {{"placements", turn_count(games.records)},
            {"games", listed},
            {"warnings", games.warnings},
            {"unread", longbar::json_of(games.unread)}};
}

}  // namespace longbar::jobs
