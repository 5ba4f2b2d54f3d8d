#pragma once

#include <vector>

#include "players/player.hpp"

// How a position looks to a panel of simulated people, from a beginner to a champion.
namespace longbar {

class Panel {
public:
    // `mind` is the champion without search. The situation has a next piece.
    Panel(const Situation& situation, const Player& mind);

    struct Option {
        Move move;
        double weight;        // what it loses at a glance, as in Cost
        double blind_weight;  // the same before the next piece is seen
        double looks;
    };

    // The best first; none if the game is lost.
    const std::vector<Option>& options() const { return options_; }

    // The points that the best move is expected to lead to.
    double prospects() const { return prospects_; }

    struct Verdict {
        std::size_t tempting;  // the wrong option that is picked most
        double temptation;     // how often
        int rating;            // of the person who finds the best option half the time
    };

    // There are two options or more.
    Verdict verdict() const;

private:
    std::vector<double> picks(double judgement) const;

    std::vector<Option> options_;
    double prospects_ = 0;
};

}  // namespace longbar
