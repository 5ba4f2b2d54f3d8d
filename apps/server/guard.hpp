#pragma once

#include <httplib.h>

#include <string>

namespace longbar::server {

inline constexpr const char* kLoopback = "127.0.0.1";

struct Refusal {
    int status;
    std::string reason;
};

void refuse(httplib::Response& response, const Refusal& refusal);

// Takes one request a connection. Those from other sites and those past a limit never reach a route.
class GuardedServer : public httplib::Server {
public:
    GuardedServer();
};

}  // namespace longbar::server
