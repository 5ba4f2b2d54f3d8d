#include "footage/marks.hpp"

#include <algorithm>
#include <cmath>

namespace longbar {

namespace {

bool is_same_placement(const Turn& a, const Turn& b) {
    const auto in_sight = [](const Turn& turn, int column) { return turn.board.columns[column] & kVisibleRows; };
    for (int column = 0; column < kColumns; ++column) {
        if (in_sight(a, column) != in_sight(b, column)) return false;
    }
    return a.placement.cells() == b.placement.cells();
}

// The nearest in time, since a low stack may come again.
const Turn* twin_of(const Turn& turn, const GameRecord& game, std::span<const GameRecord> among) {
    const auto wait = [&](const Turn& other) { return std::abs(other.seconds.value_or(0) - turn.seconds.value_or(0)); };
    const Turn* twin = nullptr;
    for (const GameRecord& other : among) {
        if (other.player != game.player || other.game != game.game) continue;
        for (const Turn& each : other.turns) {
            if (is_same_placement(each, turn) && (twin == nullptr || wait(each) < wait(*twin))) twin = &each;
        }
    }
    return twin;
}

}  // namespace

GamesRead read_shots(int count, double fps, const std::function<Shot(int)>& shoot, api::ReadVideoRequest request) {
    api::GameReader reader(std::move(request));
    for (int frame = 0; frame < count; ++frame) {
        const auto shot = std::make_shared<Shot>(shoot(frame));
        reader.add({{shot->frame(), {frame, frame / fps}}, shot});
    }
    return reader.finish().value_or(GamesRead{});
}

GamesRead read_footage(Footage& footage, api::ReadVideoRequest request) {
    const auto shoot = [&](int frame) { return footage.shoot(frame); };
    return read_shots(footage.frames(), 1 / footage.seconds_at(1), shoot, std::move(request));
}

void Marks::add(const Footage& footage, std::span<const GameRecord> read) {
    for (const GameRecord& game : footage.visible_truth()) {
        for (const Turn& turn : game.turns) {
            ++placements;
            found += twin_of(turn, game, read) != nullptr ? 1 : 0;
        }
    }
    const auto mark = [&](auto seen, auto truth) {
        ++counters;
        if (seen) ++(seen == truth ? counters_read : counters_wrong);
    };
    for (const GameRecord& game : read) {
        for (const Turn& turn : game.turns) {
            const Turn* truth = twin_of(turn, game, footage.truth());
            invented += truth == nullptr ? 1 : 0;
            if (truth == nullptr) continue;
            mark(turn.level, truth->level);
            mark(turn.lines, truth->lines);
            mark(turn.next, truth->next);
            if (footage.shows_score()) mark(turn.score, truth->score);
        }
    }
}

std::string describe(const Marks& marks) {
    return fmt::format("{} of {} placements, {} wrong; {} of {} counters, {} wrong", marks.found, marks.placements,
                       marks.invented, marks.counters_read, marks.counters, marks.counters_wrong);
}

}  // namespace longbar
