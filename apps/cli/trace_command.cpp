#include "command.hpp"
#include "host/files.hpp"
#include "nes/trace.hpp"

namespace longbar::cli {

namespace {

class TraceCommand : public Command {
public:
    Flags flags() override { return {{"FILE", &path_, "A trace, or - for standard input", kRequired}}; }

    Status run() override {
        LONGBAR_TRY(text, read_file(path_, 128 * kMegabyte));
        LONGBAR_TRY(trace, at(path_, replay_trace(text)));
        print(trace);
        return {};
    }

private:
    std::string path_;
};

}  // namespace

std::unique_ptr<Command> trace_command() { return std::make_unique<TraceCommand>(); }

}  // namespace longbar::cli
