#include "server/guard.hpp"

#include "core/text.hpp"
#include "host/sockets.hpp"
#include "server/site.hpp"

namespace longbar::server {

namespace {

using httplib::Request;
using httplib::Response;

constexpr std::size_t kMaxHeaderBytes = 32 << 10;
constexpr time_t kIdleSeconds = 1;  // browsers open connections that they never use
constexpr time_t kPatienceSeconds = 5;

Refusal headers_too_large() { return {431, fmt::format("expected at most {} KB of headers", kMaxHeaderBytes >> 10)}; }

std::size_t header_bytes(const Request& request) {
    std::size_t bytes = 0;
    for (const auto& [name, value] : request.headers) bytes += name.size() + value.size() + std::size(": \r\n") - 1;
    return bytes;
}

// Any port passes, so that a forwarded one works: it is the name that a hostile site would have to forge.
bool is_loopback_name(std::string_view host) {
    const std::size_t colon = host.find(':');
    if (colon != std::string_view::npos && !parse_integer(host.substr(colon + 1))) return false;
    return host.substr(0, colon) == kLoopback || lower_case(host.substr(0, colon)) == "localhost";
}

bool takes_upload(const Request& request) {
    return request.method == "POST" &&
           (request.path == "/api/scrape" || request.path == "/api/train" || request.path == "/api/imitate");
}

// Looks at the headers alone, before any of the body is read.
std::optional<Refusal> refusal_of(const Request& request) {
    if (header_bytes(request) > kMaxHeaderBytes) return headers_too_large();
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
    set_socket_options(allow_quick_restart);
    set_payload_max_length(kMaxUploadBytes);
    set_keep_alive_max_count(1);  // a refused request's body must not be read as the next request
    set_keep_alive_timeout(kIdleSeconds);
    set_read_timeout(kPatienceSeconds);
    set_write_timeout(kPatienceSeconds);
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
    // The library gives up at one overlong header, and would not say why.
    set_error_handler([](const Request& request, Response& response) {
        if (response.status == 400 && response.body.empty() && !request.path.empty()) {
            refuse(response, headers_too_large());
        }
    });
}

}  // namespace longbar::server
