#include "emulator/rom_game.hpp"

#include "core/text.hpp"

namespace longbar {

Status RomGame::start() {
    for (int frame = 0; frame < kMaxFramesToStart && !driver_.playing(); ++frame) step();
    if (driver_.playing()) return {};
    return fail("no game started in {} frames; expected the menus and the memory map of Nintendo's Tetris",
                with_commas(kMaxFramesToStart));
}

void RomGame::step() {
    if (order_.reset) emulator_.reset();
    emulator_.run_frame(order_.buttons);
    order_ = driver_.drive(emulator_.ram());
}

}  // namespace longbar
