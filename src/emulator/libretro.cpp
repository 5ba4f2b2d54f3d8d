#include <libretro.h>

#include <algorithm>
#include <map>

#include "emulator/emulator.hpp"
#include "host/files.hpp"
#include "host/libretro_cores.hpp"
#include "host/shared_library.hpp"

namespace longbar {

namespace {

// The core's own function of the same name as a declaration of libretro.h.
#define LONGBAR_RETRO(function) reinterpret_cast<decltype(&(function))>(library_.symbol(#function))

constexpr std::array kRequiredFunctions{
    "retro_api_version",
    "retro_get_system_info",
    "retro_set_environment",
    "retro_set_video_refresh",
    "retro_set_audio_sample",
    "retro_set_audio_sample_batch",
    "retro_set_input_poll",
    "retro_set_input_state",
    "retro_init",
    "retro_deinit",
    "retro_load_game",
    "retro_unload_game",
    "retro_set_controller_port_device",
    "retro_run",
    "retro_reset",
    "retro_get_memory_data",
    "retro_get_memory_size",
    "retro_serialize_size",
    "retro_serialize",
    "retro_unserialize",
};

constexpr int kScreenWidth = 256;
constexpr int kScreenHeight = 240;

// What the core's callbacks work on: they are given no pointer of ours.
struct Frontend {
    Buttons buttons = 0;
    bool true_colour = false;
    std::vector<std::uint32_t> pixels = std::vector<std::uint32_t>(kScreenWidth * kScreenHeight);  // 0x00RRGGBB
};
std::optional<Frontend> frontend;

// The whole picture, and the same console at each power-on.
bool answer_option(retro_variable& option) {
    static const std::map<std::string_view, const char*> kOptions{
        {"nestopia_favored_system", "ntsc"},  {"nestopia_overscan_v", "disabled"},
        {"nestopia_overscan_h", "disabled"},  {"nestopia_blargg_ntsc_filter", "disabled"},
        {"nestopia_ram_power_state", "0x00"}, {"nestopia_palette", "canonical"},
    };
    const auto found = kOptions.find(option.key);
    option.value = found != kOptions.end() ? found->second : nullptr;
    return option.value != nullptr;
}

void ignore_log(retro_log_level /*level*/, const char* /*format*/, ...) {}

bool answer(unsigned request, void* data) {
    switch (request) {
        case RETRO_ENVIRONMENT_GET_VARIABLE:
            return data == nullptr || answer_option(*static_cast<retro_variable*>(data));
        case RETRO_ENVIRONMENT_GET_LOG_INTERFACE: static_cast<retro_log_callback*>(data)->log = ignore_log; return true;
        // Nestopia wants a folder, and copies its name into 256 bytes unchecked.
        case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY: *static_cast<const char**>(data) = kNowhere; return true;
        case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
            frontend->true_colour = *static_cast<retro_pixel_format*>(data) == RETRO_PIXEL_FORMAT_XRGB8888;
            return frontend->true_colour;
        default: return false;
    }
}

// A picture with its edges cropped is put back in the middle.
void take_picture(const void* data, unsigned width, unsigned height, std::size_t pitch) {
    if (data == nullptr || !frontend->true_colour || width > kScreenWidth || height > kScreenHeight) return;
    std::uint32_t* corner = &frontend->pixels[(kScreenHeight - height) / 2 * kScreenWidth + (kScreenWidth - width) / 2];
    for (std::size_t y = 0; y < height; ++y) {
        const auto* row = reinterpret_cast<const std::uint32_t*>(static_cast<const char*>(data) + y * pitch);
        std::copy_n(row, width, corner + y * kScreenWidth);
    }
}

std::int16_t is_down(unsigned port, unsigned device, unsigned /*index*/, unsigned id) {
    using namespace button;
    // By RETRO_DEVICE_ID_JOYPAD_*, where 1 is a button that the NES lacks.
    constexpr std::array<Buttons, 9> kButtons{kB, 0, kSelect, kStart, kUp, kDown, kLeft, kRight, kA};
    const bool on_pad = port == 0 && device == RETRO_DEVICE_JOYPAD && id < kButtons.size();
    return on_pad && (frontend->buttons & kButtons[id]) != 0 ? 1 : 0;
}

class Libretro : public Emulator {
public:
    Libretro() { frontend.emplace(); }
    Libretro(const Libretro&) = delete;
    Libretro& operator=(const Libretro&) = delete;

    ~Libretro() override {
        if (loaded_) LONGBAR_RETRO(retro_unload_game)();
        if (started_) LONGBAR_RETRO(retro_deinit)();
        library_ = {};
        frontend.reset();
    }

    Status load_library(const std::string& path) {
        const Result<SharedLibrary> opened = SharedLibrary::open(path);
        if (!opened) return fail("cannot load it as a libretro core ({})", opened.error().message);
        library_ = *opened;
        for (const char* name : kRequiredFunctions) {
            if (library_.symbol(name) == nullptr) return fail("it has no {}; expected a libretro core", name);
        }
        if (const unsigned version = LONGBAR_RETRO(retro_api_version)(); version != RETRO_API_VERSION) {
            return fail("it speaks version {} of libretro; expected {}", version, RETRO_API_VERSION);
        }
        retro_system_info about{};
        LONGBAR_RETRO(retro_get_system_info)(&about);
        if (about.need_fullpath)
            return fail("this core opens the image by name; expected one that takes its bytes, as Nestopia does");
        LONGBAR_RETRO(retro_set_environment)(answer);
        LONGBAR_RETRO(retro_set_video_refresh)(take_picture);
        LONGBAR_RETRO(retro_set_audio_sample)([](std::int16_t, std::int16_t) {});
        LONGBAR_RETRO(retro_set_audio_sample_batch)([](const std::int16_t*, std::size_t frames) { return frames; });
        LONGBAR_RETRO(retro_set_input_poll)([] {});
        LONGBAR_RETRO(retro_set_input_state)(is_down);
        LONGBAR_RETRO(retro_init)();
        started_ = true;
        return {};
    }

    Status load_game(std::string_view image) {
        image_ = image;
        // Not the file's real name, from which Nestopia would guess a region.
        const retro_game_info game{"tetris.nes", image_.data(), image_.size(), nullptr};
        loaded_ = LONGBAR_RETRO(retro_load_game)(&game);
        if (!loaded_) return fail("this core cannot run the image");
        LONGBAR_RETRO(retro_set_controller_port_device)(0, RETRO_DEVICE_JOYPAD);
        ram_ = static_cast<std::uint8_t*>(LONGBAR_RETRO(retro_get_memory_data)(RETRO_MEMORY_SYSTEM_RAM));
        if (ram_ == nullptr || LONGBAR_RETRO(retro_get_memory_size)(RETRO_MEMORY_SYSTEM_RAM) < sizeof(Ram)) {
            return fail("this core does not show the console's memory; expected Nestopia's");
        }
        return {};
    }

    void run_frame(Buttons buttons) override {
        frontend->buttons = buttons;
        LONGBAR_RETRO(retro_run)();
    }

    void reset() override { LONGBAR_RETRO(retro_reset)(); }

    Ram ram() const override {
        Ram copy;
        std::copy_n(ram_, copy.size(), copy.begin());
        return copy;
    }

    void write_ram(const Ram& bytes) override { std::ranges::copy(bytes, ram_); }

    Picture picture(int scale) const override {
        Picture screen(kScreenWidth * scale, kScreenHeight * scale);
        for (int y = 0; y < screen.height; ++y) {
            for (int x = 0; x < kScreenWidth; ++x) {
                const std::uint32_t pixel = frontend->pixels[y / scale * kScreenWidth + x];
                const auto part = [pixel](int shift) { return static_cast<std::uint8_t>(pixel >> shift); };
                std::fill_n(&screen.at(x * scale, y), scale, Rgb{part(16), part(8), part(0)});
            }
        }
        return screen;
    }

    Result<std::string> save_state() const override {
        std::string state(LONGBAR_RETRO(retro_serialize_size)(), '\0');
        if (state.empty() || !LONGBAR_RETRO(retro_serialize)(state.data(), state.size())) {
            return fail("the core cannot save its state");
        }
        return state;
    }

    Status load_state(std::string_view state) override {
        if (!state.empty() && LONGBAR_RETRO(retro_unserialize)(state.data(), state.size())) return {};
        return fail("the core cannot load it; expected a state that this core saved for this image");
    }

private:
    SharedLibrary library_;
    std::string image_;
    bool started_ = false;
    bool loaded_ = false;
    std::uint8_t* ram_ = nullptr;
};

}  // namespace

Result<std::string> find_nestopia() {
    for (const std::string& path : usual_core_files("nestopia")) {
        if (file_exists(path)) return path;
    }
    return fail(
        "the Nestopia core is missing: install the package libretro-nestopia, or get the core in RetroArch, or name "
        "its file with --core");
}

Result<std::unique_ptr<Emulator>> open_libretro(const std::string& core_path, std::string_view image) {
    if (frontend) return fail("an emulator is already running in this process");
    LONGBAR_TRY(path, core_path.empty() ? find_nestopia() : core_path);
    if (!file_exists(path)) {
        return fail("{}: no such file; expected a libretro core, as in the package libretro-nestopia", path);
    }
    auto emulator = std::make_unique<Libretro>();
    LONGBAR_CHECK(at(path, emulator->load_library(path)));
    LONGBAR_CHECK(at(path, emulator->load_game(image)));
    return emulator;
}

}  // namespace longbar
