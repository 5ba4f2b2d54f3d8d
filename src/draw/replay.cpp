#include "draw/replay.hpp"

#include <algorithm>
#include <map>

#include "records/game_mode.hpp"

namespace longbar {

namespace {

constexpr int kEntryDelayFrames = 12;
constexpr int kWipeStepFrames = 4;
constexpr int kSlowestFallFrames = 3;

// Shifts and turns come as early as they can. Where no way leads there, the piece just appears at rest.
std::vector<Placement> way_to(const Board& board, Placement goal) {
    const Placement spawn = spawn_placement(goal.piece());
    std::map<Placement, Placement> came_from{{spawn, spawn}};
    std::vector<Placement> queue{spawn};
    for (std::size_t i = 0; i < queue.size() && !came_from.contains(goal); ++i) {
        const Placement at = queue[i];
        for (const Placement to : {at.turned(1), at.turned(-1), at.moved(-1, 0), at.moved(1, 0), at.moved(0, 1)}) {
            if (board.fits(to) && came_from.try_emplace(to, at).second) queue.push_back(to);
        }
    }
    came_from.try_emplace(goal, spawn);
    std::vector<Placement> way{goal};
    while (way.back() != spawn) way.push_back(came_from[way.back()]);
    std::ranges::reverse(way);
    return way;
}

}  // namespace

void Replay::hold(const Scene& scene, int frames) const {
    for (int frame = 0; frame < frames; ++frame) show_(scene);
}

// A record has no colours, so blocks that were not seen to land are pale.
void Replay::take_board(const Board& board) {
    for (int cell = 0; cell < kCells; ++cell) {
        const bool filled = board.filled(cell / kColumns, cell % kColumns);
        scene_.blocks[cell] = filled ? std::max<std::uint8_t>(scene_.blocks[cell], 1) : 0;
    }
}

void Replay::wipe(Scene wiping, Column rows) const {
    for (int step = 0; rows != 0 && step < kColumns / 2; ++step) {
        for (int row = 0; row < kRows; ++row) {
            if ((rows & row_bit(row)) != 0) wiping.block(row, 4 - step) = wiping.block(row, 5 + step) = 0;
        }
        hold(wiping, kWipeStepFrames);
    }
}

void Replay::play(const Turn& turn, RuleSet set) {
    take_board(turn.board);
    scene_ = {scene_.blocks, turn.next, turn.level.value_or(scene_.level), turn.lines.value_or(scene_.lines),
              turn.score.value_or(scene_.score)};
    for (const Placement at : way_to(turn.board, turn.placement)) {
        Scene falling = scene_;
        falling.draw(at);
        hold(falling, std::min(gravity_at(scene_.level).frames, kSlowestFallFrames));
    }
    Scene landed = scene_;
    landed.draw(turn.placement);
    hold(landed, kEntryDelayFrames);
    Situation situation{.board = with_floor_broken(turn.board),
                        .level = scene_.level,
                        .lines = scene_.lines,
                        .rules = default_rules(set)};
    Board filled = situation.board;
    filled.add(turn.placement);
    wipe(landed, filled.full_rows());
    scene_.lock(turn.placement);
    scene_.score += play_move(situation, {turn.placement}).points;
    scene_.level = situation.level;
    scene_.lines = situation.lines;
}

void Replay::finish(std::optional<std::int64_t> final_score) {
    scene_.score = final_score.value_or(scene_.score);
    hold(scene_, kClosingFrames);
    scene_ = {};
}

}  // namespace longbar
