#include "footage/marks.hpp"

#include <algorithm>
#include <cmath>

#include "tracking/players/match_follower.hpp"
#include "vision/video_reader.hpp"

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

GamesRead read_footage(Footage& footage, std::span<const FieldLayout> given, double batch_seconds) {
    VideoReader reader(given);
    MatchFollower match(given.size());
    for (int frame = 0; frame < footage.frames();) {
        std::vector<Shot> shots;  // a moved shot leaves its pixels where they are
        std::vector<TimedFrame> batch;
        for (const double end = footage.seconds_at(frame) + batch_seconds;
             frame < footage.frames() && footage.seconds_at(frame) <= end; ++frame) {
            batch.push_back({shots.emplace_back(footage.shoot(frame)).frame(), {frame, footage.seconds_at(frame)}});
        }
        match.see(reader.watch(batch));
    }
    return match.finish();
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
