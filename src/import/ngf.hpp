#pragma once

#include <string_view>

#include "core/result.hpp"
#include "records/game_record.hpp"

namespace longbar {

// About 19 hours of play.
inline constexpr std::size_t kMaxNgfBytes = std::size_t{128} << 20;

// The first frames have a known version and follow one another in time.
bool looks_like_ngf(std::string_view bytes);

// A NestrisChamps recording of version 1 to 4, already inflated. Frames count 60 a second from its start.
// The warnings do not name the file yet, nor tell of the unread parts: see as_read_from.
Result<GamesRead> parse_ngf(std::string_view bytes, std::string_view origin);

}  // namespace longbar
