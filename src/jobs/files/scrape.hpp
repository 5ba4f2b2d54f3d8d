#pragma once

#include "api/flags.hpp"
#include "jobs/files/read_games.hpp"
#include "vision/still.hpp"

namespace longbar::jobs {

// The games in videos, and the positions in pictures.
struct ScrapeRequest {
    std::vector<std::string> paths;
    std::string out;
    std::string from;
    std::string to;
    std::string layout;
    std::string save_layout;
    std::string preview;

    api::Flags flags();
};

struct ScrapedStill {
    std::string origin;
    std::vector<StillField> fields;
};

struct ScrapeResult {
    GamesRead games;
    std::vector<ScrapedStill> stills;
    std::vector<std::string> failures;  // one bad file among several does not cost the work on the others
};

// A stop is an error, after the games so far have been saved under a name of their own.
Result<ScrapeResult> scrape(const ScrapeRequest& request, Context& context);

api::Json json_of(const ScrapeResult& result);

}  // namespace longbar::jobs
