#pragma once

#include <map>
#include <string>

#include "core/board.hpp"

namespace longbar {

// Every feature of a move, counted cell by cell from its description: the plain twin of the bit tricks.
std::map<std::string, double> plain_features(const Board& before, Placement placement, int height);

}  // namespace longbar
