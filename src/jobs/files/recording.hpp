#pragma once

#include "records/game_record.hpp"
#include "runs/context.hpp"

namespace longbar::jobs {

// Writes the games that a program played, which were `played` placements in all. Where the file cannot hold them, it
// gets the first ones, and the context a warning.
Status write_recording(const std::string& path, std::vector<GameRecord> records, std::int64_t played, Context& context);

}  // namespace longbar::jobs
