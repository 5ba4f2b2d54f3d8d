#pragma once

#include <array>

#include "review/judge/review.hpp"

namespace longbar {

// What a match needs of one of its games.
struct MatchSide {
    struct Lock {
        double seconds = 0;
        std::int64_t score = 0;
        std::optional<std::int64_t> pace;
        std::optional<double> win_chance;
        bool flagged = false;
    };

    MatchSide(const GameReview& game, std::size_t game_index);

    std::size_t index;  // among the review's games
    int player;
    std::string where;  // for people
    bool over;
    std::vector<Lock> locks;
    double clock_rate = 1;  // what their times are to be multiplied by
};

// From the first player's side.
struct MatchMoment {
    double seconds = 0;
    std::optional<double> chance;
    std::int64_t lead = 0;
    std::array<std::optional<std::int64_t>, 2> pace;
};

// Two games that were played side by side.
struct Match {
    struct TurningPoint {
        std::size_t game = 0;
        std::size_t move = 0;
        double swing = 0;  // of the mover's own chance
        int player = 1;
        double seconds = 0;
    };

    Match(const MatchSide& first, const MatchSide& second);

    std::array<std::size_t, 2> games;
    std::array<int, 2> players;
    std::string where;
    std::vector<MatchMoment> standings;  // after each lock
    std::optional<std::size_t> winner;
    std::vector<TurningPoint> turning_points;  // the flagged moves that cost most of the chance, in the order played
    std::string text;
};

}  // namespace longbar
