#pragma once

#include <optional>
#include <string>
#include <vector>

#include "jobs/files/games_in.hpp"
#include "vision/still.hpp"

namespace longbar {

struct ScrapeOptions {
    double from_seconds = 0;
    std::optional<double> to_seconds;
    std::vector<FieldLayout> layout;  // empty to find the fields
    bool with_preview = false;
    int threads = 0;
    OnScrapeProgress on_progress;
};

struct Scraped {
    GamesRead games;
    bool is_still = false;
    Status found;                    // the error for a still without a field, or a video without a placement
    bool cut_off = false;            // a field was found, but not all its rows
    std::vector<StillField> fields;  // of a still, or of the frame of a video that shows the most
    std::optional<Picture> preview;  // of that frame; of the first one where there is no field
};

// Reads a video or a still. Finding nothing in it is no error here, so that the preview can show why.
Result<Scraped> scrape(const std::string& path, const ScrapeOptions& options);

// The fields of a picture; a video, or a picture without a field, is an error.
Result<std::vector<StillField>> fields_in_still(const std::string& path);

}  // namespace longbar
