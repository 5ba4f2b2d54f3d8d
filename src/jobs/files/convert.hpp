#pragma once

#include "api/flags.hpp"
#include "jobs/files/read_games.hpp"

namespace longbar::jobs {

// Games from any files, written as one file of records or drawn as a video.
struct ConvertRequest {
    std::vector<std::string> paths;
    std::string out;
    std::optional<int> player;
    std::optional<int> game;

    api::Flags flags();
};

// Returns what was written.
Result<GamesRead> convert(ConvertRequest request, Context& context);

}  // namespace longbar::jobs
