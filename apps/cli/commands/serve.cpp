#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "host/files.hpp"
#include "server/serve.hpp"

namespace longbar::cli {

namespace {

class ServeCommand : public Command {
public:
    Flags flags() override {
        return {
            {"--port", &options_.port,
             fmt::format("Listen on this port of 127.0.0.1; {} if it is free, and 0 is any free one",
                         server::kUsualPort),
             Range{0, 65'535}},
            api::names_output(
                {"--out", &out_,
                 "Write the page and do not serve it: as one file if the name ends in .html, or else to a folder"}),
            threads_flag(options_.threads),
            json_flag(json_),
        };
    }

    bool trains_cnn() const override { return true; }

    Status run() override {
        if (out_.empty()) return server::serve(options_, [&](int port) { report_address(port); });
        const bool one_file = extension_of(out_) == ".html";
        LONGBAR_CHECK(one_file ? server::write_single_file(out_) : server::write_site(out_));
        if (json_) {
            print_json({{"out", out_}});
        } else if (one_file) {
            print(fmt::format("Wrote the page to {}. Open it in a browser: it needs no server or network.\n", out_));
        } else {
            print(fmt::format("Wrote the site to {}. Any web server can host it, at any path.\n", out_));
        }
        return {};
    }

private:
    void report_address(int port) const {
        const std::string address = server::address_at(port);
        if (!options_.port && port != server::kUsualPort) {
            print_error(
                fmt::format("port {} is busy, perhaps with another Longbar. A browser keeps a library for each "
                            "address, so your games are at {}, and not here",
                            server::kUsualPort, server::address_at(server::kUsualPort)));
        }
        if (json_) return print_json({{"address", address}, {"port", port}});
        print(fmt::format("Longbar is at {} (Ctrl-C stops it)\n", address));
    }

    server::ServeOptions options_;
    std::string out_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> serve_command() { return std::make_unique<ServeCommand>(); }

}  // namespace longbar::cli
