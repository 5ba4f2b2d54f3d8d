#pragma once

#include <span>

#include "arena/arena.hpp"

namespace longbar::api {

// Some games of a series, and who is told of them. The functions may be called from any thread.
struct SomeGames {
    const Series& series;
    std::size_t first;
    std::span<GameResult> results;
    std::function<GameRecord*(std::size_t game)> record_of;  // asked as a game begins; null for no record
    std::function<void(std::size_t game, int games, std::int64_t pieces)> progress;  // as a SeriesProgress
};

// The side of a Player that is much quicker with many positions at once, such as a network in Python. It plays its
// games together, and they are those of play_game.
class BatchPlayer {
public:
    virtual ~BatchPlayer() = default;

    // The games that it likes to have under way.
    virtual std::size_t batch() const = 0;

    virtual void play(const SomeGames& games) const = 0;
};

inline const BatchPlayer* as_batch_player(const Player& player) { return dynamic_cast<const BatchPlayer*>(&player); }

}  // namespace longbar::api
