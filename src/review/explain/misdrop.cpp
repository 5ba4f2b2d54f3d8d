#include "review/explain/misdrop.hpp"

#include "review/hands/runs.hpp"

namespace longbar {

namespace {

Misdrop why_it_stopped(const Turn& turn, const Situation& situation, const Skill& skill) {
    constexpr int kLateFrames = 6;  // beyond the player's prompt starts
    const Timing& timing = situation.rules.timing();
    const bool das = situation.rules.limits.das;
    if (turn.path.empty())
        return das && situation.das_charge < timing.repeat_charge ? Misdrop::LostCharge : Misdrop::Hung;
    const std::vector<ShiftRun> runs = runs_of(turn, timing);
    if (runs.size() > 1) return Misdrop::TurnedBack;
    if (runs.empty()) return Misdrop::Hung;
    const ShiftRun& run = runs.front();
    if (!das) return run.frames.front() > skill.delay_frames + kLateFrames ? Misdrop::Late : Misdrop::Hung;
    if (run.starts_afresh(timing)) return Misdrop::Late;
    // After one shift, a charged key would have made the next in time.
    const bool stood =
        run.frames.size() == 1 &&
        turn.board.fits(
            {turn.placement.orientation, static_cast<std::int8_t>(turn.placement.x + run.side),
             static_cast<std::int8_t>(std::min<double>(
                 (run.frames.front() + timing.repeat_frames()) / situation.gravity().frames, turn.placement.y + 1))});
    const bool waited = run.frames.front() > timing.repeat_frames() + 3;
    return run.waits_for_charge(timing) || waited || stood ? Misdrop::LostCharge : Misdrop::Hung;
}

}  // namespace

Misdrop misdrop_of(const Turn& turn, const Situation& situation, const Skill& skill, const Aims::Miss& miss) {
    const Placement at = turn.placement;
    switch (approach_of(situation, miss.meant).way) {
        case Approach::Way::Spin: return Misdrop::MissedSpin;
        case Approach::Way::Tuck:
        case Approach::Way::Trick: return Misdrop::MissedTuck;
        case Approach::Way::Drop: break;
    }
    if (at.orientation != miss.meant.orientation) return Misdrop::WrongTurn;
    if (miss.stopped) return why_it_stopped(turn, situation, skill);
    const int spawn = spawn_placement(at.piece()).x;
    return std::abs(at.x - spawn) < std::abs(miss.meant.x - spawn) ? Misdrop::Short : Misdrop::Long;
}

}  // namespace longbar
