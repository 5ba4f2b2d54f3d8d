#pragma once

#include <memory>

#include "core/result.hpp"
#include "players/player.hpp"
#include "screen/picture.hpp"

namespace longbar {

// Shrinks `field` of a picture to a pixel a cell: colour is a block and black is none.
Board downsampled(const Picture& picture, Rect field);

// Makes a CNN with the article's input play by sight. For each move the screen is drawn just before and just after
// the piece appears: the first picture gives the stack, and what lights up in the second gives the piece.
Result<std::unique_ptr<Player>> seeing_only_the_screen(std::unique_ptr<Player> cnn);

}  // namespace longbar
