#pragma once

#include <functional>

#include "draw/scene.hpp"
#include "records/game_record.hpp"

namespace longbar {

inline constexpr int kClosingFrames = 45;

// Acts out recorded turns, 60 scenes to the second. A record holds no buttons, so each piece takes a shortest way.
class Replay {
public:
    explicit Replay(std::function<void(const Scene&)> show) : show_(std::move(show)) {}

    void play(const Turn& turn, RuleSet set);

    // Holds the last scene for a moment; the next turn then starts a new game.
    void finish(std::optional<std::int64_t> final_score = {});

private:
    void hold(const Scene& scene, int frames) const;
    void take_board(const Board& board);
    void wipe(Scene wiping, Column rows) const;

    std::function<void(const Scene&)> show_;
    Scene scene_;
};

}  // namespace longbar
