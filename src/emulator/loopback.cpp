#include "emulator/loopback.hpp"

#include <array>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>

#include "host/sockets.hpp"

namespace longbar {

using asio::ip::tcp;

// One of the two is open.
struct LoopbackSocket::State {
    explicit State(std::shared_ptr<asio::io_context> shared_events) : events(std::move(shared_events)) {}

    std::shared_ptr<asio::io_context> events;
    tcp::acceptor listener{*events};
    tcp::socket connection{*events};
};

LoopbackSocket::LoopbackSocket(std::unique_ptr<State> state) : state_(std::move(state)) {}
LoopbackSocket::LoopbackSocket(LoopbackSocket&& other) noexcept = default;
LoopbackSocket& LoopbackSocket::operator=(LoopbackSocket&& other) noexcept = default;

// Asio's destructor would lift the option that makes the close a reset.
LoopbackSocket::~LoopbackSocket() {
    asio::error_code ignored;
    if (state_) std::ignore = state_->connection.close(ignored);
}

Result<LoopbackSocket> LoopbackSocket::listen(int port) {
    try {
        auto state = std::make_unique<State>(std::make_shared<asio::io_context>());
        state->listener.open(tcp::v4());
        allow_quick_restart(state->listener.native_handle());
        state->listener.bind(tcp::endpoint(asio::ip::address_v4::loopback(), port));
        state->listener.listen();
        state->listener.non_blocking(true);
        keep_from_children(state->listener.native_handle());
        return LoopbackSocket(std::move(state));
    } catch (const asio::system_error& error) {
        if (error.code() == asio::error::address_in_use) {
            return fail("port {} is in use; stop the program that has it, or pick another --port", port);
        }
        return fail("cannot listen on port {}: {}", port, error.code().message());
    }
}

int LoopbackSocket::port() const { return state_->listener.local_endpoint().port(); }

std::optional<LoopbackSocket> LoopbackSocket::accept() const {
    auto accepted = std::make_unique<State>(state_->events);
    tcp::socket& connection = accepted->connection;
    asio::error_code error;
    if (state_->listener.accept(connection, error) || connection.non_blocking(true, error) ||
        connection.set_option(tcp::no_delay(true), error) ||
        // End with a reset, even when killed: BizHawk takes a polite close for an endless message, and freezes.
        connection.set_option(tcp::socket::linger(true, 0), error)) {
        return std::nullopt;
    }
    keep_from_children(connection.native_handle());
    return LoopbackSocket(std::move(accepted));
}

bool LoopbackSocket::receive(std::string& bytes) const {
    std::array<char, 4096> buffer;
    asio::error_code error;
    bytes.append(buffer.data(), state_->connection.read_some(asio::buffer(buffer), error));
    return !error || error == asio::error::would_block || error == asio::error::interrupted;
}

bool LoopbackSocket::send(std::string_view bytes) const {
    asio::error_code error;
    return state_->connection.write_some(asio::buffer(bytes), error) == bytes.size();
}

void LoopbackSocket::wait_for_input(std::span<const LoopbackSocket* const> sockets, int milliseconds) {
    const auto for_each_open = [&](auto act) {
        for (const LoopbackSocket* socket : sockets) {
            State& state = *socket->state_;
            state.listener.is_open() ? act(state.listener) : act(state.connection);
        }
    };
    asio::io_context& events = *sockets.front()->state_->events;
    for_each_open([](auto& socket) { socket.async_wait(tcp::socket::wait_read, [](const asio::error_code&) {}); });
    events.restart();
    events.run_one_for(std::chrono::milliseconds(milliseconds));
    for_each_open([](auto& socket) { socket.cancel(); });
    events.poll();
}

}  // namespace longbar
