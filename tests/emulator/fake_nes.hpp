#pragma once

#include "emulator/emulator.hpp"

namespace longbar {

// The memory of the original game in this state.
Ram ram_of(const Console& console, const Trimmings& trimmings = {});

// Our Console behind menus like the game's, with the faults of a real one on call. Of itself, it does the worst
// that is forecast for a scoring frame.
class FakeNes : public Emulator {
public:
    enum class Fault : std::uint8_t {
        None,
        Lag,       // the next frame does not advance the game
        Halted,    // nothing changes until a reset
        Spinning,  // only the frame counter does
        Confetti,  // likewise, until the cure is held
    };

    struct State {
        RomScreen mode = RomScreen::Legal;
        int frames_in_mode = 0;
        bool b_type = true;
        int level_cursor = 7;
        Fault fault = Fault::None;
        Console console;  // in the menus, it keeps the frame counter and the pad
        Trimmings trimmings;
    };

    State state;
    int resets = 0;
    int games = 0;

    void run_frame(Buttons buttons) override;
    void reset() override;
    Ram ram() const override;
    void write_ram(const Ram& ram) override { state.console = read_ram(ram).console.value(); }
    Picture picture(int scale) const override { return {256 * scale, 240 * scale}; }
    Result<std::string> save_state() const override;
    Status load_state(std::string_view bytes) override;

private:
    void play(Buttons buttons);
    void enter(RomScreen mode);
    void run_menu(Buttons pressed);
    void run_level_menu(Buttons pressed);
};

// An image that holds nothing of the game but one table, and whose program loops for ever.
std::string fake_image(std::string_view table);

inline constexpr std::string_view kNtscGravity = "\x30\x2B\x26\x21\x1C\x17\x12\x0D\x08\x06";
inline constexpr std::string_view kPalGravity = "\x24\x20\x1D\x19\x16\x12\x0F\x0B\x07\x05";

}  // namespace longbar
