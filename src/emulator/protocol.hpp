#pragma once

// What the bridge and its script say to each other, as docs/emulators.md describes it.

#include <optional>
#include <string>
#include <string_view>

#include "core/result.hpp"
#include "emulator/driver.hpp"

namespace longbar {

inline constexpr int kBridgeVersion = 1;

// A player's name or path, cut to what an emulator's screen, a Lua string and a field of a reply can all hold.
std::string screen_title(std::string_view name);

// As BizHawk frames a message: "5 hello".
std::string framed(std::string_view message);

// Takes the first message off `bytes`; nothing while it is incomplete. After an error the stream cannot be followed.
Result<std::optional<std::string>> take_message(std::string& bytes);

struct RamMessage {
    Ram ram{};
    bool pal = false;  // the cartridge has only PAL's speeds
};

Result<RamMessage> parse_ram_message(std::string_view message);

// The reply, with the driver's target and counters to show.
std::string format_order(Order order, const Driver& driver, std::string_view title);

}  // namespace longbar
