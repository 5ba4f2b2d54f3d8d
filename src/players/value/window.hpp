#pragma once

#include <array>
#include <optional>
#include <vector>

#include "players/value/correction.hpp"
#include "players/value/model.hpp"
#include "players/value/outlook.hpp"

namespace longbar {

// Some lines of a game that is still to be played, as the forecaster is told of them. It answers with shares:
//   - for each band of points, the chance of topping out within it, having got that far;
//   - the chance of topping out soon;
//   - for a game that lasts, the mean share of `ideal` that is burnt, and four times that share's variance.
struct Window {
    static constexpr int kLines = 30;

    // The bands' edges, as shares of `ideal`. The first band is no points at all.
    static constexpr std::array kEdges{0.0, 1e-6, 0.008, 0.02, 0.045, 0.09, 0.16, 0.26, 0.38, 0.5, 0.63, 0.78, 0.95};
    static constexpr int kBands = kEdges.size() - 1;
    static constexpr int kSoon = kBands;
    static constexpr int kBurnt = kSoon + 1;
    static constexpr int kVariance = kBurnt + 1;
    static constexpr int kAnswers = kVariance + 1;

    // An output of 0 means odds of 1 to 2 to this power.
    static constexpr int usual_log_odds(int answer) { return answer < kSoon ? 6 : answer == kBurnt ? 2 : 5; }

    int first = 0;  // in lines from the root
    int lines = 0;
    bool at_cap = false;  // its last clear then counts in full, and otherwise only for the rows within it
    double ideal = 0;     // the points of tetrises alone
    ActiveInputs inputs;
    Correction correction;

    // A head has only so many outputs, so the later answers are the next one's.
    std::array<double, kAnswers> answers(const ValueNet& forecaster) const;
};

// With all weights 0.
ValueNet empty_forecaster();

// The windows of a game from one situation on.
class Windows {
public:
    // `searches` is whether the player looks further than the network alone.
    Windows(const ValueModel& model, const Situation& root, bool searches, Correction correction = {});

    int lines() const { return stretches_.back().end; }

    // The highest score has a last tetris from one line short of the cap. It takes a burn of so many rows to get there.
    int forced_burn() const { return (lines() - 1) % 4; }

    // The window that begins so many lines on, for a player with that bonus in place of its own. Only the first is told
    // of the board; the others stand for whatever board the game will have by then.
    Window at(int first, std::optional<Loss> bonus);

    bool has_moves() const { return !moves_.empty(); }
    Loss own_bonus() const { return legs_.front().bonus; }

private:
    // What the value network expects to lose when a top-out costs little, and when it costs much.
    struct Losses {
        Loss bold = 0;
        Loss wary = 0;
    };

    Losses losses_at(const SpeedClass& speed, std::span<const Move> moves) const;
    const Losses& empty_losses(std::size_t stretch);
    void add_board(std::size_t last_stretch, ActiveInputs& inputs);
    std::size_t stretch_at(int line) const;
    const Leg& leg_at(int line) const;

    const ValueNet& net_;
    Situation root_;
    bool searches_;
    Correction correction_;
    MoveList moves_;
    std::vector<Leg> legs_;
    std::vector<SpeedStretch> stretches_;
    std::vector<std::optional<Losses>> empty_losses_;
    std::optional<ActiveInputs> board_inputs_;
};

}  // namespace longbar
