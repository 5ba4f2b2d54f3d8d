#include "nes/slips.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/drops.hpp"
#include "nes/approach.hpp"

namespace longbar {

namespace {

// In people's recorded games a wrong column and a wrong turn are about as common.
constexpr int kShortWeight = 3;
constexpr int kShortOfWallWeight = 1;  // no tap need be counted on the way there
constexpr int kLongWeight = 3;
constexpr int kTurnWeight = 2;  // for each way
constexpr int kLateTuckWeight = 7;
constexpr int kEarlyTuckWeight = 3;

// The most that a move has. A slip that cannot happen, such as one past the wall, leaves the move safer than most.
constexpr int kAllWeights = 10;

// A move with no frame to spare slips two and a half times as often as one with half a second.
constexpr int haste_of(int spare_frames) { return 32 + 256 / (4 + std::max(spare_frames, 0)); }

// The move whose haste stands for the mean of a game's.
constexpr int kUsualRows = 11;
constexpr int kUsualEarlierShifts = 1;
constexpr int kMeanOverUsualPercent = 86;

int lane_of(Orientation orientation) {
    return index_of(orientation) - index_of(first_orientation(piece_of(orientation)));
}

}  // namespace

int misdrop_share(const InputLimits& limits) { return static_cast<int>(std::lround(limits.misdrops * Risk::kCertain)); }

int Risk::chance() const {
    int sum = 0;
    for (const Slip slip : span()) sum += slip.chance;
    return sum;
}

Slips::Slips(const Situation& situation, std::span<const Move> legal)
    : situation_(situation),
      legal_(legal),
      gravity_(situation.gravity()),
      share_(misdrop_share(situation.rules.limits)),
      usual_haste_(haste_of(frames_for(kUsualRows) - frames_before_shift(kUsualEarlierShifts)) * kMeanOverUsualPercent /
                   100) {
    for (const Move move : straight_drops(situation.board, situation.piece, kRows + kHiddenRows)) {
        drops_[lane_of(move.placement.orientation)][move.placement.x + 1].y = move.placement.y;
    }
    for (std::size_t index = 0; index < legal.size(); ++index) {
        const Placement placement = legal[index].placement;
        Drop& drop = drops_[lane_of(placement.orientation)][placement.x + 1];
        if (drop.y == placement.y && drop.move < 0) drop.move = static_cast<std::int16_t>(index);
    }
}

const Slips::Drop& Slips::drop_at(Placement at) const { return drops_[lane_of(at.orientation)][at.x + 1]; }

int Slips::frames_before_shift(int earlier_shifts) const {
    const InputLimits& limits = situation_.rules.limits;
    const Timing& timing = situation_.rules.timing();
    return limits.das ? earlier_shifts * timing.repeat_frames() : earlier_shifts * timing.second_frames / limits.tap_hz;
}

// Each shift must come before the piece has fallen onto the column that it leaves, or beside the one that it enters.
int Slips::spare_frames(Placement aim) const {
    Placement at{aim.orientation, spawn_placement(aim.piece()).x};
    int spare = frames_for(drop_at(at).y + 1);
    for (int shifts = 0; at.x != aim.x; ++shifts) {
        const int leaves = drop_at(at).y;
        at = at.moved(aim.x < at.x ? -1 : 1, 0);
        spare = std::min(spare, frames_for(std::min<int>(leaves, drop_at(at).y) + 1) - frames_before_shift(shifts));
    }
    return spare - 1;
}

// The haste scales the odds, so that no chance passes 1.
int Slips::chance_with(int spare_frames) const {
    const std::int64_t odds = share_ * haste_of(spare_frames);
    return static_cast<int>(odds * Risk::kCertain / (odds + (Risk::kCertain - share_) * usual_haste_));
}

Risk Slips::risk_of(Placement aim) const {
    Risk risk;
    const auto add = [&](Placement at, int weight) {
        const int move = drop_at(at).move;
        if (move < 0 || legal_[move].placement == aim) return;
        risk.slips[risk.count++] = {static_cast<std::uint16_t>(move), weight};
    };
    int spare = 0;
    if (drop_at(aim).y == aim.y) {
        const int spawn = spawn_placement(aim.piece()).x;
        const int outward = aim.x < spawn ? -1 : 1;
        const bool at_wall = drop_at(aim.moved(outward, 0)).y < 0;
        add(aim.moved(-outward, 0), at_wall ? kShortOfWallWeight : kShortWeight);
        add(aim.moved(outward, 0), kLongWeight);
        for (const int way : {-1, 1}) {
            Placement turned = aim.turned(way);
            while (turned.x != spawn && drop_at(turned).y < 0) turned = turned.moved(-outward, 0);  // a wall stops it
            add(turned, kTurnWeight);
        }
        spare = spare_frames(aim);
    } else {
        const Approach approach = approach_of(situation_, aim);
        add(approach.from, kLateTuckWeight);
        add(aim, kEarlyTuckWeight);
        spare = approach.frames - 1;
    }
    const int chance = chance_with(spare);
    for (Risk::Slip& slip : std::span(risk.slips).first(risk.count)) slip.chance = chance * slip.chance / kAllWeights;
    return risk;
}

Move Slips::outcome_of(Move aim, Random luck) const {
    int ticket = luck.below(Risk::kCertain);
    const Risk risk = risk_of(aim.placement);
    for (const Risk::Slip slip : risk.span()) {
        ticket -= slip.chance;
        if (ticket < 0) return legal_[slip.move];
    }
    return aim;
}

}  // namespace longbar
