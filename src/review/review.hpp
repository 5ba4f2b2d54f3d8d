#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/executor.hpp"
#include "players/player.hpp"
#include "review/limits.hpp"

namespace longbar {

inline constexpr std::size_t kMaxReviewedMoves = 200'000;
inline constexpr std::size_t kWorstMoves = 5;
inline constexpr int kDroughtPieces = 13;  // this many pieces without an I, as tournaments count it

enum class Grade : std::uint8_t { Best, Good, Inaccuracy, Mistake, Blunder };

inline constexpr std::array kGrades{Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder};

std::string_view name_of(Grade grade);

// `severity` is a loss in tetrises at the move's level, so that a grade means the same at every level.
Grade grade_of(double severity);

struct MoveReview {
    Turn turn;
    Placement best;
    double loss = 0;  // in the judge's unit; never negative
    // For a judge that does not rate in points, the gap between its best and its middle move stands for a tetris.
    double severity = 0;
    bool reachable = true;  // whether the limits allow the move that was played

    Grade grade() const { return grade_of(severity); }
};

// Over the moves that were seen. A gap ends a drought, since an I may have come in it.
struct GameTally {
    std::int64_t lines = 0;
    std::int64_t points = 0;
    int tetrises = 0;
    int droughts = 0;
    int longest_drought = 0;
    int gaps = 0;
    double total_loss = 0;
    double mean_loss = 0;
    double mean_severity = 0;
    std::array<int, kGrades.size()> grades{};

    std::int64_t burns() const { return lines - 4 * tetrises; }
};

struct GameReview {
    std::string origin;
    int player = 1;
    int game = 1;
    ReviewRules limits;
    std::vector<MoveReview> moves;
    std::vector<std::size_t> worst;  // indices of the costliest moves that lost anything, the worst first
    GameTally tally;
};

struct Review {
    std::string file;
    std::string judge;
    bool in_points = true;
    std::vector<GameReview> games;
    std::vector<std::string> warnings;  // such as a file that is cut off
};

// Refuses records with no move, or with too many.
Status check_reviewable(std::span<const GameRecord> records);

// `on_move` is called from any thread as each move is done. After a stop the result is of no use.
GameReview review_game(const GameRecord& record, const Player& judge, const ReviewRules& limits, Executor& executor,
                       const std::function<void()>& on_move = {});

}  // namespace longbar
