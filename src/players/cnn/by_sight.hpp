#pragma once

#include <memory>

#include "core/result.hpp"
#include "net/cnn_encoding.hpp"
#include "players/player.hpp"

namespace longbar {

// The stack and the piece, as read from pixels. The screen is drawn just before and just after the piece appears: the
// first picture gives the stack, and what lights up in the second gives the piece. For the full input, the preview and
// the level are read too.
Situation seen_on_screen(const Situation& situation, CnnInput input = CnnInput::Article);

// Makes a CNN play by sight.
Result<std::unique_ptr<Player>> seeing_only_the_screen(std::unique_ptr<Player> cnn);

}  // namespace longbar
