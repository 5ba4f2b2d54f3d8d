#pragma once

#include <string>
#include <vector>

#include "arena/game.hpp"
#include "core/notation.hpp"
#include "draw/scene.hpp"
#include "host/shipped_players.hpp"

namespace longbar {

// A game on the console, as it looked and as it was.
struct PlayedGame {
    std::vector<Scene> scenes;
    std::vector<Turn> turns;
};

// It ends at the top-out, or just after the last piece asked for has locked.
inline PlayedGame played_game(const Player& player, int level, std::uint64_t seed, std::size_t pieces) {
    ConsoleGame game(player, {.start_level = level}, seed);
    PlayedGame played;
    for (int closing = 0; closing < 5; closing += played.turns.size() == pieces || game.result().over() ? 1 : 0) {
        played.scenes.push_back(scene_of(game.console()));
        if (game.result().over()) continue;
        if (const auto turn = game.step(); turn) played.turns.push_back(*turn);
    }
    if (game.result().over()) played.scenes.resize(played.scenes.size() + 60, played.scenes.back());
    return played;
}

inline PlayedGame played_game(int level, std::uint64_t seed, std::size_t pieces) {
    return played_game(**load_player("dt10"), level, seed, pieces);
}

// One line a turn, so that a failure can be read.
inline std::vector<std::string> placements_of(const std::vector<Turn>& turns) {
    std::vector<std::string> lines;
    for (const Turn& turn : turns) {
        std::string& line = lines.emplace_back(format_cells(turn.placement) + " on");
        for (const Column column : turn.board.columns) line += fmt::format(" {:x}", column & kVisibleRows);
    }
    return lines;
}

inline std::vector<std::string> counters_of(const std::vector<Turn>& turns) {
    std::vector<std::string> lines;
    lines.reserve(turns.size());
    for (const Turn& turn : turns) {
        lines.push_back(fmt::format("level {} lines {} score {} next {}", turn.level.value_or(-1),
                                    turn.lines.value_or(-1), turn.score.value_or(-1),
                                    turn.next ? letter_of(*turn.next) : '?'));
    }
    return lines;
}

}  // namespace longbar
