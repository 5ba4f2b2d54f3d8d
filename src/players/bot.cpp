#include "players/bot.hpp"

#include "nes/slips.hpp"
#include "players/opening.hpp"

namespace longbar {

Buttons Bot::press(const Console& console) {
    if (console.paused) return 0;
    if (console.state == PlayState::Spawn) return prehold(console);
    if (console.state != PlayState::Control) {
        pilot_.reset();
        goal_.reset();
        return 0;
    }

    const Situation now = console.situation(rules_);
    if (!pilot_ || now.board != turn_.board || now.piece != turn_.piece || now.level != turn_.level) begin_turn(now);
    turn_.next = now.next;

    const auto* opening = goal_ ? std::get_if<Falling>(&*goal_) : nullptr;
    if (opening != nullptr && pilot_->falling(console).age >= opening->age) goal_.reset();
    if (goal_) {
        if (const auto buttons = pilot_->steer(console, *goal_)) return *buttons;
        ++replans_;
    }
    choose_goal(console);
    if (const auto buttons = goal_ ? pilot_->steer(console, *goal_) : std::nullopt) return *buttons;
    goal_.reset();
    pilot_->idle();
    return 0;
}

std::optional<Placement> Bot::target() const {
    const auto* move = goal_ ? std::get_if<Move>(&*goal_) : nullptr;
    return move != nullptr ? std::optional(move->placement) : std::nullopt;
}

// During the entry delay the preview shows the piece that is about to fall.
Buttons Bot::prehold(const Console& console) {
    Situation coming = console.situation(rules_);
    coming.piece = console.next;
    const Falling spawn = spawned(coming);
    if (!spawn.may_prehold) return 0;
    if (!pilot_) {
        begin_turn(coming);
        if (const auto opening = plan_opening(*player_, turn_, pilot_->reach(), spawn)) aim_at(opening->goal, spawn);
    }
    return goal_ ? pilot_->prehold(spawn, *goal_) : 0;
}

void Bot::begin_turn(const Situation& situation) {
    turn_ = situation;
    ++turns_;
    pilot_.emplace(situation);
    goal_.reset();
}

void Bot::choose_goal(const Console& console) {
    goal_.reset();
    const Falling from = pilot_->falling(console);
    if (opens_blind(rules_, from)) {
        if (const auto opening = plan_opening(*player_, turn_, pilot_->reach(), from)) aim_at(opening->goal, from);
    } else if (const MoveList moves = pilot_->reach().moves(from); !moves.empty()) {
        aim_at(moves[player_->choose(turn_, moves)], from);
    }
}

void Bot::aim_at(const Goal& goal, const Falling& from) {
    goal_ = goal;
    const auto* move = std::get_if<Move>(&goal);
    if (move == nullptr || rules_.limits.misdrops == 0) return;
    const MoveList moves = pilot_->reach().moves(from);
    goal_ = Slips(turn_, moves).outcome_of(*move, luck_of(seed_, turns_));
}

}  // namespace longbar
