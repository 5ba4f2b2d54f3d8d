#include "jobs/files/games_in.hpp"

#include "host/record_files.hpp"
#include "jobs/files/scraper.hpp"

namespace longbar {

Result<GamesRead> games_in(const std::string& path, const OnScrapeProgress& on_progress, int threads) {
    if (path == "-" || is_record_file(path)) return read_record_file(path);
    LONGBAR_TRY(scraped, scrape(path, {.threads = threads, .on_progress = on_progress}));
    if (scraped.is_still)
        return fail("{}: it is a single picture; expected a video, or a .games, .csv or .ngf file", path);
    LONGBAR_CHECK(scraped.found);
    return std::move(scraped.games);
}

}  // namespace longbar
