#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <thread>

#include "fuzz/parsers.hpp"
#include "server/serve.hpp"

namespace longbar {

namespace {

int start_server() {
    static std::promise<int> port;
    std::thread([] {
        const Status served = server::serve({.port = 0, .threads = 1}, [](int bound) { port.set_value(bound); });
        std::_Exit(served ? EXIT_SUCCESS : EXIT_FAILURE);  // it has caught Ctrl-C, or cannot go on
    }).detach();
    return port.get_future().get();
}

// It tries again, since the fuzzer's alarm may interrupt it, and so many requests may use up the ports for a while.
int connect_to(int port) {
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    for (int attempt = 0; attempt < 100; ++attempt) {
        const int link = socket(AF_INET, SOCK_STREAM, 0);
        if (connect(link, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) return link;
        std::perror("connect");
        close(link);
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    std::abort();
}

}  // namespace

Status read_request(std::string_view bytes) {
    static const int port = start_server();
    const int link = connect_to(port);
    // The padding completes nearly any request, so that the server need not wait for more.
    const std::string padded = std::string(bytes) + "\r\n\r\n" + std::string(1000, '\n');
    send(link, padded.data(), padded.size(), MSG_NOSIGNAL);
    pollfd answered{.fd = link, .events = POLLIN};
    poll(&answered, 1, 2000);
    shutdown(link, SHUT_WR);
    std::string answer;
    std::array<char, 4096> block;
    for (ssize_t size = 0; (size = recv(link, block.data(), block.size(), 0)) > 0;) answer.append(block.data(), size);
    close(link);
    if (answer.starts_with("HTTP/1.1 2")) return {};
    return fail("the request is refused");
}

}  // namespace longbar
