#include <cstdio>

#include "command.hpp"
#include "server/serve.hpp"

namespace longbar::cli {

namespace {

class ServeCommand : public Command {
public:
    Flags flags() override {
        return {
            {"--port", &options_.port, fmt::format("{} if it is free; 0 takes any", server::kUsualPort)},
            {"--out", &folder_, "Write the page to this folder as a static site, and do not serve it"},
            threads_flag(options_.threads),
        };
    }

    Status run() override {
        LONGBAR_CHECK(check_threads(options_.threads));
        LONGBAR_CHECK(check_flag("--port", options_.port.value_or(0), 0, 65'535));
        if (!folder_.empty()) {
            LONGBAR_CHECK(server::write_site(folder_));
            print(fmt::format("Wrote the site to {}. Any web server can host it, at any path.\n", folder_));
            return {};
        }
        return server::serve(options_, [](int port) {
            print(fmt::format("Longbar is at http://127.0.0.1:{}/ (Ctrl-C stops it)\n", port));
            std::fflush(stdout);
        });
    }

private:
    server::ServeOptions options_;
    std::string folder_;
};

}  // namespace

std::unique_ptr<Command> serve_command() { return std::make_unique<ServeCommand>(); }

}  // namespace longbar::cli
