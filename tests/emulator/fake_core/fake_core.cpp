// A FakeNes as a libretro core, so that `longbar rom` runs without the game. It crashes on level 1.

#include <libretro.h>

#include <cstdlib>
#include <cstring>

#include "emulator/fake_nes.hpp"

namespace {

using namespace longbar;

FakeNes nes;
Ram ram;
retro_environment_t environment;
retro_video_refresh_t show;
retro_input_state_t is_down;

Buttons read_pad() {
    Buttons buttons = 0;
    for (const unsigned id : {RETRO_DEVICE_ID_JOYPAD_A, RETRO_DEVICE_ID_JOYPAD_B, RETRO_DEVICE_ID_JOYPAD_SELECT,
                              RETRO_DEVICE_ID_JOYPAD_START, RETRO_DEVICE_ID_JOYPAD_UP, RETRO_DEVICE_ID_JOYPAD_DOWN,
                              RETRO_DEVICE_ID_JOYPAD_LEFT, RETRO_DEVICE_ID_JOYPAD_RIGHT}) {
        buttons = 2 * buttons + is_down(0, RETRO_DEVICE_JOYPAD, 0, id);
    }
    return buttons;
}

}  // namespace

unsigned retro_api_version() { return RETRO_API_VERSION; }
void retro_get_system_info(retro_system_info* about) {
    *about = {.need_fullpath = std::getenv("FAKE_CORE_NEEDS_A_PATH") != nullptr};
}
void retro_set_environment(retro_environment_t callback) { environment = callback; }
void retro_set_video_refresh(retro_video_refresh_t callback) { show = callback; }
void retro_set_input_state(retro_input_state_t callback) { is_down = callback; }
void retro_set_audio_sample(retro_audio_sample_t /*callback*/) {}
void retro_set_audio_sample_batch(retro_audio_sample_batch_t /*callback*/) {}
void retro_set_input_poll(retro_input_poll_t /*callback*/) {}
void retro_set_controller_port_device(unsigned /*port*/, unsigned /*device*/) {}
void retro_init() {}
void retro_deinit() {}
void retro_unload_game() {}
void retro_reset() { nes.reset(); }
void* retro_get_memory_data(unsigned /*id*/) { return ram.data(); }
std::size_t retro_get_memory_size(unsigned /*id*/) { return ram.size(); }
std::size_t retro_serialize_size() { return sizeof nes.state; }

bool retro_load_game(const retro_game_info* /*game*/) {
    nes = {};
    ram = {};
    retro_pixel_format format = RETRO_PIXEL_FORMAT_XRGB8888;
    return environment(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &format);
}

void retro_run() {
    constexpr std::array<std::uint32_t, 4> kPixels{0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF};
    nes.run_frame(read_pad());
    if (nes.state.console.level == 1 && nes.state.console.lines > 0) nes.state.fault = FakeNes::Fault::Halted;
    ram = nes.ram();
    show(kPixels.data(), 2, 2, 2 * sizeof(std::uint32_t));
}

bool retro_serialize(void* data, std::size_t size) {
    std::memcpy(data, nes.save_state()->data(), size);
    return true;
}

bool retro_unserialize(const void* data, std::size_t size) {
    const bool loaded = nes.load_state({static_cast<const char*>(data), size}).has_value();
    ram = nes.ram();
    return loaded;
}
