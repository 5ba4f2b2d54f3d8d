#include <gmock/gmock.h>

#include "host/shipped_players.hpp"
#include "people/stack_shape.hpp"
#include "practice/play/opponents.hpp"
#include "practice/play/practice_game.hpp"
#include "practice/play/race.hpp"
#include "practice/play/starts.hpp"
#include "support/boards.hpp"

namespace longbar {
namespace {

using namespace button;
using testing::ElementsAre;

std::unique_ptr<PracticeGame> persons_game(const LiveSetup& live, bool allows_undo = false) {
    return PracticeGame::start({.live = live, .allows_undo = allows_undo}).value();
}

void hold(PracticeGame& game, Buttons buttons, int frames) {
    game.pad().change(buttons, 0);
    for (; frames > 0; --frames) game.step();
}

void hold_until(PracticeGame& game, Buttons buttons, PlayState state) {
    while (game.readings().console->state != state) hold(game, buttons, 1);
}

TEST(PadQueue, GivesEachPressAndReleaseAFrameAndTheLaterSideWins) {
    PadQueue pad;
    for (const int down : {+kLeft, 0, +kLeft, kLeft | kA, kLeft | kRight, +kLeft}) pad.change(down, 0);
    std::vector<int> frames(6);
    std::ranges::generate(frames, [&] { return pad.next_frame(); });
    EXPECT_THAT(frames, ElementsAre(kLeft, 0, kLeft | kA, kRight, kLeft, kLeft));
}

TEST(TapMeter, MissesNoTapOfARollHoweverShortOrUneven) {
    for (const double hz : {10.0, 17.0, 24.0, 30.0}) {
        const auto game = persons_game({{.start_level = 0}});
        Random random(1);
        constexpr int kTaps = 40;
        int frames = 0;
        for (int edge = 0; edge < 2 * kTaps; ++edge) {
            const int tap = edge / 2;
            const double at = tap / hz + (edge % 2 == 0 ? 0 : 0.003) + 0.01 * random.uniform() / 4;
            for (; frames / kNtscTiming.frames_per_second < at; ++frames) game->step();
            game->pad().change(edge % 2 == 0 ? kLeft : 0, at);
        }
        hold(*game, 0, 4);
        EXPECT_EQ(game->readings().taps.taps(), kTaps);
        EXPECT_EQ(game->readings().taps.latest().taps, kTaps);
        EXPECT_NEAR(game->readings().taps.latest().hz().value(), hz, 0.1);
    }
}

// The second O appears with a full charge, with `early` held in the entry delay.
struct Charged : testing::Test {
    void appear_with(Buttons early) {
        hold_until(*game, 0, PlayState::Spawn);
        hold_until(*game, early, PlayState::Control);
    }

    std::string loss_after_lock(Buttons held = 0) {
        hold_until(*game, held, PlayState::Spawn);
        const std::optional<ChargeLoss>& loss = game->readings().charge.latest_loss();
        return loss ? describe(*loss) : "";
    }

    std::unique_ptr<PracticeGame> game = persons_game({.start = {.lines = 1, .piece = Piece::O, .next = Piece::O}});
};

TEST_F(Charged, HoldingBeforeThePieceAppearsKeepsIt) {
    appear_with(kLeft);
    EXPECT_EQ(loss_after_lock(kLeft), "");
    EXPECT_EQ(game->readings().charge.streak(), 2);
}

TEST_F(Charged, ALatePressLosesItThoughTheWallGivesItBack) {
    appear_with(0);
    hold(*game, 0, 2);
    EXPECT_EQ(loss_after_lock(kLeft), "Piece 2: you pressed Left 3 frames after the O appeared.");
    EXPECT_EQ(game->readings().charge.kept(), 1);
    EXPECT_EQ(game->readings().charge.charged(), 2);
}

TEST_F(Charged, ATapLosesIt) {
    appear_with(kRight);
    hold(*game, kRight, 2);
    hold(*game, 0, 2);
    hold(*game, kRight, 1);
    EXPECT_EQ(loss_after_lock(), "Piece 2: you let go and pressed Right again 5 frames after the O appeared.");
}

TEST_F(Charged, ASwitchLosesIt) {
    appear_with(kRight);
    hold(*game, kLeft, 1);
    EXPECT_EQ(loss_after_lock(), "Piece 2: you switched to Left 1 frame after the O appeared.");
}

TEST_F(Charged, ATapThatEndsAgainstAWallKeepsIt) {
    appear_with(kRight);
    hold(*game, kRight, 14);
    for (const int buttons : {0, +kRight, 0, +kRight}) hold(*game, buttons, 1);
    EXPECT_EQ(loss_after_lock(), "");
}

TEST(PracticeGame, UndoTakesBackAPieceAndTheSamePiecesComeAgain) {
    const auto game = persons_game({}, true);
    EXPECT_FALSE(game->undo());
    std::vector<Situation> seen{game->live().situation()};
    for (int frame = 0; !game->live().result().over(); ++frame) {
        hold(*game, frame % 50 < 20 ? kLeft : 0, 1);
        if (game->live().pieces_dealt() > std::ssize(seen)) seen.push_back(game->live().situation());
    }
    for (int pieces = 0; pieces < 3; ++pieces) ASSERT_TRUE(game->undo());
    const std::size_t placed = game->record().turns.size();
    EXPECT_EQ(placed + 4, seen.size());
    EXPECT_EQ(game->live().situation(), seen[placed]);
    game->finish_piece();
    EXPECT_EQ(game->live().situation().next, seen[placed + 1].next);

    const auto real = persons_game({});
    real->finish_piece();
    EXPECT_FALSE(real->undo());
}

TEST(PracticeGame, SoundsATetrisAndKeepsTheScoreAtTheTransition) {
    const Board ready = drawn_board(
        "#####.####"
        "#####.####"
        "#####.####"
        "#####.####");
    const auto game = persons_game({.start = {ready, 128, Piece::I}});
    hold(*game, kA, 200);
    EXPECT_THAT(game->take_cues(), ElementsAre(Cue::Turn, Cue::Lock, Cue::Tetris, Cue::LevelUp));
    EXPECT_EQ(game->readings().statistics.transition_score(), 24'000);
}

TEST(Exercise, GivesWhatItsNameSays) {
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        const auto setup = [&](Exercise exercise) {
            LiveSetup live{{}, seed};
            set_up(exercise, live);
            EXPECT_EQ(live.start.board.full_rows(), 0);
            return live;
        };
        EXPECT_EQ(covered_cells(setup(Exercise::Dig).start.board), 4);
        EXPECT_GE(setup(Exercise::TallLeft).start.board.height(0), 11);
        EXPECT_EQ(persons_game(setup(Exercise::Level29))->live().scene().level, 29);
        EXPECT_THAT(setup(Exercise::Transition).start.lines, testing::AllOf(testing::Ge(124), testing::Lt(130)));
        const LiveSetup drought = setup(Exercise::Drought);
        EXPECT_TRUE(is_tetris_ready(drought.start.board));
        EXPECT_GE(std::ranges::find(drought.pieces, Piece::I) - drought.pieces.begin(), 22);
    }
}

TEST(Opponent, MeetsThePiecesOfThePersonInARaceAndTheFixedOnesFirst) {
    const std::shared_ptr<const Player> mind = load_player("champion", {0}).value();
    LiveSetup live{.seed = 4, .race = true, .start = {.piece = Piece::O}, .pieces = {Piece::I, Piece::I, Piece::S}};
    const auto person = persons_game(live);
    live.player = mind.get();
    const auto rival = PracticeGame::start({live, opponent_named("500k").value(), mind}).value();
    std::string pieces;
    for (int piece = 0; piece < 8; ++piece) {
        EXPECT_EQ(person->live().situation().piece, rival->live().situation().piece);
        pieces += letter_of(rival->live().situation().piece);
        person->finish_piece();
        rival->finish_piece();
    }
    EXPECT_THAT(pieces, testing::StartsWith("OIIS"));
    EXPECT_EQ(rival->record().turns.size(), 8);
}

TEST(RaceCaller, GoesByStrengthAndLeadAndKnowsWhenItIsOver) {
    const auto mind = load_player("champion", {0}).value();
    const InputLimits hands{12, false, 18};
    const Ability middling = ability_of_strength(hands, 500'000);
    EXPECT_NEAR(mean_score_of(middling), 500'000, 1000);
    const RaceCaller equals(middling, middling, *mind);
    const Racer start{first_situation({})};
    Racer ahead = start;
    ahead.situation.score = 200'000;
    EXPECT_NEAR(equals.chance(start, start).value(), 0.5, 0.02);
    EXPECT_GT(equals.chance(ahead, start), 0.6);
    EXPECT_LT(equals.chance({ahead.situation, true}, start), 0.4);
    EXPECT_EQ(equals.chance(ahead, {start.situation, true}), 1);
    EXPECT_LT(RaceCaller(ability_of_strength(hands, 200'000), middling, *mind).chance(start, start), 0.35);
}

TEST(Opponent, IsOfferedNearAStrength) {
    EXPECT_EQ(opponent_near(0).name(), "100k beginner");
    EXPECT_EQ(opponent_near(530'000).name(), "500k DAS");
    EXPECT_EQ(opponent_near(1'120'000).name(), "1.1M roller");
    EXPECT_FALSE(opponent_named("550k"));
}

}  // namespace
}  // namespace longbar
