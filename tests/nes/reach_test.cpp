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
    bool pal = false;
    int taps = 0;   // in this run, or 0 between runs
    int clock = 0;  // tapping: frames since the run began; DAS: frames until a direction may be pressed afresh
    Buttons side = 0;

    int second() const { return pal ? 50 : 60; }
    int beat() const { return pal ? 4 : 6; }

    bool tap(int hz, bool pressed) {
        const int due = (second() * taps + hz - 1) / hz;
        if (pressed && clock < due) return false;
        if (!pressed && clock == due) *this = {pal};
        if (pressed) ++taps;
        if (taps > 0) ++clock;
        if (clock == second()) *this = {pal};  // a second later, the pattern starts again
        return true;
    }

    // `taps` is here the frames since a held key shifted, and `side` that key.
    bool quick_tap(const Console& console, const Console& after, int age, Buttons buttons) {
        const bool shifted = after.falling.x != console.falling.x;
        const Buttons sideways = buttons & kSideways;
        if (taps == 0 || (taps == 1 && sideways != 0)) {
            side = sideways;
            taps = shifted && (console.held & sideways) != 0 ? 1 : 0;
            return hold(console, age, buttons);
        }
        if ((buttons & ~console.held & (kA | kB)) != 0 && age % beat() != 0) return false;
        clock = std::max(clock - 1, 0);
        if (++taps <= 3) return sideways == 0;
        taps = 0;
        clock = 3 * beat() - 1 - age % beat();  // the next fresh press is on the third beat from here
        return sideways == side && shifted;
    }

    bool hold(const Console& console, int age, Buttons buttons) {
        const Buttons pressed = buttons & ~console.held;
        const bool lets_go = (console.held & kSideways) != 0 && (buttons & kSideways) == 0;
        if ((pressed != 0 && age % beat() != 0) || (lets_go && console.das < (pal ? 11 : 15))) return false;
        if ((pressed & kSideways) != 0 && std::exchange(clock, 3 * beat()) > 0) return false;
        clock = std::max(clock - 1, 0);
        return true;
    }
};

std::uint64_t key_of(const Console& console, Fingers fingers, bool das) {
    std::uint64_t key = das ? console.das : 0;
    for (const int part :
         {index_of(console.falling.orientation), console.falling.x * kRows + console.falling.y, int{console.fall},
          int{console.soft}, (console.held & (das ? kSideways : kDown)) + 8 * (fingers.taps > 0 ? fingers.side : 0),
          fingers.taps, fingers.clock}) {
        key = key << 8 | (part & 0xFF);
    }
    return key;
}

// Tries every combination of buttons on every frame.
Reached brute_force(const Situation& situation) {
    const InputLimits limits = situation.rules.limits;
    std::vector<Buttons> inputs{0, kLeft, kRight, kA, kB, kLeft | kA, kLeft | kB, kRight | kA, kRight | kB};
    if (!limits.das && situation.level >= 16 && situation.gravity().rows == 1) inputs.push_back(kDown);
    std::vector<std::pair<Console, Fingers>> states{{console_at(situation), {situation.rules.region == Region::Pal}}};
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
                if (!limits.das && pressed != buttons && buttons != kDown) continue;
                Console after = console;
                after.step(buttons);
                const bool allowed = limits.quick_tap ? moved.quick_tap(console, after, age, buttons)
                                     : limits.das     ? moved.hold(console, age, buttons)
                                                      : moved.tap(limits.tap_hz, pressed != 0);
                if (!allowed) continue;
                if (!limits.das && pressed != 0 && inputs_between(after.falling, console.falling) == 0 &&
                    (pressed != kDown || fingers.second() % limits.tap_hz != 0)) {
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
    situation.rules.limits.quick_tap = das && random.chance(0.5);
    situation.rules.preview = random.chance(0.8);
    situation.rules.killscreen = 39;
    if (random.chance(0.3)) situation.rules = in_region(situation.rules, Region::Pal);
    situation.das_charge = std::min<int>(situation.das_charge, situation.rules.timing().full_charge);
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
        if (!GetParam() && count % 3 == 0) {
            situation.rules.limits.plain_moves = true;
            situation.rules.limits.reaction_frames = random.between(0, 30);
        }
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

// Listing the moves has a search of its own under DAS.
TEST(Reach, ListsUnderDasWhatASnapshotAtTheEndHolds) {
    Random random(4);
    for (int count = 0; count < 3000; ++count) {
        Situation situation = random_situation(random, true);
        situation.rules.limits.quick_tap = false;
        if (count % 20 == 0) situation.level = random.between(0, 12);
        if (count % 50 == 1) situation.board = {}, situation.lines = 0;
        const Reach reach(situation);
        std::vector<Falling> starts = reach.at_age(spawned(situation), random.between(0, 30)).states;
        random.shuffle(std::span(starts));
        starts.resize(std::min<std::size_t>(starts.size(), 3));
        starts.push_back(spawned(situation));
        for (const Falling& from : starts) {
            ASSERT_TRUE(std::ranges::equal(reach.moves(from), reach.at_age(from, 10'000).locked))
                << "from frame " << from.age << " at " << from.at << ": " << described(situation);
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

TEST(Reach, AQuickTapGetsAPieceOverAStackThatHoldingCannot) {
    Situation situation{.piece = Piece::I, .level = 19, .lines = 1, .das_charge = kFullCharge};
    situation.rules.limits.das = true;
    const auto highest_cleared = [&] {
        int height = 0;
        for (Situation now = situation; height < kRows; ++height) {
            now.board.columns[1] = (Column{1} << (height + 1)) - 1;
            if (!reached_by(legal_moves(now)).contains({turned(spawn_orientation(Piece::I), 1), 0, 18})) break;
        }
        return height;
    };
    const int by_holding = highest_cleared();
    situation.rules.limits.quick_tap = true;
    EXPECT_GT(highest_cleared(), by_holding);
}

// Plain moves as docs/nes.md words them: each is a list of frames with their buttons.
using Script = std::map<int, Buttons>;

std::vector<Script> with_a_run(const Script& script, int first_frame, int gap, int before_frame) {
    std::vector<Script> longer;
    for (int shifts = -9; shifts <= 9; ++shifts) {
        for (const std::vector<Buttons>& turns : {std::vector<Buttons>{}, {kA}, {kB}, {kA, kA}}) {
            Script run = script;
            for (int tap = 0; tap < std::abs(shifts); ++tap)
                run[first_frame + tap * gap] |= shifts < 0 ? kLeft : kRight;
            for (int tap = 0; tap < std::ssize(turns); ++tap) run[first_frame + tap * gap] |= turns[tap];
            if (run.empty() || run.rbegin()->first < before_frame) longer.push_back(run);
        }
    }
    return longer;
}

// Where the piece locks and on which frame, if every tap is made and moves it.
std::optional<std::pair<Placement, int>> play(const Situation& situation, const Script& script) {
    Console console = console_at(situation);
    int frame = 0;
    for (; console.state == PlayState::Control; ++frame) {
        const Buttons buttons = script.contains(frame) ? script.at(frame) : 0;
        const Placement before = console.falling;
        console.step(buttons);
        if (inputs_between(before, console.falling) != std::popcount(buttons)) return std::nullopt;
    }
    if ((!script.empty() && script.rbegin()->first >= frame) || !situation.board.fits(console.falling))
        return std::nullopt;
    return std::pair(console.falling, frame);
}

Reached plain_by_scripts(const Situation& situation) {
    const int gap = 60 / situation.rules.limits.tap_hz;
    const int reaction = situation.rules.limits.reaction_frames;
    const auto free_from = [&](const Script& script) { return script.empty() ? 0 : script.rbegin()->first + gap; };
    Reached reached;
    const auto finish = [&](Script script, int tucks_from, int locks_by) {
        const auto note = [&] {
            const auto end = play(situation, script);
            if (end && end->second <= locks_by) reached[end->first] = 0;
        };
        note();
        for (int frame = std::max(tucks_from, free_from(script)); frame < std::min(locks_by, 42);
             script.erase(frame++)) {
            for (const int tap : {+kLeft, +kRight, +kA, +kB, kLeft | kA, kLeft | kB, kRight | kA, kRight | kB}) {
                script[frame] = tap;
                note();
            }
        }
    };
    for (const Script& first : with_a_run({}, 0, gap, reaction)) {
        finish(first, 0, reaction);
        const int adjusts = std::max(reaction, free_from(first));
        for (const Script& both : with_a_run(first, adjusts, gap, 42)) finish(both, adjusts, 42);
    }
    return reached;
}

TEST(PlainMoves, AreTwoRunsAndATuck) {
    Random random(4);
    int fewer = 0;
    for (int count = 0; count < 24; ++count) {
        Situation situation = random_situation(random, false);
        situation.piece = std::array{Piece::T, Piece::J, Piece::L}[count % 3];
        situation.level = count % 2 == 0 ? 19 : 29;
        situation.rules = {
            .limits = {.tap_hz = std::array{10, 15, 30}[random.below(3)], .reaction_frames = count % 4 * 3}};
        const std::size_t all = legal_moves(situation).size();
        situation.rules.limits.plain_moves = true;
        ASSERT_EQ(reached_by(legal_moves(situation)), plain_by_scripts(situation)) << described(situation);
        fewer += legal_moves(situation).size() < all ? 1 : 0;
    }
    EXPECT_GT(fewer, 0);
}

TEST(Killscreen, DownAddsARowEveryOtherPassOfThree) {
    Console console = console_at({.level = 39, .lines = 1, .rules = {.killscreen = 39}});
    for (const auto& [row, push] : {std::pair(3, 1), std::pair(5, 2), std::pair(8, 4)}) {
        console.step(kDown);
        EXPECT_EQ(console.falling.y, row);
        EXPECT_EQ(console.push, push);
    }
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
