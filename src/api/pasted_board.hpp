#pragma once

#include <string_view>

#include "api/flags.hpp"
#include "core/board.hpp"

namespace longbar::api {

inline constexpr std::size_t kMaxPastedBytes = 20'000;

// A board as people paste it: 200 digits, its lowest rows drawn in text or emoji, a JSON array, a fumen or a link.
Result<Board> parse_pasted_board(std::string_view text);

// The values in a link to a position, Longbar's or StackRabbit's, by the names of the flags; none for any other text.
Fields fields_in_link(std::string_view text);

}  // namespace longbar::api
