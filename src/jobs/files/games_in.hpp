#pragma once

#include <functional>
#include <string>

#include "core/result.hpp"
#include "records/game_record.hpp"

namespace longbar {

struct ScrapeProgress {
    double fraction_done = 0;  // stays 0 where the length is unknown, as on a pipe
    double video_seconds = 0;
    std::int64_t placements = 0;
};

// Called about twice for each second of video. Returning false stops the work, and the games so far are returned.
using OnScrapeProgress = std::function<bool(const ScrapeProgress&)>;

// The games of any file that holds some: .games, .csv, .ngf (each gzipped or not), or else a video.
// "-" is standard input, for all but video. `threads` decode a video; 0 is all cores.
Result<GamesRead> games_in(const std::string& path, const OnScrapeProgress& on_progress = {}, int threads = 0);

}  // namespace longbar
