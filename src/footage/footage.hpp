#pragma once

#include <vector>

#include "footage/camera.hpp"
#include "footage/studio.hpp"
#include "players/player.hpp"
#include "records/game_record.hpp"

namespace longbar {

// A video that is drawn from a script, and the truth about it.
class Footage {
public:
    Footage(const Script& script, const Player& player);

    int frames() const;
    double seconds_at(int frame) const { return frame / script_.fps; }
    Shot shoot(int frame);

    // What a player's console shows in a frame, or so many of its own frames later.
    const Display& display(int player, int frame, int later = 0) const;

    // Every game of every player. A turn's `frame` and `seconds` are those of this video.
    const std::vector<GameRecord>& truth() const { return truth_; }

    bool shows_score() const {
        return script_.score_style != ScoreStyle::Hidden &&
               (script_.score_style != ScoreStyle::Capped || script_.score < kMaxoutScore);
    }

    // The truth without the pieces that fell or landed out of sight.
    std::vector<GameRecord> visible_truth() const;

private:
    struct Hidden {
        int player;
        double from;
        double to;
    };

    void play_game(int player, int game, const Player& bot, Random& random);
    void interrupt(int player, int game);
    Picture picture_at(int frame, Studio& studio, int first_player);
    Camera camera_at(double seconds, Rect picture) const;

    Script script_;
    Studio studio_;
    Studio close_up_;
    int width_;
    std::vector<std::vector<Display>> displays_;  // for each player, one for each frame of the console
    std::vector<GameRecord> truth_;
    std::vector<Hidden> hidden_;
    Picture last_picture_;
    Shot last_shot_;
    double close_up_from_ = 0;
    double close_up_to_ = 0;
};

}  // namespace longbar
