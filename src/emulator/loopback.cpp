#include "emulator/loopback.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <vector>

namespace longbar {

namespace {

template <class Value>
void set_option(int descriptor, int level, int option, Value value) {
    setsockopt(descriptor, level, option, &value, sizeof value);
}

}  // namespace

Result<LoopbackSocket> LoopbackSocket::listen(int port) {
    LoopbackSocket listener(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    set_option(listener.descriptor_, SOL_SOCKET, SO_REUSEADDR, 1);
    const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (bind(listener.descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
        ::listen(listener.descriptor_, SOMAXCONN) == 0) {
        return listener;
    }
    if (errno == EADDRINUSE)
        return fail("port {} is in use; stop the program that has it, or pick another --port", port);
    return fail("cannot listen on port {}: {}", port, std::strerror(errno));
}

LoopbackSocket& LoopbackSocket::operator=(LoopbackSocket&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
}

LoopbackSocket::~LoopbackSocket() {
    if (descriptor_ >= 0) close(descriptor_);
}

int LoopbackSocket::port() const {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getsockname(descriptor_, reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
}

std::optional<LoopbackSocket> LoopbackSocket::accept() const {
    const int descriptor = accept4(descriptor_, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (descriptor < 0) return std::nullopt;
    set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, 1);
    // End with a reset, even when killed: BizHawk takes a polite close for an endless message, and freezes.
    set_option(descriptor, SOL_SOCKET, SO_LINGER, linger{.l_onoff = 1, .l_linger = 0});
    return LoopbackSocket(descriptor);
}

bool LoopbackSocket::receive(std::string& bytes) const {
    std::array<char, 4096> buffer;
    const ssize_t count = recv(descriptor_, buffer.data(), buffer.size(), 0);
    if (count > 0) bytes.append(buffer.data(), count);
    return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

bool LoopbackSocket::send(std::string_view bytes) const {
    return ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

void LoopbackSocket::wait_for_input(std::span<const LoopbackSocket* const> sockets, int milliseconds) {
    std::vector<pollfd> watched;
    for (const LoopbackSocket* socket : sockets) watched.push_back({socket->descriptor_, POLLIN, 0});
    poll(watched.data(), watched.size(), milliseconds);
}

}  // namespace longbar
