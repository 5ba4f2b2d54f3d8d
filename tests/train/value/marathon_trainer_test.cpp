#include <gmock/gmock.h>

#include "core/drops.hpp"
#include "host/shipped_players.hpp"
#include "host/thread_pool.hpp"
#include "train/value/marathon/trainer.hpp"

namespace longbar {
namespace {

TEST(MarathonTrainer, ResumesToTheSameModelOnAnyNumberOfThreads) {
    const ValueTraining training{.budget = {100'000}};
    Executor alone;
    ThreadPool pool(3);
    MarathonTrainer unbroken(training);
    ASSERT_TRUE(unbroken.run_round(pool));
    const TensorFile checkpoint = parse_tensor_file(format_tensor_file(unbroken.checkpoint())).value();
    MarathonTrainer resumed(training);
    ASSERT_TRUE(resumed.resume(checkpoint));
    ASSERT_TRUE(unbroken.run_round(alone) && resumed.run_round(pool));
    EXPECT_EQ(resumed.fraction_done(), 1);
    EXPECT_TRUE(format_tensor_file(unbroken.model()) == format_tensor_file(resumed.model()));

    MarathonTrainer other({.seed = 2, .budget = training.budget});
    EXPECT_THAT(other.resume(checkpoint).error().message, testing::HasSubstr("--seed was '1' and is now '2'"));
}

TEST(UnluckyPlay, APieceWithoutAMoveIsCertainDeathAndTheMirrorImageHasTheMirroredPieces) {
    Board board;  // on four rows an L fits into its gap, and a J does not
    board.columns = {0b1110, 0b1101, 0b1011, 0b1111, 0b1111, 0b0111, 0b0001, 0b1111, 0b1111, 0b1111};
    UnluckyGroup group;
    group.stacks.fill(Stack(board));
    std::array<RiskSample, UnluckyGroup::kRiskSamples> risks;
    std::vector<ScoutSample> choices;
    group.play(MarathonModel(), 4, Random(1), risks, choices);
    Board mirror = board;
    std::ranges::reverse(mirror.columns);
    int unlike = 0;
    for (const Piece piece : kPieces) {
        const auto expected = [&](const Board& of) {
            return straight_drops(of, piece, 4).empty() ? 0 : kFirstLogRisk + std::log2(0.97);
        };
        EXPECT_NEAR(risks[0].log_risks[index_of(piece)], expected(board), 1e-3) << letter_of(piece);
        EXPECT_NEAR(risks[UnluckyGroup::kGames].log_risks[index_of(piece)], expected(mirror), 1e-3) << letter_of(piece);
        unlike += expected(board) != expected(mirror) ? 1 : 0;
    }
    EXPECT_GT(unlike, 0);
}

TEST(MarathonLearners, LearnTheRisksAndChoicesOfATeacher) {
    const MarathonModel teacher =
        read_player_file("marathon").and_then(parse_tensor_file).and_then(load_marathon_model).value();
    MarathonModel pupil;
    ValueLearner learner(pupil.net, Random(1));
    ScoutLearner scout;
    std::vector<UnluckyGroup> groups(32);
    std::vector<RiskSample> risks(groups.size() * UnluckyGroup::kRiskSamples);
    double error = 0;
    int agreed = 0;
    int asked = 0;
    for (int step = 0; step < 60; ++step) {
        std::vector<ScoutSample> choices;
        for (std::size_t group = 0; group < groups.size(); ++group) {
            groups[group].play(teacher, kViewRows, Random::stream(step, group),
                               std::span(risks).subspan(group * UnluckyGroup::kRiskSamples), choices);
        }
        error = learner.learn(risks, 0.001F);
        scout.quantize(pupil);
        for (const ScoutSample& choice : step < 50 ? std::span<ScoutSample>() : choices) {
            Views views;
            view_drops(choice.stack, choice.height, choice.piece, views);
            const Shortlist list = pupil.shortlist(views, static_cast<int>(drops_of(choice.piece).size()), 0);
            agreed += list.boards[0] == choice.best ? 1 : 0;
            ++asked;
        }
        scout.learn(choices, 0.05F);
    }
    EXPECT_LT(error, ValueLearner(pupil.net, Random(1)).learn(risks, 0) / 2);
    EXPECT_GT(agreed, asked / 2);
}

}  // namespace
}  // namespace longbar
