#pragma once

#include <string>

#include "records/game_record.hpp"

namespace longbar {

// "0:07", "12:30" or "1:02:30", as a video player shows it.
std::string clock_time(double seconds);

// "B-type", "PAL", "PAL B-type", or nothing for the NTSC A-type game that Longbar plays.
std::string variant_of(const GameRecord& record);

// Adds warnings for the unread parts and for games of other variants, and names the file in all of them.
GamesRead as_read_from(const std::string& path, GamesRead games);

}  // namespace longbar
