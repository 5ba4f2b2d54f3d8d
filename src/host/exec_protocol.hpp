#pragma once

#include <span>
#include <string>

#include "core/result.hpp"
#include "players/player.hpp"

// The lines that pass to an `exec:` player and back. docs/python.md has the protocol.
namespace longbar {

std::string format_exec_question(const Situation& situation, std::span<const Move> moves);

// A number for each of `ratings`.
Status parse_exec_answer(std::string line, std::span<double> ratings);

}  // namespace longbar
