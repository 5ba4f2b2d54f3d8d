#include "people/simulated_person.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "nes/pilot.hpp"
#include "nes/slips.hpp"
#include "people/judgement.hpp"

namespace longbar {

SimulatedPerson::SimulatedPerson(const Person& person, const Player& mind, const Rules& rules, std::uint64_t seed)
    : person_(person), mind_(&mind), rules_(rules), random_(Random::stream(seed, 1)) {
    rules_.limits = person.hands;
    rules_.limits.tap_hz = person_.hands.tap_hz = std::min(person.hands.tap_hz, rules.timing().max_tap_hz());
    felt_ = rules_.limits;
    if (!felt_.das) felt_.tap_hz = Fingers::dependable_rate(person_, rules.timing());
    felt_.misdrops = std::min(felt_.misdrops + person.judgement / 2 + person.unevenness / 20, kWariest);
}

Buttons SimulatedPerson::operator()(const Console& console) {
    if (console.state != PlayState::Spawn && console.state != PlayState::Control) {
        fingers_.reset();
        return 0;
    }
    if (!fingers_) begin_turn(console);
    if (!meant_) return 0;
    const bool sees_next = console.state == PlayState::Control && fingers_->age() == person_.hands.reaction_frames;
    if (sees_next && rules_.preview && !flustered_) think_again(console);
    return fingers_->press(console);
}

void SimulatedPerson::begin_turn(const Console& console) {
    constexpr double kLateForEachUnevenness = 0.05;
    Situation situation = console.situation(rules_);
    if (console.state == PlayState::Spawn) situation.piece = console.next;
    situation.next.reset();
    const int late_frames = random_.chance(kLateForEachUnevenness * person_.unevenness) ? random_.between(4, 10) : 0;
    fingers_.emplace(person_, console, late_frames, Random(random_.next()));
    taste_ = random_.next();

    const MoveList moves = legal_moves(situation);
    const std::optional<Move> aim = choose(situation, moves, console);
    meant_ = aim ? std::optional(aim->placement) : std::nullopt;
    if (!aim) return;
    const Placement target = Slips(situation, moves).outcome_of(*aim, Random(random_.next())).placement;
    fingers_->aim(situation, target);
    flustered_ = late_frames > 0 || target != aim->placement;
}

void SimulatedPerson::think_again(const Console& console) {
    const Situation situation = console.situation(rules_);
    const Pilot pilot(situation);
    Falling from = pilot.falling(console);
    from.age = fingers_->age();
    MoveList moves = pilot.reach().moves(from);
    if (std::ranges::count(moves, *meant_, &Move::placement) == 0) moves.push_back({*meant_, situation.das_charge});
    if (const std::optional<Move> aim = choose(situation, moves, console)) {
        meant_ = aim->placement;
        fingers_->aim(situation, aim->placement);
    }
}

// Dividing each appeal by an exponential number of its own makes each move come first in proportion to it.
std::optional<Move> SimulatedPerson::choose(const Situation& situation, std::span<const Move> moves,
                                            const Console& console) const {
    constexpr double kKeenest = 1e-5;
    if (moves.empty()) return std::nullopt;
    std::vector<Move> left(moves.begin(), moves.end());
    std::vector<Rating> ratings(moves.size());
    Situation felt = situation;
    felt.rules.limits = felt_;
    mind_->rate(felt, moves, ratings);
    const double unit = std::max(yardstick(*mind_, ratings, situation.level), kKeenest);
    const auto can_make = [&](Placement placement) {
        if (situation.next && placement == meant_) return true;
        Fingers trial = *fingers_;
        trial.aim(situation, placement);
        return trial.can_count_on(console);
    };
    const auto drop = [&](std::ptrdiff_t index) {
        left.erase(left.begin() + index);
        ratings.erase(ratings.begin() + index);
    };
    // Moves are weighed against the best that these hands can make.
    while (!left.empty()) {
        const std::ptrdiff_t best = std::ranges::max_element(ratings) - ratings.begin();
        if (can_make(left[best].placement)) break;
        drop(best);
    }
    if (left.empty()) return std::nullopt;
    const double best = mind_->shown(std::ranges::max(ratings));
    std::vector<std::pair<double, std::size_t>> by_liking;
    for (std::size_t index = 0; index < left.size(); ++index) {
        const Placement at = left[index].placement;
        const double luck =
            Random::stream(taste_, (index_of(at.orientation) * kCells + at.y) * kCells + at.x).uniform();
        const double weight = (best - mind_->shown(ratings[index])) / unit;
        const double odds = appeal(weight, looks_of(situation.board, at), std::max(person_.judgement, kKeenest));
        by_liking.emplace_back(-std::log(1 - luck) / odds, index);
    }
    std::ranges::sort(by_liking);
    return left[std::ranges::find_if(by_liking, [&](const auto& each) {
                    return can_make(left[each.second].placement);
                })->second];
}

}  // namespace longbar
