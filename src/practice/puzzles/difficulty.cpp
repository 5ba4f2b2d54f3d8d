#include "practice/puzzles/difficulty.hpp"

#include <algorithm>
#include <cmath>

#include "core/piece_source.hpp"
#include "nes/reach.hpp"
#include "people/judgement.hpp"
#include "practice/puzzles/glicko.hpp"

namespace longbar {

namespace {

struct Panellist {
    double judgement;
    double rating;
};

// Half the judgement gives about three times the odds of the best move, which is 200 points.
constexpr std::array<Panellist, 6> kPanel{
    {{0.16, 1400}, {0.08, 1600}, {0.04, 1800}, {0.02, 2000}, {0.01, 2200}, {0.005, 2400}}};

// People pick a place before they have seen the next piece, and do not always get to think again.
constexpr double kFirstThoughtStands = 0.25;

// The rating against which the panel would be expected to solve this many.
int rating_solved_by(double solved) {
    constexpr int kEasiest = 600;
    constexpr int kHardest = 3000;
    int low = kEasiest;
    for (int high = kHardest; low < high;) {
        const int middle = (low + high) / 2;
        double expected = 0;
        for (const Panellist& each : kPanel) expected += expected_score(each.rating, {static_cast<double>(middle), 0});
        if (expected > solved) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

}  // namespace

Panel::Panel(const Situation& situation, const Player& mind) {
    const MoveList moves = legal_moves(situation);
    if (moves.empty()) return;
    std::vector<PerPiece<Rating>> by_next(moves.size());
    mind.rate_by_next(situation, moves, by_next);
    std::vector<Rating> seen;
    std::vector<Rating> blind;
    for (const PerPiece<Rating>& each : by_next) {
        seen.push_back(each[index_of(*situation.next)]);
        blind.push_back(expected_after(situation.piece, each));
    }
    prospects_ = mind.shown(std::ranges::max(seen));
    const double blind_prospects = mind.shown(std::ranges::max(blind));
    const double unit = yardstick(mind, seen, situation.level);
    for (std::size_t index = 0; index < moves.size(); ++index) {
        options_.push_back({moves[index], (prospects_ - mind.shown(seen[index])) / unit,
                            (blind_prospects - mind.shown(blind[index])) / unit,
                            looks_of(situation.board, moves[index].placement)});
    }
    std::ranges::stable_sort(options_, {}, &Option::weight);
}

std::vector<double> Panel::picks(double judgement) const {
    std::vector<double> shares(options_.size());
    for (const auto& [weight, often] :
         {std::pair(&Option::weight, 1 - kFirstThoughtStands), {&Option::blind_weight, kFirstThoughtStands}}) {
        double total = 0;
        for (const Option& option : options_) total += appeal(option.*weight, option.looks, judgement);
        for (std::size_t index = 0; index < options_.size(); ++index) {
            shares[index] += often * appeal(options_[index].*weight, options_[index].looks, judgement) / total;
        }
    }
    return shares;
}

Panel::Verdict Panel::verdict() const {
    std::vector<double> picked(options_.size());
    for (const Panellist& each : kPanel)
        std::ranges::transform(picked, picks(each.judgement), picked.begin(), std::plus{});
    const auto tempting = std::max_element(picked.begin() + 1, picked.end());
    return {static_cast<std::size_t>(tempting - picked.begin()), *tempting / kPanel.size(),
            rating_solved_by(picked.front())};
}

}  // namespace longbar
