#include "jobs/train/evolve.hpp"

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/terminal_context.hpp"

namespace longbar::cli {

namespace {

class EvolveCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{threads_flag(threads_), json_flag(json_)}; }
    Status check_usage() const override { return request_.checkpointing.check_usage(); }

    Status run() override {
        LONGBAR_TRY(evolved, jobs::evolve(request_, *on_terminal(threads_)));
        if (!evolved.leads) return {};
        if (json_) {
            print_json(json_of(evolved));
        } else {
            print(fmt::format("Wrote {} after {}: {}.\n", evolved.out, format_duration(evolved.seconds),
                              describe(evolved.evolution.history().back())));
        }
        return {};
    }

private:
    jobs::EvolveRequest request_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> evolve_command() { return std::make_unique<EvolveCommand>(); }

}  // namespace longbar::cli
