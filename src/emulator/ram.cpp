#include "emulator/ram.hpp"

#include <algorithm>
#include <span>

namespace longbar {

namespace {

using namespace address;
using Bytes = std::span<const std::uint8_t>;

// TetrisGYM drops the original's unused second player, and with it the count of players and the copy at kPlayer.
constexpr int kGymPlayer = 0x40;
constexpr int kGymScore = 0x0C;  // eight digits, from version 5

bool is_gym(const Ram& ram) { return ram[kPlayerCount] == 0; }
Bytes player_block(const Ram& ram) { return Bytes(ram).subspan(is_gym(ram) ? kGymPlayer : kPlayer); }

// Two decimal digits a byte, low byte first.
std::int64_t read_digits(Bytes bytes) {
    std::int64_t number = 0;
    for (std::size_t i = bytes.size(); i-- > 0;) number = 100 * number + 10 * (bytes[i] >> 4) + (bytes[i] & 15);
    return number;
}

// Each version of TetrisGYM keeps the score in one of the two places, and leaves the other at 0.
std::int64_t read_score(const Ram& ram) {
    const std::int64_t score = read_digits(player_block(ram).subspan(kScore, 3));
    return is_gym(ram) && score == 0 ? read_digits(Bytes(ram).subspan(kGymScore, 4)) : score;
}

// Tiles that are no piece's, such as the curtain, count as the first kind.
std::uint8_t kind_of(std::uint8_t tile) {
    if (tile >= kEmptyTile) return 0;
    return tile >= kFirstBlockTile && tile < kFirstBlockTile + 3 ? tile - kFirstBlockTile + 1 : 1;
}

// A hidden piece has lost its orientation, and gets the O's.
std::optional<Placement> read_falling(Bytes player, PlayState state) {
    if (player[kX] >= kColumns || player[kY] >= kRows || player[kOrientation] > kOrientationCount) return std::nullopt;
    const bool hidden = player[kOrientation] == kOrientationCount;
    const Orientation orientation = hidden ? spawn_orientation(Piece::O) : Orientation{player[kOrientation]};
    const Placement falling = Placement{orientation}.moved(player[kX], player[kY]);
    if (hidden ? state <= PlayState::Lock : !Board{}.fits(falling)) return std::nullopt;
    return falling;
}

void read_clear(Bytes player, Console& console) {
    if (console.state < PlayState::TestRows || console.state > PlayState::Score) return;
    const bool testing = console.state == PlayState::TestRows;
    console.step_in_state = testing ? player[kRowsTested] % kRowsInAClear : player[kWipeStep];
    console.cleared_rows = std::min<int>(player[kClearedRows], testing ? console.step_in_state : kRowsInAClear);
    for (const int row : player.subspan(kWipedRows, testing ? console.step_in_state : kRowsInAClear)) {
        if (row > 0 && row < kRows) console.wiped_rows |= row_bit(row);
    }
}

std::optional<Console> read_console(const Ram& ram) {
    const Bytes player = player_block(ram);
    const PlayState state{player[kState]};
    if ((state < PlayState::Control || state > PlayState::Spawn) && state != PlayState::GameOver) return std::nullopt;
    const auto falling = read_falling(player, state);
    if (!falling || ram[kNextPiece] >= kOrientationCount) return std::nullopt;

    Console console{
        .falling = *falling,
        .falling_hidden = player[kOrientation] == kOrientationCount,
        .next = piece_of(Orientation{ram[kNextPiece]}),
        .state = state,
        .level = player[kLevel],
        .lines = 100 * player[kLines + 1] + read_digits(player.subspan(kLines, 1)),
        .score = read_score(ram),
        .generator = {static_cast<std::uint16_t>(ram[kRng] << 8 | ram[kRng + 1]), ram[kSpawnCount], ram[kSpawnId]},
        .held = ram[kHeldButtons],
        .das = player[kDas],
        .fall = player[kFall],
        .soft = static_cast<std::int8_t>(player[kSoft]),
        .push = player[kPush],
        .redraw = player[kRedraw],
    };
    std::ranges::transform(Bytes(ram).subspan(kField, console.field.size()), console.field.begin(), kind_of);
    read_clear(player, console);
    return console;
}

Trimmings read_trimmings(const Ram& ram) {
    Trimmings trimmings{ram[kPreviewHidden] != 0, ram[kFastMusic] != 0};
    std::copy_n(ram.begin() + kClearsBySize, kRowsInAClear, trimmings.clears_by_size.begin());
    return trimmings;
}

GameScreen game_screen(const Ram& ram) {
    const FrameStage stage{ram[kFrameStage]};
    const Bytes player = player_block(ram);
    if (stage == FrameStage::Blank || stage > FrameStage::Last) return GameScreen::Unknown;
    if (stage == FrameStage::Dealt) {
        const bool hanging = std::ranges::any_of(kRegions, [&](Region region) {
            return static_cast<std::int8_t>(player[kSoft]) == -timing_of(region).first_piece_frames;
        });
        return hanging && ram[kRenderMode] == kRenderingPlay ? GameScreen::Play : GameScreen::Unknown;
    }
    if (ram[kRenderMode] != kRenderingPlay)
        return stage == FrameStage::Pausing ? GameScreen::Paused : GameScreen::Ending;
    return player[kState] == 0 || PlayState{player[kState]} == PlayState::GameOver ? GameScreen::Ending
                                                                                   : GameScreen::Play;
}

GameScreen screen_of(const Ram& ram) {
    switch (RomScreen{ram[kGameMode]}) {
        case RomScreen::Legal:
        case RomScreen::Title:
        case RomScreen::Demo:
        case RomScreen::DemoStart: return GameScreen::Title;
        case RomScreen::TypeMenu: return GameScreen::TypeMenu;
        case RomScreen::LevelMenu: return GameScreen::LevelMenu;
        case RomScreen::Game: return game_screen(ram);
    }
    return GameScreen::Unknown;
}

}  // namespace

Reading read_ram(const Ram& ram) {
    Reading reading{screen_of(ram), static_cast<std::uint16_t>(ram[kFrameCounter + 1] << 8 | ram[kFrameCounter])};
    if (reading.screen != GameScreen::Play && reading.screen != GameScreen::Paused &&
        reading.screen != GameScreen::Ending) {
        return reading;
    }
    reading.console = read_console(ram);
    if (!reading.console)
        return {reading.screen == GameScreen::Play ? GameScreen::Unknown : reading.screen, reading.frame_counter};
    reading.console->frame_counter = reading.frame_counter;
    reading.console->paused = reading.screen == GameScreen::Paused;
    reading.lagging = reading.screen == GameScreen::Play && FrameStage{ram[kFrameStage]} > FrameStage::Done;
    if (reading.screen == GameScreen::Ending && !reading.console->game_over()) reading.console.reset();
    if (reading.console && !is_gym(ram)) reading.trimmings = read_trimmings(ram);
    return reading;
}

}  // namespace longbar
