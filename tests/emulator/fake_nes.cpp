#include "emulator/fake_nes.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "emulator/overrun.hpp"

namespace longbar {

using namespace button;

namespace {

void write_digits(std::int64_t number, std::span<std::uint8_t> bytes) {
    for (std::uint8_t& byte : bytes) {
        byte = number / 10 % 10 * 16 + number % 10;
        number /= 100;
    }
}

}  // namespace

Ram ram_of(const Console& console, const Trimmings& trimmings) {
    using namespace address;
    Ram ram{};
    ram[kRng] = console.generator.rng >> 8;
    ram[kRng + 1] = console.generator.rng & 0xFF;
    ram[kSpawnId] = console.generator.spawn_id;
    ram[kSpawnCount] = console.generator.spawn_count;
    ram[kFrameStage] = static_cast<std::uint8_t>(console.paused ? FrameStage::Pausing : FrameStage::Done);
    ram[kFrameCounter] = console.frame_counter & 0xFF;
    ram[kFrameCounter + 1] = console.frame_counter >> 8;
    ram[kRenderMode] = console.paused ? 0 : kRenderingPlay;
    ram[kPlayerCount] = 1;
    ram[kNextPiece] = index_of(spawn_orientation(console.next));
    ram[kGameMode] = static_cast<std::uint8_t>(RomScreen::Game);
    ram[kHeldButtons] = console.held;
    ram[kPreviewHidden] = trimmings.preview_hidden ? 1 : 0;
    ram[kFastMusic] = trimmings.fast_music ? 0xFF : 0;
    std::ranges::copy(trimmings.clears_by_size, ram.begin() + kClearsBySize);
    std::ranges::transform(console.field, ram.begin() + kField,
                           [](std::uint8_t kind) { return kind == 0 ? kEmptyTile : kFirstBlockTile + kind - 1; });

    const auto player = std::span(ram).subspan(kPlayer);
    player[kX] = console.falling.x;
    player[kY] = console.falling.y;
    player[kOrientation] = console.falling_hidden ? kOrientationCount : index_of(console.falling.orientation);
    player[kLevel] = console.level;
    player[kFall] = console.fall;
    player[kDas] = console.das;
    player[kState] = static_cast<std::uint8_t>(console.state);
    player[kRedraw] = console.redraw;
    player[kSoft] = console.soft;
    player[kPush] = console.push;
    write_digits(console.lines, player.subspan(kLines, 1));
    player[kLines + 1] = console.lines / 100;
    write_digits(console.shown_score(), player.subspan(kScore, 3));
    player[kClearedRows] = console.cleared_rows;
    if (console.state >= PlayState::TestRows && console.state <= PlayState::Score) {
        player[console.state == PlayState::TestRows ? kRowsTested : kWipeStep] = console.step_in_state;
    }
    for (int test = 0, row = std::max(console.falling.y - 2, 0); test < kRowsInAClear && row < kRows; ++test, ++row) {
        if ((console.wiped_rows & row_bit(row)) != 0) player[kWipedRows + test] = row;
    }
    return ram;
}

void FakeNes::run_frame(Buttons buttons) {
    constexpr int kLoadingFrames = 10;
    Console& console = state.console;
    if (state.fault == Fault::Halted) return;
    if (state.mode == RomScreen::Game && state.fault == Fault::None && !console.game_over()) {
        return play(buttons);
    }
    ++console.frame_counter;
    const Buttons pressed = buttons & ~std::exchange(console.held, buttons);
    if (state.fault == Fault::Lag || (state.fault == Fault::Confetti && buttons == kConfettiCure)) {
        state.fault = Fault::None;
    } else if (state.fault == Fault::None && ++state.frames_in_mode > kLoadingFrames) {
        run_menu(pressed);
    }
}

void FakeNes::play(Buttons buttons) {
    Console& console = state.console;
    if ((buttons & ~console.held & kSelect) != 0) state.trimmings.preview_hidden = !state.trimmings.preview_hidden;
    const Console before = console;
    console.step(buttons);
    if (before.state == PlayState::Lock) state.trimmings.fast_music = calls_for_fast_music(console);
    if (console.state != PlayState::GoalCheck || before.state == PlayState::GoalCheck) return;
    const OverrunForecast ahead = foresee_overrun(before, state.trimmings);
    state.trimmings.fast_music = calls_for_fast_music(console);
    if (!ahead.may(Overrun::None)) state.fault = Fault::Lag;
    if (ahead.may(Overrun::Confetti)) state.fault = Fault::Confetti;
    if (ahead.may(Overrun::Crash)) state.fault = Fault::Halted;
}

void FakeNes::run_menu(Buttons pressed) {
    if (state.mode == RomScreen::LevelMenu) return run_level_menu(pressed);
    if (state.mode == RomScreen::TypeMenu && (pressed & kSideways) != 0) state.b_type = pressed == kRight;
    if (pressed != kStart) return;
    const auto following = static_cast<RomScreen>(static_cast<int>(state.mode) + 1);
    enter(state.mode == RomScreen::Game ? RomScreen::LevelMenu : following);
}

void FakeNes::run_level_menu(Buttons pressed) {
    const int step = pressed == kRight ? 1 : pressed == kLeft ? -1 : pressed == kDown ? 5 : pressed == kUp ? -5 : 0;
    if (state.level_cursor + step >= 0 && state.level_cursor + step <= 9) state.level_cursor += step;
    if (pressed != kStart || state.b_type) return;
    const Console menu = state.console;
    const int level = state.level_cursor + (menu.held == (kA | kStart) ? 10 : 0);
    state.console = Console::start({.start_level = level}, menu.frame_counter);
    state.console.frame_counter = menu.frame_counter;
    ++games;
    enter(RomScreen::Game);
}

void FakeNes::enter(RomScreen mode) {
    state.mode = mode;
    state.frames_in_mode = 0;
}

void FakeNes::reset() {
    state = {};
    ++resets;
}

Ram FakeNes::ram() const {
    constexpr std::uint8_t kUpdatingThePlayer = 4;
    Ram ram = ram_of(state.console, state.trimmings);
    ram[address::kGameMode] = static_cast<std::uint8_t>(state.mode);
    if (state.fault == Fault::Lag || state.fault == Fault::Confetti) ram[address::kFrameStage] = kUpdatingThePlayer;
    return ram;
}

Result<std::string> FakeNes::save_state() const {
    return std::string(reinterpret_cast<const char*>(&state), sizeof state);
}

Status FakeNes::load_state(std::string_view bytes) {
    if (bytes.size() != sizeof state) return tl::unexpected(Error{"not a state"});
    std::memcpy(&state, bytes.data(), sizeof state);
    return {};
}

std::string fake_image(std::string_view table) {
    using namespace std::string_view_literals;
    constexpr auto kHeader = "NES\x1A\2\1\0\0\0\0\0\0\0\0\0\0"sv;
    constexpr auto kJumpToItself = "\x4C\x00\x80"sv;
    constexpr auto kVectors = "\x00\x80\x00\x80\x00\x80"sv;
    std::string program = std::string(kJumpToItself).append(table);
    program.resize(0x8000 - kVectors.size());
    return std::string(kHeader).append(program).append(kVectors).append(0x2000, '\0');
}

}  // namespace longbar
