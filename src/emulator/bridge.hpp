#pragma once

#include <functional>
#include <list>
#include <string>
#include <string_view>

#include "emulator/driver.hpp"
#include "emulator/loopback.hpp"
#include "emulator/protocol.hpp"

namespace longbar {

inline constexpr int kBridgePort = 17989;
inline constexpr int kMaxPort = 65535;

// Plays for the scripts that connect to it, each emulator with a Driver of its own.
class Bridge {
public:
    struct Setup {
        const Player* player = nullptr;
        std::string title;  // shown on the emulator's screen
        Rules rules;
        std::uint64_t seed = 1;
        bool dodge_crash = false;

        std::function<void(std::string_view)> on_news;     // connections and bad messages
        std::function<void(const EmulatedGame&)> on_game;  // one that ended, or whose emulator left
    };

    Bridge(LoopbackSocket listener, Setup setup) : listener_(std::move(listener)), setup_(std::move(setup)) {}

    // Answers what has come, after waiting for it at most this long.
    void serve(int milliseconds);

    // Closes every connection, and reports the games in progress.
    void hang_up();

    // The game in progress on the newest connection, if any.
    const EmulatedGame* game() const;

private:
    struct Client {
        LoopbackSocket socket;
        Driver driver;
        std::string input;
        std::string last_error;  // so that a fault in every frame is told once
        bool has_played = false;
    };

    bool serve(Client& client);
    std::string answer(Client& client, std::string_view message);
    std::string refuse(Client& client, const Error& error) const;
    void see_off(const Client& client) const;

    LoopbackSocket listener_;
    Setup setup_;
    std::list<Client> clients_;
};

}  // namespace longbar
