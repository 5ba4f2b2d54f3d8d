#include "server/guard.hpp"

#include "core/text.hpp"
#include "server/site.hpp"

namespace longbar::server {

namespace {

using httplib::Request;
using httplib::Response;
using std::chrono::steady_clock;

constexpr std::size_t kMaxHeadBytes = 32 << 10;
constexpr std::chrono::seconds kHeadPatience{1};  // browsers open connections that they never use
constexpr time_t kBodyPatienceSeconds = 5;

enum class Head : std::uint8_t { Whole, TooLarge, Missing };

// Waits for the request line and the headers, and leaves them unread. The library would keep any number of any length.
Head peek_at_head(socket_t socket) {
    std::string bytes(kMaxHeadBytes, '\0');
    for (const auto deadline = steady_clock::now() + kHeadPatience;;) {
        const bool last_look = steady_clock::now() > deadline;
        const ssize_t count = recv(socket, bytes.data(), bytes.size(), MSG_PEEK | MSG_DONTWAIT);
        const std::string_view head(bytes.data(), std::max<ssize_t>(count, 0));
        if (head.find("\n\r\n") != std::string_view::npos) return Head::Whole;
        if (head.size() == kMaxHeadBytes) return Head::TooLarge;
        if (count == 0 || last_look) return Head::Missing;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

// Later versions of the library also take a limit on the whole time, where 0 is none.
template <class Use>
bool with_stream(socket_t socket, Use use) {
    using httplib::detail::process_client_socket;
    constexpr time_t kWait = kBodyPatienceSeconds;
    if constexpr (requires { process_client_socket(socket, kWait, 0, kWait, 0, use); }) {
        return process_client_socket(socket, kWait, 0, kWait, 0, use);
    } else {
        return process_client_socket(socket, kWait, 0, kWait, 0, 0, steady_clock::now(), use);
    }
}

// Any port passes, so that a forwarded one works: it is the name that a hostile site would have to forge.
bool is_loopback_name(std::string_view host) {
    const std::size_t colon = host.find(':');
    if (colon != std::string_view::npos && !parse_integer(host.substr(colon + 1))) return false;
    return host.substr(0, colon) == kLoopback || lower_case(host.substr(0, colon)) == "localhost";
}

bool takes_upload(const Request& request) {
    return request.method == "POST" && (request.path == "/api/scrape" || request.path == "/api/train");
}

// Looks at the headers alone, before any of the body is read.
std::optional<Refusal> refusal_of(const Request& request) {
    const std::string host = request.get_header_value("Host");
    if (request.get_header_value_count("Host") != 1 || !is_loopback_name(host)) {
        return Refusal{403, "this server answers to localhost and 127.0.0.1 alone"};
    }
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
        return Refusal{403, "this server answers its own page alone"};
    }
    const bool posts = request.method == "POST";
    if (!posts && request.method != "GET" && request.method != "HEAD") return Refusal{405, "expected GET or POST"};
    // The library would read a chunked or compressed body to its end, whatever the limit.
    if (request.has_header("Transfer-Encoding") || (posts && request.get_header_value_count("Content-Length") != 1)) {
        return Refusal{411, "expected a body of a stated length"};
    }
    if (request.has_header("Content-Encoding") || request.is_multipart_form_data()) {
        return Refusal{415, "expected the file itself as the body"};
    }
    const auto length =
        request.has_header("Content-Length") ? parse_integer(request.get_header_value("Content-Length")) : 0;
    if (!length || *length < 0) return Refusal{400, "expected a number as the Content-Length"};
    if (*length > 0 && !takes_upload(request)) return Refusal{413, "expected no body"};
    if (static_cast<std::uint64_t>(*length) > kMaxUploadBytes) {
        return Refusal{413, fmt::format("the body is larger than {} GB", kMaxUploadBytes >> 30)};
    }
    return std::nullopt;
}

}  // namespace

void refuse(Response& response, const Refusal& refusal) {
    response.status = refusal.status;
    response.set_content(refusal.reason, "text/plain; charset=utf-8");
}

GuardedServer::GuardedServer() {
    // Not the library's SO_REUSEPORT, with which a second server would silently share the port.
    set_socket_options([](socket_t socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_default_headers({{"Cache-Control", "no-cache"},
                         {"Content-Security-Policy", "frame-ancestors 'none'"},
                         {"Cross-Origin-Resource-Policy", "same-origin"},
                         {"X-Content-Type-Options", "nosniff"}});
    set_pre_routing_handler([](const Request& request, Response& response) {
        const_cast<Request&>(request).ranges.clear();  // files go whole: the library does not check ranges
        const auto refusal = refusal_of(request);
        if (refusal) refuse(response, *refusal);
        return refusal ? HandlerResponse::Handled : HandlerResponse::Unhandled;
    });
}

// From version 0.18 the library is told the addresses and ports of both ends, which no route uses.
template <class Stream>
bool GuardedServer::answer(Stream& stream) {
    constexpr bool kThenClose = true;  // a refused request's body must not be read as the next request
    bool closed = false;
    if constexpr (requires { process_request(stream, kThenClose, closed, nullptr); }) {
        return process_request(stream, kThenClose, closed, nullptr);
    } else {
        return process_request(stream, kLoopback, 0, kLoopback, 0, kThenClose, closed, nullptr);
    }
}

bool GuardedServer::process_and_close_socket(socket_t socket) {
    const Head head = peek_at_head(socket);
    const bool answered = with_stream(socket, [&](httplib::Stream& stream) {
        if (head == Head::TooLarge)
            stream.write("HTTP/1.1 431 Request Header Fields Too Large\r\nContent-Length: 0\r\n\r\n");
        return head == Head::Whole && answer(stream);
    });
    shutdown(socket, SHUT_RDWR);
    close(socket);
    return answered;
}

}  // namespace longbar::server
