#include "video/games_in.hpp"

#include "host/record_files.hpp"
#include "video/scraper.hpp"

namespace longbar {

Result<GamesRead> games_in(const std::string& path, const OnScrapeProgress& on_progress, int threads) {
    if (path == "-" || is_record_file(path)) {
        GamesRead games;
        LONGBAR_TRY(records, read_records(path, &games.warnings));
        games.records = std::move(records);
        return games;
    }
    LONGBAR_TRY(scraped, scrape(path, {.threads = threads, .on_progress = on_progress}));
    if (scraped.is_still)
        return fail("{}: it is a single picture; expected a video, or a .games, .csv or .ngf file", path);
    LONGBAR_CHECK(check_found(path, scraped));
    return std::move(scraped.games);
}

}  // namespace longbar
