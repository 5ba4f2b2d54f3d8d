#pragma once

#include "runs/context.hpp"
#include "video/games_in.hpp"

namespace longbar::jobs {

// Shows how far a video has been read, and stops when the context does.
OnScrapeProgress show_scraping(Context& context, const std::string& path);

// The games of a video or a file of records. Its warnings are passed on to the context, and a stop is an error.
Result<GamesRead> read_games(const std::string& path, Context& context);

}  // namespace longbar::jobs
