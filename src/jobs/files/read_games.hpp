#pragma once

#include "api/json_fwd.hpp"
#include "jobs/files/games_in.hpp"
#include "runs/context.hpp"

namespace longbar::jobs {

// Shows how far a video has been read, and stops when the context does.
OnScrapeProgress show_scraping(Context& context, const std::string& path);

// The games of a video or a file of records. Its warnings are passed on to the context, and a stop is an error.
Result<GamesRead> read_games(const std::string& path, Context& context);

// Joins the games of one more file to those of others, up to what one file may hold.
Status add_games(GamesRead& all, const std::string& path, GamesRead more);

// Each game's placements, gaps, lines and score; the warnings; and the unread parts.
api::Json json_of(const GamesRead& games);

}  // namespace longbar::jobs
