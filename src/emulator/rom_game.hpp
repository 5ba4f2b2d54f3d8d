#pragma once

#include "emulator/driver.hpp"
#include "emulator/emulator.hpp"

namespace longbar {

// One game on an Emulator, a frame at a time, from wherever the console stands.
class RomGame {
public:
    // Enough for an ending, a hang and a reset, and the longest wait in the menus.
    static constexpr int kMaxFramesToStart = 10'000;

    RomGame(Emulator& emulator, Driver driver)
        : emulator_(emulator), driver_(std::move(driver)), order_(driver_.drive(emulator.ram())) {}

    // Runs the console until a piece is under control.
    Status start();
    void step();

    bool over() const { return !driver_.playing(); }
    const Driver& driver() const { return driver_; }

private:
    Emulator& emulator_;
    Driver driver_;
    Order order_;
};

}  // namespace longbar
