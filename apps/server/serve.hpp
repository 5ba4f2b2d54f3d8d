#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/result.hpp"

namespace longbar::server {

inline constexpr int kUsualPort = 8418;

inline std::string address_at(int port) { return fmt::format("http://127.0.0.1:{}/", port); }

struct ServeOptions {
    std::optional<int> port;  // 0 is any free one; absent, the usual one or else any
    int threads = 0;          // for a job
};

// Serves the page on loopback until the program is interrupted. `on_ready` is told the port.
Status serve(const ServeOptions& options, const std::function<void(int port)>& on_ready);

// Writes the page as plain files, for any host. It replaces only the files of an earlier site.
Status write_site(const std::string& folder);

// Writes the page as one HTML file, which works from disk and without a network.
Status write_single_file(const std::string& path);

}  // namespace longbar::server
