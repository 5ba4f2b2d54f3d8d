#include <gmock/gmock.h>

#include <iostream>
#include <map>

#include "emulator/driver.hpp"
#include "emulator/fake_nes.hpp"
#include "emulator/scorings.hpp"
#include "host/shipped_players.hpp"
#include "support/files.hpp"

namespace longbar {
namespace {

using enum Overrun;
using namespace button;

OverrunForecast forecast_of(const Scoring& scoring) {
    return foresee_overrun(console_of(scoring), {.preview_hidden = scoring.preview_hidden}, kInTheWell, scoring.push);
}

struct Seen {
    Scoring scoring;
    Overrun overrun;
};

// What the original does. RealOverruns.AreThoseListed checks the list.
const std::vector<Seen> kSeen{
    {{19, 4}, None},
    {{120, 1}, None},
    {{170, 0}, None},
    {{156, 1, 1549, true}, Lag},
    {{154, 1, 1549}, Crash},  // the first crash: a single into level 155
    {{157, 1, 1541, true}, Lag},
    {{157, 1, 1549}, Crash},
    {{157, 1, 1549, false, 2}, Lag},
    {{165, 1}, Lag},
    {{169, 1}, Confetti},
    {{169, 1, 1541, true}, Confetti},
    {{169, 2}, Crash},
    {{168, 3}, Crash},
    {{181, 4}, Confetti},
    {{235, 1, 2600}, Lag},  // the count of additions is overwritten with the lines, and 00 stands for 256
    {{235, 4, 2699}, Lag},
    {{248, 0}, Lag},
    {{248, 0, 1541, false, 2}, Crash},
    {{250, 0}, Lag},
    {{250, 0, 1541, false, 0, 5}, Crash},
    {{255, 1, 3299}, None},  // the points are those of level 0
};

TEST(OverrunForecast, IsWhatTheOriginalDoes) {
    for (const auto& [scoring, overrun] : kSeen) {
        SCOPED_TRACE(fmt::format("{} rows on level {}", scoring.rows, scoring.level));
        const OverrunForecast ahead = forecast_of(scoring);
        EXPECT_EQ(name_of(ahead.worst()), name_of(overrun));
        EXPECT_EQ(ahead.may(None), overrun == None);
        EXPECT_EQ(ahead.crash_chance, overrun == Crash ? 1 : 0);
    }
}

TEST(OverrunForecast, IsTheSameFromTheLandingToTheScoring) {
    Console console = landed(console_of({154, 1, 1549}), kInTheWell, 0);
    for (; console.state != PlayState::GoalCheck; console.step(0)) {
        ASSERT_EQ(foresee_overrun(console, {}).crash_chance, 1) << "in state " << static_cast<int>(console.state);
    }
    EXPECT_EQ(foresee_overrun(console, {}).worst(), None);
}

TEST(OverrunForecast, AScoreBelowTheCapIsQuickerToAddTo) {
    Console console = console_of({154, 1, 1549});
    console.score = 0;
    EXPECT_EQ(foresee_overrun(console, {}, kInTheWell).worst(), None);
}

// The Dodger counts on this: it changes a move only where there is no time for a push-down.
TEST(OverrunForecast, ThePreviewOrAPushDownAlwaysAvertsACrash) {
    int need_push_down = 0;
    for (int level = 140; level <= kMaxLevel; ++level) {
        for (int rows = 0; rows <= kRowsInAClear; ++rows) {
            for (const int lines : {1541, 1549, 1599}) {
                const auto is_safe = [&](int push) {
                    return !forecast_of({level, rows, lines, false, push}).may(Crash) ||
                           !forecast_of({level, rows, lines, true, push}).may(Crash);
                };
                if (is_safe(0)) continue;
                ++need_push_down;
                EXPECT_TRUE(is_safe(2)) << rows << " rows on level " << level;
            }
        }
    }
    EXPECT_GT(need_push_down, 0);
}

// The original, which an emulator runs from a state written into its memory.
class RealOverruns : public testing::Test {
protected:
    void SetUp() override {
        const char* image = std::getenv("LONGBAR_ROM");
        if (image == nullptr) GTEST_SKIP() << "LONGBAR_ROM names no image of the game";
        const char* core = std::getenv("LONGBAR_CORE");
        nes = open_libretro(core != nullptr ? core : "", contents_of(image)).value();
        const auto player = load_player("dellacherie").value();
        Driver driver(*player, {.start_level = 19, .preview = false}, 1);
        for (int frame = 0; starts.size() < kStarts; ++frame) {
            nes->run_frame(driver.drive(nes->ram()).buttons);
            if (driver.playing() && frame % 7 == 0 && read_ram(nes->ram()).console->state == PlayState::Control) {
                starts.push_back(nes->save_state().value());
            }
        }
    }

    // Lands the piece, and watches what becomes of the frame that scores it.
    Overrun watch(std::size_t start, const Console& console, const Trimmings& trimmings, Buttons held = 0) {
        EXPECT_TRUE(nes->load_state(starts[start % kStarts]));
        write(console, trimmings);
        Console twin = read_ram(nes->ram()).console.value();
        for (; twin.state != PlayState::Garbage; twin.step(0)) nes->run_frame(held);
        if (has_scored()) return None;
        if (goes_on_with(held)) return Lag;
        return goes_on_with(kA) ? Confetti : Crash;  // A ends confetti that has begun
    }

    static constexpr std::size_t kStarts = 100;  // at other points of the music
    std::unique_ptr<Emulator> nes;
    std::vector<std::string> starts;

private:
    void write(const Console& console, const Trimmings& trimmings) {
        using namespace address;
        const Ram wanted = ram_of(console, trimmings);
        Ram ram = nes->ram();
        for (const auto& [at, bytes] : {std::pair(kPlayer, 32),
                                        {kField, 256},
                                        {kFastMusic, 1},
                                        {kPreviewHidden, 1},
                                        {kClearsBySize, 4},
                                        {kNextPiece, 1}}) {
            std::copy_n(wanted.begin() + at, bytes, ram.begin() + at);
        }
        nes->write_ram(ram);
    }

    bool goes_on_with(Buttons held) {
        for (int frame = 0; frame < 4 && !has_scored(); ++frame) nes->run_frame(held);
        return has_scored();
    }

    bool has_scored() const {
        const Reading reading = read_ram(nes->ram());
        return reading.screen == GameScreen::Play && !reading.lagging &&
               (reading.console->state >= PlayState::Garbage || reading.console->state == PlayState::Control);
    }
};

TEST_F(RealOverruns, AreThoseListed) {
    for (const auto& [scoring, overrun] : kSeen) {
        const Console console = landed(console_of(scoring), kInTheWell, scoring.push);
        EXPECT_EQ(name_of(watch(0, console, {.preview_hidden = scoring.preview_hidden})), name_of(overrun))
            << scoring.rows << " rows on level " << scoring.level;
    }
}

// Any piece at any height, with some of its rows filled round it. Most are on the levels where that clear is at risk.
Console random_landing(Random& random) {
    const int wanted_rows = random.below(5);
    Console console = Console::start({}, random.next());
    Placement at;
    do {
        const Piece piece = wanted_rows == 4 ? Piece::I : kPieces[random.below(kPieceCount)];
        at = spawn_placement(piece).turned(wanted_rows == 4 ? 1 : random.below(4));
        at = at.moved(random.between(-5, 4), random.below(kRows));
    } while (!Board{}.fits(at));
    for (int cell = random.between(3, 12) * kColumns; cell < kCells; ++cell) {
        console.field[cell] = cell % kColumns != at.x && random.chance(0.3) ? 1 : 0;
    }
    int rows = 0;
    int last_row = -1;
    for (const Cell cell : at.cells()) {
        if (rows == wanted_rows || cell.row <= last_row) continue;
        std::fill_n(console.field.begin() + cell.row * kColumns, kColumns, 1);
        last_row = cell.row;
        ++rows;
    }
    for (const Cell cell : at.cells()) console.field[field_index(cell)] = 0;

    const int first_at_risk = std::array{245, 152, 163, 163, 161}[rows];
    const int last_at_risk = rows == 0 ? kMaxLevel : first_at_risk + 22;
    console.level = random.chance(0.75) ? random.between(first_at_risk, last_at_risk) : random.between(100, kMaxLevel);
    console.lines = random.between(1400, 3300);
    if (random.chance(0.3)) console.lines = console.lines / 10 * 10 + 9;
    console.score = random.chance(0.9) ? kMaxoutScore : random.below(kMaxoutScore);
    console.redraw = Console::kRedrawIdle;
    return landed(console, at, random.chance(0.3) ? random.between(1, 16) : 0);
}

Trimmings random_trimmings(Random& random) {
    Trimmings trimmings{random.chance(0.5), random.chance(0.3)};
    for (std::uint8_t& tally : trimmings.clears_by_size) tally = 16 * random.below(10) + random.below(10);
    return trimmings;
}

// LONGBAR_STATES sets how many are tried. A jump to a wrong address is sometimes survived, and then looks like lag.
TEST_F(RealOverruns, AreForeseenInRandomStates) {
    const char* wanted = std::getenv("LONGBAR_STATES");
    const int states = wanted != nullptr ? std::stoi(wanted) : 200;
    std::map<std::string, std::array<int, 4>> seen_by_forecast;
    Random random(states);
    for (int state = 0; state < states; ++state) {
        const Console console = random_landing(random);
        const Trimmings trimmings = random_trimmings(random);
        const OverrunForecast ahead = foresee_overrun(console, trimmings);
        const Overrun seen = watch(state, console, trimmings);
        std::string name;
        for (const Overrun each : {None, Lag, Confetti, Crash}) {
            if (ahead.may(each)) name += fmt::format("{}{}", name.empty() ? "" : " or ", name_of(each));
        }
        ++seen_by_forecast[name][static_cast<int>(seen)];
        EXPECT_TRUE(ahead.may(seen) || (ahead.may(Crash) && seen == Lag))
            << "state " << state << ", level " << console.level << ": " << name << ", but " << name_of(seen);
        if (ahead.may(Confetti)) {
            EXPECT_EQ(name_of(watch(state, console, trimmings, kConfettiCure)), "lag") << "state " << state;
        }
    }
    std::cout << fmt::format("{:24}{:>9}{:>9}{:>9}{:>9}\n", "forecast \\ seen", "none", "lag", "confetti", "crash");
    for (const auto& [name, seen] : seen_by_forecast) {
        std::cout << fmt::format("{:24}{:9}{:9}{:9}{:9}\n", name, seen[0], seen[1], seen[2], seen[3]);
    }
}

}  // namespace
}  // namespace longbar
