#pragma once

#include <optional>
#include <vector>

#include "players/player.hpp"
#include "review/hands/skill.hpp"

namespace longbar {

// The places that a piece may have been meant for, given where it went and how it got there. By Bayes's rule:
//   chance of an aim ~ its appeal x the chance that a piece on its way there ends as this one did.
class Aims {
public:
    // `glance` rates every move, so it should be quick.
    Aims(const Turn& turn, const Situation& situation, const Skill& skill, const Player& glance);

    // The chance of this placement is (1 - misdrops) x chosen + misdrops x slipped + stopped.
    struct Odds {
        double chosen = 0;
        double slipped = 0;
        double stopped = 0;  // by the stack, with the piece still on its way
    };
    Odds odds(double judgement) const;

    struct Miss {
        double chance = 0;  // that the piece was meant for a much better place
        Placement meant;    // the likeliest such place
        bool stopped = false;
    };
    std::optional<Miss> miss(double judgement, double misdrops) const;

private:
    struct Aim {
        Placement placement;
        double weight = 0;
        double looks = 1;
        bool in_reach = true;  // with this player's usual timing
        double slips = 0;      // the chances of ending as played, as in Odds
        double stops = 0;
    };

    std::vector<Aim> aims_;  // the first is the played one
    bool adjusted_ = false;
};

}  // namespace longbar
