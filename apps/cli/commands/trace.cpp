#include "nes/trace.hpp"
#include "cli/command.hpp"
#include "host/files.hpp"

namespace longbar::cli {

namespace {

constexpr std::size_t kMaxTraceBytes = 128 * kMegabyte;

class TraceCommand : public Command {
public:
    Flags flags() override {
        return {api::required(api::names_input({"FILE", &path_, "A trace; - is standard input"}))};
    }

    Status run() override {
        LONGBAR_TRY(text, read_file(path_, kMaxTraceBytes));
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
