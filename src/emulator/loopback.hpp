#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/result.hpp"

namespace longbar {

// A TCP socket on 127.0.0.1, which other machines cannot reach. No call but wait_for_input blocks.
class LoopbackSocket {
public:
    // Port 0 is any free one.
    static Result<LoopbackSocket> listen(int port);

    LoopbackSocket(LoopbackSocket&& other) noexcept;
    LoopbackSocket& operator=(LoopbackSocket&& other) noexcept;
    ~LoopbackSocket();

    int port() const;

    // The next waiting connection, if there is one.
    std::optional<LoopbackSocket> accept() const;

    // Appends some of what has come. Both are false once the connection is of no more use.
    bool receive(std::string& bytes) const;
    bool send(std::string_view bytes) const;

    // For a listener and the connections that it accepted.
    static void wait_for_input(std::span<const LoopbackSocket* const> sockets, int milliseconds);

private:
    struct State;

    explicit LoopbackSocket(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace longbar
