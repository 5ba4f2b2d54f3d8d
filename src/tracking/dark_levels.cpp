#include "tracking/dark_levels.hpp"

#include <algorithm>
#include <bitset>

namespace longbar {

namespace {

constexpr int kFewestLinesToGlitch = 1000;
constexpr int kSpareFrames = 12;  // a hidden piece takes twice as many
constexpr std::size_t kBlockKinds = 3;
constexpr int kTurnsThatShowEveryKind = 10;  // or the missing kind just did not come

// A stack that lacks blocks does not suit its lines, which may then be left blank.
bool shows_late_lines(const Stretch& stretch) {
    const auto is_late = [](const TurnEvidence& seen) { return seen.shown.lines[0] >= kFewestLinesToGlitch; };
    return std::ranges::any_of(stretch.evidence, is_late);
}

// Two pieces could have fallen between its spawn and the next, at a row a frame.
bool took_too_long(const Stretch& stretch, std::size_t turn) {
    const Placement placement = stretch.turns[turn].placement;
    const int wipe = rows_cleared(stretch.turns[turn]) > 0 ? kWipeFrames : 0;
    const int frames = placement.y + 1 + wipe + entry_delay_frames(placement) + kSpareFrames;
    return stretch.evidence[turn + 1].spawn_seconds - stretch.evidence[turn].spawn_seconds > frames * kNtscFrame;
}

}  // namespace

void keep_turns_in_full_sight(Stretch& stretch) {
    const bool late = shows_late_lines(stretch);
    const auto may_be_glitched = [&](const Turn& turn) {
        return turn.level ? turn.level >= kFirstGlitchedLevel : turn.lines ? turn.lines >= kFewestLinesToGlitch : late;
    };
    struct {
        bool in_sight = false;
        int turns = 0;
        std::bitset<kBlockKinds> kinds;
    } run;
    std::size_t sure = 0;
    for (std::size_t turn = 0; turn < stretch.turns.size(); ++turn) {
        const bool glitched = may_be_glitched(stretch.turns[turn]);
        if (glitched && took_too_long(stretch, turn)) {
            run = {};
            continue;
        }
        if (const auto fell = stretch.evidence[turn].seen_falling; fell) run.kinds.set(block_kind(*fell) - 1);
        run.in_sight = run.in_sight || !glitched || run.kinds.all() || ++run.turns >= kTurnsThatShowEveryKind;
        if (run.in_sight) sure = turn + 1;
    }
    if (sure > 0 && sure < stretch.turns.size()) stretch.turns[sure - 1].next.reset();
    stretch.keep_first(sure);
}

}  // namespace longbar
