#include "nes/reach.hpp"

#include <gtest/gtest.h>

#include <map>
#include <unordered_set>

#include "nes/pilot.hpp"
#include "support/boards.hpp"
#include "support/consoles.hpp"

namespace longbar {
namespace {

using namespace button;

// Each placement, and the most charge that it can leave.
using Reached = std::map<Placement, int>;

Reached reached_by(const MoveList& moves) {
    Reached reached;
    for (const Move move : moves) EXPECT_TRUE(reached.emplace(move.placement, move.das_charge).second);
    return reached;
}

// The input limits as docs/nes.md words them, sharing nothing with the search.
struct Fingers {
    int taps = 0;   // in this run, or 0 between runs
    int clock = 0;  // tapping: frames since the run began; DAS: frames until a direction may be pressed afresh

    bool tap(int hz, bool pressed) {
        const int due = (60 * taps + hz - 1) / hz;
        if (pressed && clock < due) return false;
        if (!pressed && clock == due) *this = {};
        if (pressed) ++taps;
        if (taps > 0) ++clock;
        if (clock == 60) *this = {};  // a second later, the pattern starts again
        return true;
    }

    bool hold(const Console& console, int age, Buttons buttons) {
        const Buttons pressed = buttons & ~console.held;
        const bool lets_go = (console.held & kSideways) != 0 && (buttons & kSideways) == 0;
        if ((pressed != 0 && age % 6 != 0) || (lets_go && console.das < 15)) return false;
        if ((pressed & kSideways) != 0 && std::exchange(clock, 18) > 0) return false;
        clock = std::max(clock - 1, 0);
        return true;
    }
};

std::uint64_t key_of(const Console& console, Fingers fingers, bool das) {
    std::uint64_t key = das ? console.das : 0;
    for (const int part :
         {index_of(console.falling.orientation), console.falling.x * kRows + console.falling.y, int{console.fall},
          int{console.soft}, console.held & (das ? kSideways : kDown), fingers.taps, fingers.clock}) {
        key = key << 8 | (part & 0xFF);
    }
    return key;
}

// Tries every combination of buttons on every frame.
Reached brute_force(const Situation& situation) {
    const InputLimits limits = situation.rules.limits;
    std::vector<Buttons> inputs{0, kLeft, kRight, kA, kB, kLeft | kA, kLeft | kB, kRight | kA, kRight | kB};
    if (!limits.das && situation.level >= 16) inputs.push_back(kDown);
    std::vector<std::pair<Console, Fingers>> states{{console_at(situation), {}}};
    if (spawned(situation).may_prehold) {
        for (const Buttons held : {kLeft, kRight}) states.emplace_back(states[0]).first.held = held;
    }
    Reached reached;
    for (int age = 0; !states.empty(); ++age) {
        std::unordered_set<std::uint64_t> seen;
        for (const auto& [console, fingers] : std::exchange(states, {})) {
            for (const Buttons buttons : inputs) {
                const Buttons pressed = buttons & ~console.held;
                Fingers moved = fingers;
                if (limits.das ? !moved.hold(console, age, buttons) : !moved.tap(limits.tap_hz, pressed != 0)) continue;
                if (!limits.das && pressed != buttons && buttons != kDown) continue;
                Console after = console;
                after.step(buttons);
                if (!limits.das && pressed != 0 && inputs_between(after.falling, console.falling) == 0 &&
                    (pressed != kDown || 60 % limits.tap_hz != 0)) {
                    continue;  // a press that moves nothing does not keep a run going
                }
                if (after.state == PlayState::Control) {
                    if (seen.insert(key_of(after, moved, limits.das)).second) states.emplace_back(after, moved);
                } else if (situation.board.fits(after.falling)) {
                    int& charge = reached[after.falling];
                    if (limits.das) charge = std::max<int>(charge, after.das);
                }
            }
        }
    }
    return reached;
}

Situation random_situation(Random& random, bool das) {
    constexpr std::array kLevels{8, 9, 12, 15, 18, 18, 18, 19, 19, 19, 29, 29, 39};
    Situation situation{.board = random_board(random, random.between(3, kRows)),
                        .piece = kPieces[random.below(kPieceCount)],
                        .level = kLevels[random.below(kLevels.size())],
                        .lines = 1,
                        .das_charge = static_cast<std::uint8_t>(das ? random.between(0, kFullCharge) : 0)};
    if (random.chance(0.2)) situation.board.fill(-random.between(1, 2), random.below(kColumns));
    situation.rules.limits = {random.chance(0.3) ? kMaxTapRate : random.between(6, kMaxTapRate), das};
    situation.rules.preview = random.chance(0.8);
    situation.rules.killscreen = 39;
    return situation;
}

testing::Message described(const Situation& situation) {
    return testing::Message() << letter_of(situation.piece) << " at level " << situation.level << ", "
                              << describe(situation.rules) << situation.board;
}

class ReachTest : public testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(, ReachTest, testing::Bool(), [](const auto& test) { return test.param ? "Das" : "Taps"; });

TEST_P(ReachTest, EqualsABruteForceSearchOverButtons) {
    Random random(1);
    for (int count = GetParam() ? 300 : 80; count > 0; --count) {
        const Situation situation = random_situation(random, GetParam());
        ASSERT_EQ(reached_by(legal_moves(situation)), brute_force(situation)) << described(situation);
    }
}

TEST_P(ReachTest, ThePilotLandsEveryMove) {
    Random random(2);
    for (int count = 0; count < (GetParam() ? 100 : 300); ++count) {
        Situation situation = random_situation(random, GetParam());
        if (count % 25 == 0) situation.level = random.between(0, 7);
        if (count % 10 == 1) situation.rules.limits.tap_hz = random.between(1, 5);
        for (const Move move : legal_moves(situation)) {
            Console console = console_at(situation);
            Pilot pilot(situation);
            console.held = pilot.prehold(spawned(situation), move);
            while (console.state == PlayState::Control) {
                const auto buttons = pilot.steer(console, move);
                ASSERT_TRUE(buttons) << "charge " << int{move.das_charge} << " at " << move.placement << " from frame "
                                     << pilot.falling(console).age << " at " << console.falling << ": "
                                     << described(situation);
                console.step(*buttons);
            }
            ASSERT_EQ(console.falling, move.placement) << described(situation);
            ASSERT_GE(console.das, move.das_charge) << described(situation);
        }
    }
}

TEST(Reach, MatchesTheBruteForceAtLevelZeroAndOnTheFirstPiece) {
    Random random(3);
    const Situation slow{.board = random_board(random, 16), .piece = Piece::L, .level = 0};
    EXPECT_EQ(reached_by(legal_moves(slow)), brute_force(slow));
    const Situation first{.piece = Piece::I, .level = 29, .rules = {.limits = {.tap_hz = 7}}};
    EXPECT_EQ(reached_by(legal_moves(first)), brute_force(first));
    EXPECT_EQ(legal_moves(first).size(), 17);
}

TEST(Reach, FindsTucksAndSpins) {
    const Board overhang = drawn_board(
        "##........"
        "..........");
    const Placement tuck{spawn_orientation(Piece::I), 2, 19};
    EXPECT_TRUE(reached_by(legal_moves({.board = overhang, .piece = Piece::I, .level = 18})).contains(tuck));

    const Board slot = drawn_board(
        "####..####"
        "###...####"
        "####.#####");
    const Placement spin{spawn_orientation(Piece::T), 4, 18};
    EXPECT_TRUE(reached_by(legal_moves({.board = slot, .piece = Piece::T, .level = 18})).contains(spin));
}

TEST(Pilot, SoftDropsWhereGravityIsSlow) {
    const Situation situation{.piece = Piece::O, .level = 0, .lines = 1};
    Console console = console_at(situation);
    Pilot pilot(situation);
    int frames = 0;
    for (; console.state == PlayState::Control; ++frames)
        console.step(*pilot.steer(console, legal_moves(situation)[0]));
    EXPECT_LT(frames, 60);
}

TEST(Killscreen, PiecesFallTwoRowsAFrameFromItsLevel) {
    for (const auto& [level, rows] : {std::pair(38, 3), std::pair(39, 6)}) {
        Console console = console_at({.level = level, .lines = 1, .rules = {.killscreen = 39}});
        for (int frame = 0; frame < 3; ++frame) console.step(0);
        EXPECT_EQ(console.falling.y, rows);
    }
}

}  // namespace
}  // namespace longbar
