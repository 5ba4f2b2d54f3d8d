#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/executor.hpp"
#include "review/explain/diagnosis.hpp"
#include "review/hands/limits.hpp"
#include "review/judge/chances.hpp"
#include "review/judge/grade.hpp"
#include "review/story/ending.hpp"
#include "review/story/statistics.hpp"

namespace longbar {

inline constexpr std::size_t kMaxReviewedMoves = 200'000;  // in one file
inline constexpr std::size_t kWorstMoves = 5;
inline constexpr int kDroughtPieces = 13;  // this many pieces without an I, as tournaments count it

// Why a move is not graded.
enum class Excuse : std::uint8_t { TopOut, Aftermath };

inline constexpr std::array kExcuses{Excuse::TopOut, Excuse::Aftermath};

std::string_view name_of(Excuse excuse);

struct MoveReview {
    Turn turn;  // with the next piece and the charge that it was judged with, and a path only if the hands failed
    Placement best;
    double loss = 0;  // these three are as in Cost
    double severity = 0;
    double weight = 0;
    bool reachable = true;               // whether the limits allow the move that was played
    std::optional<Diagnosis> diagnosis;  // of a flagged move
    std::optional<Excuse> excuse;        // such a move is charged nothing
    std::optional<std::int64_t> goal;    // the score that it was judged for
    std::optional<Chances> forecast;     // for this player, before the move
    std::optional<double> win_chance;    // in a match, once the piece has locked

    Grade grade() const { return grade_of(weight); }
    std::optional<double> accuracy() const { return excuse ? std::nullopt : std::optional(accuracy_of(weight)); }

    // Why it was wrong, or why it is not graded; otherwise empty.
    std::string_view reason() const;

    bool operator==(const MoveReview&) const = default;
};

// A mean over the moves that were graded.
struct Accuracy {
    std::int64_t moves = 0;
    double sum = 0;

    void add(const MoveReview& move);
    std::optional<double> mean() const;
};

// Over the moves that were seen. A gap ends a drought, since an I may have come in it.
struct GameTally {
    std::int64_t lines = 0;
    std::int64_t points = 0;
    int tetrises = 0;
    int droughts = 0;
    int longest_drought = 0;
    int gaps = 0;
    int excused = 0;
    int agreed = 0;  // of the graded moves, with the judge
    double total_loss = 0;
    double mean_loss = 0;
    double mean_severity = 0;
    Accuracy accuracy;
    std::array<int, kGrades.size()> grades{};
    std::array<int, kErrorKinds.size()> kinds{};

    std::int64_t burns() const { return lines - 4 * std::int64_t{tetrises}; }
};

// The other game of a match, in the same file.
struct Rival {
    int player = 1;
    int game = 1;
};

// From this time on the rival's game is over, and this score beats it.
struct Chase {
    double seconds = 0;
    std::int64_t goal = 0;
};

struct GameReview {
    std::string origin;
    int player = 1;
    int game = 1;
    ReviewRules limits;
    std::vector<MoveReview> moves;
    std::vector<std::size_t> worst;  // indices of the costliest moves that lost anything, the worst first
    GameTally tally;
    std::string file;
    std::optional<std::int64_t> screen_score;      // at the end
    std::optional<std::int64_t> soft_drop_points;  // what the screen counted besides the clears, where that is known
    GameStatistics statistics;
    GameEnding ending;
    bool in_points = false;  // whether its losses are
    int fields = 1;          // the players in its file
    std::optional<Rival> rival;
};

// What the player faced at each move.
std::vector<Situation> situations_of(const GameReview& game);

// Ready for the game's first move.
GameStatistics statistics_before(const GameReview& game);

// What a reader should know about a game's review, in whole sentences.
std::vector<std::string> notes_on(const GameReview& game);

struct FailedFile {
    std::string file;
    std::string error;
};

struct Review {
    std::string file;
    std::string judge;
    bool in_points = true;
    std::vector<GameReview> games;
    std::vector<std::string> warnings;  // such as a file that is cut off
    std::vector<UnreadPart> unread;
    std::vector<FailedFile> failed;
};

// Refuses records with no move, or with too many.
Status check_reviewable(std::span<const GameRecord> records);

// Refuses a game that is played for something else than the judge plays for.
Status check_gradable(const GameRecord& record);

// One move by itself, which no other excuses.
MoveReview review_move(const Turn& turn, const Appraisal& appraisal, const Care& care = {});

// The same for a move of a game, with its forecast.
MoveReview review_turn(const Turn& turn, const Situation& situation, const ReviewRules& limits, const Player& judge,
                       const PersonForecaster& forecaster);

// A game's review, from those of its moves.
GameReview assemble_review(const GameRecord& record, const ReviewRules& limits, std::vector<MoveReview> moves,
                           const Player& judge);

// Works out `worst`, `tally` and `statistics` from the moves.
void count_up(GameReview& game);

// `on_move` is called from any thread as each move is done. After a stop the result is of no use.
GameReview review_game(const GameRecord& record, const Player& judge, const ReviewRules& limits, Executor& executor,
                       const std::function<void()>& on_move = {}, std::optional<Chase> chase = {});

}  // namespace longbar
