#include "jobs/read_games.hpp"

#include "core/text.hpp"
#include "host/progress.hpp"

namespace longbar::jobs {

OnScrapeProgress show_scraping(Context& context, const std::string& path) {
    context.next_stage();
    return [&context, name = short_name(path)](const ScrapeProgress& done) {
        context.show(fmt::format("{} at {}: {}", name, format_duration(done.video_seconds),
                                 counted(done.placements, "placement")),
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

}  // namespace longbar::jobs
