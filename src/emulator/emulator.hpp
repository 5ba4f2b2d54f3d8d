#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/result.hpp"
#include "draw/picture.hpp"
#include "emulator/ram.hpp"

namespace longbar {

// An NES with a game in it, without sound.
class Emulator {
public:
    virtual ~Emulator() = default;

    virtual void run_frame(Buttons buttons) = 0;
    virtual void reset() = 0;

    virtual Ram ram() const = 0;
    virtual void write_ram(const Ram& ram) = 0;

    // The screen after the last frame, with each pixel made `scale` wide and high.
    virtual Picture picture(int scale) const = 0;

    // The whole console, in the emulator's own format.
    virtual Result<std::string> save_state() const = 0;
    virtual Status load_state(std::string_view state) = 0;
};

// The path of the installed core.
Result<std::string> find_nestopia();

// Loads a libretro core, or the installed Nestopia if the path is empty, and switches the console on.
// The interface of libretro is global, so a process has one at a time.
Result<std::unique_ptr<Emulator>> open_libretro(const std::string& core_path, std::string_view image);

}  // namespace longbar
