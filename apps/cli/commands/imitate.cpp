#include "jobs/train/imitate.hpp"

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/terminal_context.hpp"

namespace longbar::cli {

namespace {

class ImitateCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{threads_flag(threads_), json_flag(json_)}; }
    Status check_usage() const override { return request_.check_usage(); }
    bool trains_cnn() const override { return true; }

    Status run() override {
        LONGBAR_TRY(imitated, jobs::imitate(request_, *on_terminal(threads_)));
        const CnnJob& job = imitated.job;
        if (imitated.progress.fraction_done < 1) {
            return fail("stopped; {} holds the network so far; --resume goes on from {}", job.out,
                        job.checkpointing.path);
        }
        if (json_) {
            print_json(json_of(imitated));
            return {};
        }
        for (const std::string& sentence : describe(imitated)) print(sentence + "\n");
        print(fmt::format("Wrote {0}. To watch it: longbar play --player {0} {1}\n", job.out,
                          flags_of(imitated.hands.rules)));
        return {};
    }

private:
    jobs::ImitateRequest request_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> imitate_command() { return std::make_unique<ImitateCommand>(); }

}  // namespace longbar::cli
