#include "emulator/bridge.hpp"

#include <algorithm>
#include <vector>

namespace longbar {

namespace {

constexpr std::size_t kMaxClients = 16;

}  // namespace

void Bridge::serve(int milliseconds) {
    std::vector<const LoopbackSocket*> sockets{&listener_};
    for (const Client& client : clients_) sockets.push_back(&client.socket);
    LoopbackSocket::wait_for_input(sockets, milliseconds);

    clients_.remove_if([this](Client& client) {
        if (serve(client)) return false;
        see_off(client);
        return true;
    });
    if (auto socket = listener_.accept()) {
        // BizHawk leaves its old connection open when it makes a new one. Those that never played go first.
        if (clients_.size() == kMaxClients) {
            const auto leaving = std::ranges::min_element(clients_, {}, &Client::has_played);
            see_off(*leaving);
            clients_.erase(leaving);
        }
        clients_.push_back({std::move(*socket), Driver(*setup_.player, setup_.rules, setup_.seed, setup_.dodge_crash)});
    }
}

bool Bridge::serve(Client& client) {
    if (!client.socket.receive(client.input)) return false;
    while (true) {
        const auto message = take_message(client.input);
        if (!message) {
            client.socket.send(framed(refuse(client, message.error())));
            return false;
        }
        if (!*message) return true;
        if (!client.socket.send(framed(answer(client, **message)))) return false;
    }
}

std::string Bridge::answer(Client& client, std::string_view message) {
    const auto sent = parse_ram_message(message);
    if (!sent) return refuse(client, sent.error());
    if (const Rules rules = sent->pal ? in_region(setup_.rules, Region::Pal) : setup_.rules;
        rules != client.driver.rules()) {
        if (client.driver.playing()) setup_.on_game(client.driver.game());
        client.driver = Driver(*setup_.player, rules, setup_.seed, setup_.dodge_crash);
        setup_.on_news(fmt::format("The cartridge has another region; playing by {}.{}", describe(rules),
                                   sent->pal && setup_.dodge_crash ? " The crash is dodged on NTSC alone." : ""));
    }
    if (!std::exchange(client.has_played, true)) setup_.on_news("An emulator is connected.");
    const Order order = client.driver.drive(sent->ram);
    if (client.driver.game_ended()) {
        setup_.on_game(client.driver.game());
    } else if (client.driver.hung()) {
        setup_.on_news("The game does not answer the pad; resetting it.");
    }
    return format_order(order, client.driver, setup_.title);
}

std::string Bridge::refuse(Client& client, const Error& error) const {
    if (std::exchange(client.last_error, error.message) != error.message) setup_.on_news("Refused: " + error.message);
    return "error " + error.message;
}

void Bridge::see_off(const Client& client) const {
    if (client.driver.playing()) setup_.on_game(client.driver.game());
    if (client.has_played) setup_.on_news("An emulator has left.");
}

void Bridge::hang_up() {
    for (const Client& client : clients_) {
        if (client.driver.playing()) setup_.on_game(client.driver.game());
    }
    clients_.clear();
}

const EmulatedGame* Bridge::game() const {
    const auto newest =
        std::find_if(clients_.rbegin(), clients_.rend(), [](auto& client) { return client.has_played; });
    return newest != clients_.rend() && newest->driver.playing() ? &newest->driver.game() : nullptr;
}

}  // namespace longbar
