#include "review/hands/skill.hpp"

#include <algorithm>

#include "nes/reach.hpp"

namespace longbar {

namespace {

// The moves that are left to a player who lets the first frames pass.
MoveList moves_after(const Situation& situation, int delay_frames) {
    const Reach reach(situation);
    const Falling spawn = spawned(situation);
    for (const Falling& state : reach.at_age(spawn, delay_frames).states) {
        if (inputs_between(state.at, spawn.at) == 0) return reach.moves(state);
    }
    return {};
}

}  // namespace

MoveList reliable_moves(const Situation& situation, const Skill& skill) {
    const MoveList legal = legal_moves(situation);
    if (situation.rules.set != RuleSet::Nes || skill == Skill{}) return legal;
    const bool starts_late = skill.delay_frames > 0 && !situation.rules.limits.das;
    const MoveList in_time = starts_late ? moves_after(situation, skill.delay_frames) : legal;
    MoveList reliable;
    for (const Move move : legal) {
        const Approach approach = approach_of(situation, move.placement);
        const bool easy = approach.way == Approach::Way::Drop || approach.frames >= skill.tuck_frames;
        if (easy && holds(in_time, move.placement)) reliable.push_back(move);
    }
    return reliable.empty() ? legal : reliable;
}

int tuck_frames_shown(std::span<const Turn> turns, const Rules& rules) {
    constexpr std::size_t kTurnsPerFluke = 500;
    std::vector<int> windows;
    for (const Turn& turn : turns) {
        const Approach approach = approach_of(situation_of(turn, rules), turn.placement);
        if (approach.way != Approach::Way::Drop) windows.push_back(approach.frames);
    }
    std::ranges::sort(windows);
    const std::size_t flukes = 1 + turns.size() / kTurnsPerFluke;
    return windows.size() > flukes ? std::min(windows[flukes], kEasyTuckFrames) : kEasyTuckFrames;
}

bool holds(std::span<const Move> moves, Placement placement) {
    return std::ranges::find(moves, placement, &Move::placement) != moves.end();
}

}  // namespace longbar
