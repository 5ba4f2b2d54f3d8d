#pragma once

#include <memory>
#include <string>
#include <vector>

#include "arena/live_game.hpp"
#include "window/pace.hpp"
#include "window/window_painter.hpp"

namespace longbar {

// Over all games, the one in progress included.
struct Totals {
    std::int64_t games = 0;
    std::int64_t lines = 0;
    std::int64_t best_score = 0;
};

// All that the window does but for the window itself: game after game, for a bot or a person.
class WindowGame {
public:
    struct Setup {
        std::string title;
        Rules rules;
        std::uint64_t seed = 1;  // of the first game; each later one takes the next
        bool person = false;     // under NES rules alone
        double speed = 1;        // 0 is flat out
        int games = 0;           // after which it closes; 0 is never
        int scale = 3;
        GameStart start;
    };

    WindowGame(const Player& player, Setup setup);

    // Takes the user's input and plays up to the next picture.
    void advance(const Input& input);
    const Picture& picture() { return painter_.paint(scene(), notes(), banner()); }
    void wait() { pace_.wait(game_->situation().rules.timing()); }

    bool closed() const { return closed_; }
    const GameResult& result() const { return game_->result(); }
    Totals totals() const;
    Scene scene() const { return game_->scene(); }

private:
    void take(Action action);
    void start_game();
    void leave_game();
    void swap_player();
    bool step(Buttons buttons);
    bool is_last_game() const { return totals().games == setup_.games; }
    std::string banner() const;
    std::vector<std::string> notes() const;

    const Player* player_;
    Setup setup_;
    Pace pace_;
    WindowPainter painter_;
    std::unique_ptr<LiveGame> game_;
    Totals earlier_;
    bool closed_ = false;
    int pictures_since_end_ = 0;
};

}  // namespace longbar
