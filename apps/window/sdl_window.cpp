#include <SDL.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "draw/scene_painter.hpp"
#include "window/window.hpp"

namespace longbar {

namespace {

using namespace button;

constexpr int kStickThreshold = 16'000;

// The pad goes by where a key is, whatever the layout; the other keys go by what is printed on them.
constexpr std::array<std::pair<SDL_Scancode, Buttons>, 6> kPadKeys{{
    {SDL_SCANCODE_LEFT, kLeft},
    {SDL_SCANCODE_RIGHT, kRight},
    {SDL_SCANCODE_DOWN, kDown},
    {SDL_SCANCODE_UP, kA},
    {SDL_SCANCODE_X, kA},
    {SDL_SCANCODE_Z, kB},
}};

constexpr std::array<std::pair<SDL_Keycode, Action>, 13> kActionKeys{{
    {SDLK_ESCAPE, Action::Quit},
    {SDLK_q, Action::Quit},
    {SDLK_RETURN, Action::Pause},
    {SDLK_SPACE, Action::Pause},
    {SDLK_p, Action::Pause},
    {SDLK_PLUS, Action::Faster},
    {SDLK_EQUALS, Action::Faster},
    {SDLK_KP_PLUS, Action::Faster},
    {SDLK_MINUS, Action::Slower},
    {SDLK_KP_MINUS, Action::Slower},
    {SDLK_f, Action::FlatOut},
    {SDLK_n, Action::NewGame},
    {SDLK_TAB, Action::SwapPlayer},
}};

// The face buttons are named by their places on an Xbox pad. As on the NES, the right one of a pair turns clockwise.
constexpr std::array<std::pair<SDL_GameControllerButton, Buttons>, 7> kPadButtons{{
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, kLeft},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, kRight},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, kDown},
    {SDL_CONTROLLER_BUTTON_B, kA},
    {SDL_CONTROLLER_BUTTON_Y, kA},
    {SDL_CONTROLLER_BUTTON_A, kB},
    {SDL_CONTROLLER_BUTTON_X, kB},
}};

constexpr std::array<std::pair<SDL_GameControllerButton, Action>, 4> kActionButtons{{
    {SDL_CONTROLLER_BUTTON_START, Action::Pause},
    {SDL_CONTROLLER_BUTTON_BACK, Action::SwapPlayer},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Action::Slower},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Action::Faster},
}};

template <class Code>
void look_up(Code code, const auto& table, auto use) {
    for (const auto& [key, meaning] : table) {
        if (static_cast<Code>(key) == code) use(meaning);
    }
}

Buttons held_on(SDL_GameController* gamepad) {
    Buttons held = 0;
    for (const auto& [name, button] : kPadButtons) held |= SDL_GameControllerGetButton(gamepad, name) != 0 ? button : 0;
    const int across = SDL_GameControllerGetAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTX);
    const int down = SDL_GameControllerGetAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTY);
    // A stick gives one direction at a time, since Down stops a piece from shifting.
    if (std::max(std::abs(across), down) < kStickThreshold) return held;
    return held | (down > std::abs(across) ? kDown : across < 0 ? kLeft : kRight);
}

bool is_set(const char* variable) {
    const char* value = SDL_getenv(variable);
    return value != nullptr && *value != '\0';
}

// Left to itself, SDL falls back on a driver that shows nothing.
Status start_video() {
#ifdef __linux__
    if (!is_set("SDL_VIDEODRIVER")) {
        if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
            return fail("there is no display for a window (DISPLAY is not set); a terminal can show `longbar play`");
        }
        SDL_setenv("SDL_VIDEODRIVER", is_set("DISPLAY") ? "x11" : "wayland", 1);
    }
#endif
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail("there is no display for a window ({})", SDL_GetError());
    return {};
}

std::string unusable_gamepad(int device) {
    const char* name = SDL_JoystickNameForIndex(device);
    SDL_JoystickGUID bytes = SDL_JoystickGetDeviceGUID(device);
    bytes.data[2] = bytes.data[3] = 0;  // a checksum of the name, with which SDL 2.26 finds no mapping
    std::array<char, 33> guid{};
    SDL_JoystickGetGUIDString(bytes, guid.data(), guid.size());
    return fmt::format("the gamepad {} ({}) cannot be used", in_quotes(name != nullptr ? name : ""), guid.data());
}

class SdlWindow : public DesktopWindow {
public:
    SdlWindow() = default;
    SdlWindow(const SdlWindow&) = delete;
    SdlWindow& operator=(const SdlWindow&) = delete;

    ~SdlWindow() override {
        if (renderer_ != nullptr) SDL_DestroyRenderer(renderer_);
        SDL_Quit();
    }

    Status create(const std::string& title, int scale) {
        LONGBAR_CHECK(start_video());
        window_ = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, place::kWidth * scale,
                                   place::kHeight * scale, SDL_WINDOW_RESIZABLE);
        if (window_ != nullptr) renderer_ = SDL_CreateRenderer(window_, -1, 0);
        if (renderer_ == nullptr) return fail("cannot open a window ({})", SDL_GetError());
        SDL_StopTextInput();
        // By their labels, a Nintendo pad's buttons would be an Xbox pad's in a mirror.
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
        if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
            untold_.push_back(fmt::format("gamepads cannot be used ({})", SDL_GetError()));
        }
        return {};
    }

    Input poll() override {
        Input input{.warnings = std::exchange(untold_, {})};
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) take(event, input);
        const std::uint8_t* keys = SDL_GetKeyboardState(nullptr);
        for (const auto& [key, button] : kPadKeys) input.buttons |= keys[key] != 0 ? button : 0;
        for (const auto& [id, gamepad] : gamepads_) input.buttons |= held_on(gamepad);

        const Buttons newly_sideways = input.buttons & ~std::exchange(held_, input.buttons) & kSideways;
        if (newly_sideways == kLeft || newly_sideways == kRight) later_side_ = newly_sideways;
        if ((input.buttons & kSideways) == kSideways) input.buttons ^= kSideways ^ later_side_;
        return input;
    }

    void show(const Picture& picture) override {
        if (texture_ == nullptr) {
            // The original's own pixels stay square; a finer picture is smoothed when the window is resized.
            SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, picture.width > place::kWidth ? "linear" : "nearest");
            texture_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGB24, SDL_TEXTUREACCESS_STREAMING, picture.width,
                                         picture.height);
            SDL_RenderSetLogicalSize(renderer_, picture.width, picture.height);
        }
        SDL_UpdateTexture(texture_, nullptr, picture.bytes(), picture.width * static_cast<int>(sizeof(Rgb)));
        SDL_RenderClear(renderer_);
        SDL_RenderCopy(renderer_, texture_, nullptr, nullptr);
        SDL_RenderPresent(renderer_);
    }

    void set_title(const std::string& title) override { SDL_SetWindowTitle(window_, title.c_str()); }

private:
    void take(const SDL_Event& event, Input& input) {
        const auto press = [&](Buttons button) { input.buttons |= button; };
        const auto act = [&](Action action) { input.actions.push_back(action); };
        if (event.type == SDL_QUIT) {
            act(Action::Quit);
        } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            act(Action::LostFocus);
        } else if (event.type == SDL_KEYDOWN && event.key.repeat == 0 && (event.key.keysym.mod & KMOD_ALT) == 0) {
            look_up(event.key.keysym.scancode, kPadKeys, press);
            look_up(event.key.keysym.sym, kActionKeys, act);
            if (event.key.keysym.sym == SDLK_F11) toggle_full_screen();
        } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
            look_up(event.cbutton.button, kPadButtons, press);
            look_up(event.cbutton.button, kActionButtons, act);
        } else if (event.type == SDL_JOYDEVICEADDED) {
            plug_in(event.jdevice.which, input);
        } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
            if (const auto gone = gamepads_.extract(event.cdevice.which)) SDL_GameControllerClose(gone.mapped());
        }
    }

    void plug_in(int device, Input& input) {
        if (SDL_IsGameController(device) == SDL_FALSE) {
            input.warnings.push_back(unusable_gamepad(device) +
                                     ": SDL has no mapping of its buttons; give one in SDL_GAMECONTROLLERCONFIG");
        } else if (SDL_GameController* gamepad = SDL_GameControllerOpen(device)) {
            gamepads_[SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(gamepad))] = gamepad;
        } else {
            const std::string cause = SDL_GetError();
            input.warnings.push_back(fmt::format("{}: {}", unusable_gamepad(device), cause));
        }
    }

    void toggle_full_screen() {
        const bool full = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
        SDL_SetWindowFullscreen(window_, full ? 0 : static_cast<Uint32>(SDL_WINDOW_FULLSCREEN_DESKTOP));
    }

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* texture_ = nullptr;  // of the size of the first picture
    std::map<SDL_JoystickID, SDL_GameController*> gamepads_;
    std::vector<std::string> untold_;
    Buttons held_ = 0;
    Buttons later_side_ = kRight;
};

}  // namespace

Result<std::unique_ptr<DesktopWindow>> DesktopWindow::open(const std::string& title, int scale) {
    auto window = std::make_unique<SdlWindow>();
    LONGBAR_CHECK(window->create(title, scale));
    return window;
}

}  // namespace longbar
