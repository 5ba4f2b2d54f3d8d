#include "emulator/lua_host.hpp"

#include <sstream>

namespace longbar {

LuaHost::LuaHost(const HostKind& kind, std::string_view script, std::optional<int> socket_port, std::string_view image)
    : child_({kind.lua, source_path("tests/emulator/stand_in.lua"), kind.emulator, scratch_.write("bot.lua", script),
              scratch_.write("game.nes", image), socket_port ? std::to_string(*socket_port) : "none"}) {}

Order LuaHost::drive(const Ram& ram) {
    child_.write({reinterpret_cast<const char*>(ram.data()), ram.size()});
    const auto line = child_.read_line();
    if (!line) throw std::runtime_error(child_.errors());
    std::istringstream fields(*line);
    std::string buttons;
    std::string reset;
    std::string news;
    for (std::string* field : {&buttons, &reset, &cells, &text, &news}) std::getline(fields, *field, '\t');
    printed += news;
    pressed = buttons != "-1";
    return {static_cast<Buttons>(pressed ? std::stoi(buttons) : 0), reset == "1"};
}

RunningBridge::RunningBridge(const Player& player, const Rules& rules, int port) {
    LoopbackSocket listener = LoopbackSocket::listen(port).value();
    port_ = listener.port();
    Bridge::Setup setup{&player, "bot", rules};
    setup.on_news = [this](std::string_view news) {
        const std::scoped_lock lock(mutex_);
        news_.append(news).append("\n");
    };
    setup.on_game = [tell = setup.on_news](const EmulatedGame& game) { tell(name_of(game.result.ending)); };
    thread_ = std::jthread([bridge = Bridge(std::move(listener), setup)](const std::stop_token& stop) mutable {
        while (!stop.stop_requested()) bridge.serve(10);
    });
}

std::string RunningBridge::news() {
    const std::scoped_lock lock(mutex_);
    return news_;
}

}  // namespace longbar
