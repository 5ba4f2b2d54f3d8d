#pragma once

#include <mutex>
#include <string>
#include <thread>

#include "emulator/bridge.hpp"
#include "emulator/fake_nes.hpp"
#include "support/child.hpp"

namespace longbar {

struct HostKind {
    std::string lua;
    std::string emulator;
};

inline const HostKind kOldBizHawk{"lua5.1", "bizhawk"};
inline const HostKind kBizHawk{"lua5.4", "bizhawk"};
inline const HostKind kFceux{"lua5.1", "fceux"};
inline const HostKind kMesen{"lua5.4", "mesen"};

// A script running in stand_in.lua.
class LuaHost {
public:
    // `socket_port` is BizHawk's flag of that name. In Mesen, any port allows sockets.
    LuaHost(const HostKind& kind, std::string_view script, std::optional<int> socket_port = {},
            std::string_view image = fake_image(kNtscGravity));

    // Runs the script up to its next frame. Throws its error, if it has one.
    Order drive(const Ram& ram);

    bool pressed = false;  // in the last frame
    std::string cells;
    std::string text;
    std::string printed;  // in all frames

private:
    Scratch scratch_;
    Child child_;
};

// A Bridge that serves on a thread of its own.
class RunningBridge {
public:
    RunningBridge(const Player& player, const Rules& rules, int port = 0);

    int port() const { return port_; }

    // All that it has reported. A game is told by the name of its ending.
    std::string news();

private:
    int port_;
    std::mutex mutex_;
    std::string news_;
    std::jthread thread_;
};

}  // namespace longbar
