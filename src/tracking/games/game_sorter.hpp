#pragma once

#include <cstdint>
#include <vector>

#include "tracking/games/stretch.hpp"
#include "tracking/games/unread.hpp"

namespace longbar {

// A game that is over, and when it was read.
struct SortedGame {
    GameRecord record;
    std::vector<ReadSpan> spans;
    bool mirrored = false;
};

// Sorts one player's stretches into games, and leaves out those that show play again or cannot be true.
class GameSorter {
public:
    void add(Stretch stretch);
    void end_game();

    // Drops the turns of the open game from this time on.
    void forget_since(double seconds);

    // What has come of the stretches so far, for the caller to take.
    std::vector<SortedGame> games;
    std::vector<TimeSpan> replays;

private:
    void sort(Stretch stretch);
    bool drop_replayed(Stretch& stretch);
    void give_to_a_game(Stretch stretch);
    bool join(std::vector<Stretch>& game, Stretch& stretch);
    void close_open_game();

    std::vector<Stretch> open_;
    std::vector<Stretch> interlude_;                   // another game, or a replay if the open one soon goes on
    std::vector<std::vector<std::uint64_t>> earlier_;  // the turns of the last games, each as a number
    int count_ = 0;
    int stretches_ = 0;
    bool a_type_ = false;  // the last game that was seen from its start is
    bool mirrored_ = false;
};

}  // namespace longbar
