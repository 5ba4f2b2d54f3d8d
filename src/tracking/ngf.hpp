#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/result.hpp"
#include "records/game_record.hpp"

namespace longbar {

// About 19 hours of play.
inline constexpr std::size_t kMaxNgfBytes = std::size_t{128} << 20;

struct ParsedGames {
    std::vector<GameRecord> records;
    std::string warning;  // where the file is cut off or damaged part way; otherwise empty
};

// The first frames have a known version and follow one another in time.
bool looks_like_ngf(std::string_view bytes);

// A NestrisChamps recording of version 1, 2 or 3, already inflated. Frames count 60 a second from its start.
Result<ParsedGames> parse_ngf(std::string_view bytes, std::string_view origin);

}  // namespace longbar
