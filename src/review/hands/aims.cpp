#include "review/hands/aims.hpp"

#include <algorithm>
#include <cmath>

#include "core/drops.hpp"
#include "core/piece_source.hpp"
#include "nes/reach.hpp"
#include "nes/slips.hpp"
#include "people/judgement.hpp"
#include "review/hands/runs.hpp"

namespace longbar {

namespace {

constexpr double kNominalMisdrops = 0.02;
constexpr double kSpareFrames = 1.5;  // that people want, before they count on a move
constexpr double kSparePeriod = 1.08;
constexpr double kMissedTucks = 0.04;  // even by those who seldom slip

// The appeal that is left to a place beyond the usual timing, or beyond a late adjustment. Few try for one, but a bad
// move on the way to it is a sign.
constexpr double kRarelyTried = 0.01;
constexpr double kTriedBeforeABadMove = 0.15;

// The chance that something due at `due` comes later than `frames`.
double later_than(double frames, double due, double spread) { return 1 / (1 + std::exp((frames - due) / spread)); }

// What one piece's path says.
class Way {
public:
    Way(const Turn& turn, const Situation& situation, const Skill& skill)
        : turn_(turn),
          timing_(situation.rules.timing()),
          das_(situation.rules.limits.das),
          row_frames_(static_cast<double>(situation.gravity().frames) / situation.gravity().rows),
          period_(das_ ? timing_.repeat_frames() : timing_.frames_per_second / situation.rules.limits.tap_hz),
          first_shift_(das_ ? std::max(timing_.full_charge - situation.das_charge, 2) : skill.delay_frames + 2.0),
          runs_(runs_of(turn, timing_)) {}

    bool is_in_reach(Placement aim) const {
        Placement at{aim.orientation, spawn_placement(aim.piece()).x};
        for (double frame = first_shift_ + kSpareFrames; at.x != aim.x;
             frame += das_ ? period_ : period_ * kSparePeriod) {
            at.y = static_cast<std::int8_t>(std::min<double>(frame / row_frames_, aim.y));
            if (!turn_.board.fits(at)) return false;
            at = at.moved(aim.x < at.x ? -1 : 1, 0);
            if (!turn_.board.fits(at)) return false;
        }
        return true;
    }

    // The chance that the stack would have stopped the piece where it is, had it been going on to `aim`.
    double stops_short_of(Placement aim) const {
        const Placement at = turn_.placement;
        const int side = aim.x < at.x ? -1 : 1;
        if (aim.orientation != at.orientation || aim.x == at.x) return 0;
        if (turn_.path.empty()) return stops_unseen(side);
        if (!runs_.empty() && runs_.back().side != side) return 0;
        const double last_shift = runs_.empty() ? 0 : runs_.back().frames.back();
        const double spare = frame_of(turn_.path.back(), timing_) + row_frames_ * (1 - rows_blocked(side)) - last_shift;
        if (!das_) {
            const double due = runs_.empty() ? first_shift_ : period_;
            return later_than(spare, due, 0.5 + period_ / 12) +
                   (runs_.empty() ? 0.01 : 0.002) * later_than(spare, due + 8, 2);
        }
        const bool one_shift = runs_.empty() || runs_.back().frames.size() == 1;
        const double empty = !one_shift ? 0 : !runs_.empty() && runs_.back().starts_afresh(timing_) ? 0.7 : 0.01;
        return (1 - empty) * later_than(spare, runs_.empty() ? first_shift_ : period_, 0.7) +
               empty * later_than(spare, timing_.full_charge, 0.7);
    }

    // Whether it ends in shifts that began once the next piece could be seen. A player then knows how little time is
    // left.
    bool was_adjusted() const {
        constexpr double kSoonestAdjustment = 13;
        if (runs_.empty()) return false;
        const std::vector<double>& frames = runs_.back().frames;
        std::size_t first = frames.size() - 1;
        while (first > 0 && frames[first] - frames[first - 1] < period_ * 1.4 + 2) --first;
        const bool charged_first = das_ && first == 1 && runs_.back().opens && runs_.back().waits_for_charge(timing_);
        return frames[first] >= kSoonestAdjustment && !charged_first;
    }

    // A piece that stood there and was then moved on did not slip from it.
    bool paused_over(Placement aim) const {
        for (std::size_t at = 0; at + 1 < turn_.path.size(); ++at) {
            const double frames = frame_of(turn_.path[at + 1], timing_) - frame_of(turn_.path[at], timing_);
            const bool moved_on = inputs_between(turn_.path[at + 1].placement, aim) > 0;
            if (inputs_between(turn_.path[at].placement, aim) == 0 && moved_on && frames > period_ + 7) return true;
        }
        return false;
    }

private:
    // The last rows of the fall, in which no further shift would fit.
    int rows_blocked(int side) const {
        int rows = 0;
        while (rows <= turn_.placement.y && !turn_.board.fits(turn_.placement.moved(side, -rows))) ++rows;
        return rows;
    }

    // Without a path, it takes a start that is late by the frames that there were to spare.
    double stops_unseen(int side) const {
        const int shifts = (turn_.placement.x - spawn_placement(turn_.placement.piece()).x) * side;
        if (shifts < 0) return 0;
        const double spare =
            row_frames_ * (turn_.placement.y + 1 - rows_blocked(side)) - first_shift_ - shifts * period_;
        return 0.3 * later_than(spare, 0, 1) + 0.02 * later_than(spare, 10, 2);
    }

    const Turn& turn_;
    const Timing& timing_;
    bool das_;
    double row_frames_;
    double period_;
    double first_shift_;
    std::vector<ShiftRun> runs_;
};

// The played move, the legal ones, and the drops that lie just beyond the played one.
std::vector<Move> moves_to_weigh(const Turn& turn, const Situation& situation) {
    std::vector<Move> moves{{turn.placement, situation.das_charge}};
    for (const Move move : legal_moves(situation)) {
        (move.placement == turn.placement ? moves.front() : moves.emplace_back()) = move;
    }
    for (const int side : {-1, 1}) {
        const Placement beyond = turn.placement.moved(side, 0);
        if (situation.rules.set != RuleSet::Nes || !Board{}.fits(beyond)) continue;
        const Placement drop = dropped(situation.board, beyond.orientation, beyond.x);
        if (drop.y >= 0 && !holds(moves, drop)) moves.push_back({drop, situation.das_charge});
    }
    return moves;
}

}  // namespace

Aims::Aims(const Turn& turn, const Situation& situation, const Skill& skill, const Player& glance) {
    const std::vector<Move> moves = moves_to_weigh(turn, situation);
    const bool falls = situation.rules.set == RuleSet::Nes;
    const Way way(turn, situation, skill);
    adjusted_ = way.was_adjusted();
    Situation slipping = situation;
    slipping.rules.limits.misdrops = kNominalMisdrops;
    const Slips slips(slipping, moves);
    for (const Move move : moves) {
        const Placement at = move.placement;
        Aim& aim = aims_.emplace_back(Aim{at, std::numeric_limits<double>::max(), looks_of(situation.board, at)});
        if (at == turn.placement) continue;
        const bool drops = is_straight_drop(situation.board, at);
        aim.in_reach = !falls || !drops || way.is_in_reach(at);
        const Risk risk = slips.risk_of(at);
        for (const Risk::Slip slip : risk.span()) {
            if (slip.move == 0) aim.slips += slip.chance / (kNominalMisdrops * Risk::kCertain);
        }
        if (way.paused_over(at)) aim.slips *= 0.05;
        if (falls) aim.stops = drops ? way.stops_short_of(at) : kMissedTucks * aim.slips;
    }

    // People settle on a place before they see the next piece, and adjust when they can. Either view makes a move
    // likely.
    std::vector<PerPiece<Rating>> by_next(moves.size());
    glance.rate_by_next(situation, moves, by_next);
    for (const std::optional<Piece> next : {std::optional<Piece>(), situation.next}) {
        const auto rating_of = [&](std::size_t move) {
            return next ? by_next[move][index_of(*next)] : expected_after(situation.piece, by_next[move]);
        };
        std::vector<Rating> in_reach;
        for (std::size_t move = 0; move < moves.size(); ++move) {
            if (aims_[move].in_reach) in_reach.push_back(rating_of(move));
        }
        const double unit = std::max(yardstick(glance, in_reach, situation.level), 1e-9);
        const double best = glance.shown(std::ranges::max(in_reach));
        for (std::size_t move = 0; move < moves.size(); ++move) {
            const double weight = std::max(best - glance.shown(rating_of(move)), 0.0) / unit;
            aims_[move].weight = std::min(aims_[move].weight, weight);
        }
    }
}

Aims::Odds Aims::odds(double judgement) const {
    Odds odds;
    double all = 0;
    for (const Aim& aim : aims_) {
        const double share = appeal(aim.weight, aim.looks, judgement) * (aim.in_reach ? 1 : kRarelyTried);
        if (all == 0) odds.chosen = share;
        all += share;
        odds.slipped += share * aim.slips;
        odds.stopped += share * aim.stops * (adjusted_ ? kRarelyTried : 1);
    }
    return {odds.chosen / all, odds.slipped / all, odds.stopped / all};
}

std::optional<Aims::Miss> Aims::miss(double judgement, double misdrops) const {
    const Aim& played = aims_.front();
    double all = (1 - misdrops) * appeal(played.weight, played.looks, judgement);
    double likeliest = 0;
    Miss miss;
    for (const Aim& aim : std::span(aims_).subspan(1)) {
        const double share = appeal(aim.weight, aim.looks, judgement) * (aim.in_reach ? 1 : kTriedBeforeABadMove);
        const double odds = share * (misdrops * aim.slips + aim.stops * (adjusted_ ? kTriedBeforeABadMove : 1));
        all += odds;
        if (aim.weight > played.weight * 0.6) continue;
        miss.chance += odds;
        if (odds <= likeliest) continue;
        likeliest = odds;
        miss.meant = aim.placement;
        miss.stopped = aim.stops > std::max(misdrops * aim.slips, 0.02);
    }
    miss.chance /= all;
    return likeliest > 0 ? std::optional(miss) : std::nullopt;
}

}  // namespace longbar
