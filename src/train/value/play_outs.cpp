#include "train/value/play_outs.hpp"

#include <algorithm>

#include "arena/game.hpp"
#include "nes/reach.hpp"
#include "players/value/window.hpp"
#include "train/value/curriculum.hpp"

namespace longbar {

namespace {

constexpr int kLastStart = 60;  // of a window, in lines from the game's start

// By then the board no longer shows how the game began, so a window without one stands for those of whole games.
constexpr int kSettledLines = 20;
constexpr int kWindowsWithoutBoard = 3;
constexpr double kBoardChance = 0.04;  // for each piece

// People's boards are worse than the champion's, so some games begin with careless pieces.
constexpr double kMessChance = 0.4;
constexpr int kMostCarelessPieces = 12;

class PlayOut {
public:
    PlayOut(const Champion& player, const TrainingGame& exercise, Random& random)
        : game_(exercise.rules, Random(random.next()), {.lines = exercise.first_line}) {
        const int careless = random.chance(kMessChance) ? random.below(kMostCarelessPieces) : 0;
        for (int piece = 0; piece < careless && !game_.result().over(); ++piece) {
            const MoveList moves = legal_moves(game_.situation());
            if (moves.empty()) break;
            if (random.chance(0.5)) {
                game_.play(moves[random.below(static_cast<int>(moves.size()))]);
            } else {
                game_.step(player);
            }
        }
        first_line_ = game_.result().lines;
        scores_.push_back(static_cast<double>(game_.result().score));
    }

    const Situation& situation() const { return game_.situation(); }
    int lines() const { return static_cast<int>(game_.result().lines - first_line_); }
    bool goes_on() const { return !game_.result().over() && lines() < kLastStart + Window::kLines; }

    void step(const Player& player) {
        game_.step(player);
        const int rows = lines() + 1 - static_cast<int>(scores_.size());
        const double each = (static_cast<double>(game_.result().score) - scores_.back()) / std::max(rows, 1);
        for (int row = 0; row < rows; ++row) scores_.push_back(scores_.back() + each);
    }

    void add_samples(const Window& window, int first, const ValueNet& forecaster, std::vector<ValueSample>& samples) {
        const auto add = [&](int answer, double share) {
            samples.push_back({window.inputs, static_cast<std::uint16_t>(answer / ValueNet::kOutputs),
                               static_cast<std::uint16_t>(answer % ValueNet::kOutputs),
                               static_cast<float>(Window::usual_log_odds(answer)),
                               static_cast<float>(std::clamp(share, 0.0, 1.0))});
        };
        const int end = first + window.lines;
        const bool lost = lines() < end;
        const double gained = ((lost || window.at_cap ? scores_.back() : scores_[end]) - scores_[first]) / window.ideal;
        for (int band = 0; band < Window::kBands; ++band) {
            const bool lost_here = lost && (gained < Window::kEdges[band + 1] || band + 1 == Window::kBands);
            add(band, lost_here ? 1 : 0);
            if (lost_here) break;
        }
        if (window.first == 0) add(Window::kSoon, lost && lines() < first + ScoreForecast::kSoonLines ? 1 : 0);
        if (lost) return;
        const double surprise = 1 - gained - window.answers(forecaster)[Window::kBurnt];
        add(Window::kBurnt, 1 - gained);
        add(Window::kVariance, 4 * surprise * surprise);
    }

private:
    PlacementGame game_;
    std::int64_t first_line_ = 0;
    std::vector<double> scores_;  // at each line, with a clear's points spread over its rows
};

}  // namespace

std::vector<ValueSample> play_out_windows(const Champion& champion, const ValueNet& forecaster, bool searches,
                                          Random random) {
    const TrainingGame exercise = random_exercise(Random(random.next()), Lesson::Chances);
    const std::optional<Loss> bonus = exercise.daring.bonus;
    const Champion player = champion.varied(searches ? std::nullopt : std::optional(0), bonus);
    PlayOut game(player, exercise, random);
    if (!game.goes_on()) return {};

    Windows from_start(champion.model(), game.situation(), searches);
    std::vector<std::pair<Window, int>> windows;
    for (; game.goes_on(); game.step(player)) {
        if (game.lines() > kLastStart || !(windows.empty() || random.chance(kBoardChance))) continue;
        Situation seen = game.situation();
        if (random.chance(0.15)) seen.next.reset();
        windows.emplace_back(Windows(champion.model(), seen, searches).at(0, bonus), game.lines());
    }
    for (int count = 0; count < kWindowsWithoutBoard; ++count) {
        const int first = random.between(kSettledLines, kLastStart);
        if (first <= game.lines() && first < from_start.lines())
            windows.emplace_back(from_start.at(first, bonus), first);
    }
    std::vector<ValueSample> samples;
    for (const auto& [window, first] : windows) game.add_samples(window, first, forecaster, samples);
    return samples;
}

}  // namespace longbar
