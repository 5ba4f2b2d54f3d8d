#include <gmock/gmock.h>

#include "core/drops.hpp"
#include "core/notation.hpp"
#include "host/record_files.hpp"
#include "review/hands/limits.hpp"
#include "support/boards.hpp"
#include "support/files.hpp"
#include "support/reviewed_game.hpp"

namespace longbar {
namespace {

// As a camera at this rate would have seen it: each sight at the next picture, and only the last of those in one.
GameRecord seen_at(int fps, const Rules& rules, std::size_t pieces = 70) {
    const auto player = shipped("dt20");
    ConsoleGame game(*player, rules, 7);
    GameRecord record{.frame_seconds = 1.0 / fps};
    while (record.turns.size() < pieces && !game.result().over()) {
        std::optional<Turn> turn = game.step();
        if (!turn) continue;
        const double phase = static_cast<double>(record.turns.size() % 2) / 60;
        const auto picture = [&](double seconds) { return std::ceil((seconds + phase) * fps - 1e-3) / fps; };
        std::vector<PathPoint> path;
        for (const PathPoint& point : turn->path) {
            const auto seconds = static_cast<float>(picture(point.seconds) - picture(0));
            if (!path.empty() && path.back().seconds == seconds) path.pop_back();
            path.push_back({point.placement, seconds});
        }
        turn->path = path;
        turn->das_charge = 0;
        record.turns.push_back(*turn);
    }
    return record;
}

ReviewRules limits_of(const GameRecord& record) { return settle_limits(record, base_rules(record)); }

class Camera : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Hands, Camera, testing::Values(25, 30, 60));

TEST_P(Camera, ShowsDas) {
    const ReviewRules found = limits_of(seen_at(GetParam(), {.limits = {.das = true, .reaction_frames = 18}}));
    EXPECT_EQ(found.taps_from, LimitSource::Paths);
    EXPECT_TRUE(found.rules.limits.das);
    EXPECT_FALSE(found.rules.limits.quick_tap);
}

TEST_P(Camera, ShowsTheTapRateEvenWhereItIsThatOfAHeldKey) {
    for (const int tap_hz : {7, 10, 12, 15, 20, GetParam() < kMaxTapRate ? 24 : kMaxTapRate}) {
        const ReviewRules found = limits_of(seen_at(GetParam(), {.limits = {tap_hz, false, 18}}));
        EXPECT_EQ(found.taps_from, LimitSource::Paths);
        EXPECT_FALSE(found.rules.limits.das) << tap_hz;
        EXPECT_NEAR(found.rules.limits.tap_hz, tap_hz, 2);
    }
}

TEST_P(Camera, ShowsTheReactionTime) {
    for (const int frames : {14, 26}) {
        const ReviewRules found = limits_of(seen_at(GetParam(), {.limits = {20, false, frames}}, 150));
        EXPECT_EQ(found.reaction_from, LimitSource::Paths);
        EXPECT_NEAR(found.rules.limits.reaction_frames, frames, 3);
    }
}

TEST_P(Camera, ShowsDoubleSpeed) {
    EXPECT_EQ(limits_of(seen_at(GetParam(), {.start_level = 39, .killscreen = 39})).rules.killscreen, 39);
    EXPECT_EQ(limits_of(seen_at(GetParam(), {.start_level = 39})).rules.killscreen, std::nullopt);
}

TEST(Hands, WithoutPathsTheLimitsAreCalledAGuess) {
    GameRecord record = seen_at(60, {}, 10);
    for (Turn& turn : record.turns) turn.path.clear();
    const GameReview review = reviewed(record, *shipped("dt20"));
    EXPECT_TRUE(review.limits.is_guess());
    EXPECT_THAT(notes_on(review), testing::Contains(testing::HasSubstr("guess")));
}

TEST(Hands, OneDoubleTuckDoesNotSetThem) {
    const auto path = reference_path("failing/double_tuck.csv");
    if (!path) GTEST_SKIP() << "the reference files are not here";
    EXPECT_EQ(limits_of(read_records(*path).value().front()).rules.limits.tap_hz, kSlowestHumanTapRate);
}

// The T fits only by a shift on its last row, which lasts three frames at level 18.
const Turn kTuck{.board = drawn_board("####......"
                                      "###......."),
                 .placement = parse_cells("18:4 19:3 19:4 19:5").value(),
                 .level = 18};

TEST(Skill, ATightTuckIsAdvisedOnlyToAPlayerWhoShowsSome) {
    GameRecord record{.turns = {kTuck}};
    const auto is_advisable = [&](int level) {
        const ReviewRules limits = limits_of(record);
        Situation situation = situation_of(kTuck, limits.rules);
        situation.level = level;
        return holds(reliable_moves(situation, limits.skill), kTuck.placement);
    };
    EXPECT_EQ(approach_of(situation_of(kTuck, {}), kTuck.placement).frames, 3);
    EXPECT_FALSE(is_advisable(18));
    EXPECT_TRUE(is_advisable(9));
    record.turns.assign(3, kTuck);
    EXPECT_TRUE(is_advisable(18));
    EXPECT_FALSE(is_advisable(19));
}

TEST(Skill, ALateStartPutsAHighSideOutOfReach) {
    Board board;
    for (int column = 0; column < 3; ++column) board.columns[column] = 0b1111111;
    const Situation situation{.board = board, .piece = Piece::I, .level = 19, .rules = {.limits = {.tap_hz = 15}}};
    const Placement left = dropped(board, first_orientation(Piece::I), 0);
    EXPECT_TRUE(holds(reliable_moves(situation, {}), left));
    EXPECT_FALSE(holds(reliable_moves(situation, {.delay_frames = 8}), left));
}

}  // namespace
}  // namespace longbar
