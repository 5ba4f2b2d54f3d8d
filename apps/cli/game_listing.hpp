#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "host/progress.hpp"
#include "video/games_in.hpp"

namespace longbar::cli {

// Shows how far a video has been read, and stops on Ctrl-C where that is caught.
OnScrapeProgress show_scraping(Progress& progress, const std::string& path);

// A counter, or a question mark where it was not seen.
std::string shown(std::optional<std::int64_t> counter);

// Each game's placements, gaps, lines and score.
Json listing_json(std::span<const GameRecord> records, const std::vector<std::string>& warnings);
std::string table_of(std::span<const GameRecord> records);

}  // namespace longbar::cli
