#include "jobs/train/train_cnn.hpp"

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/terminal_context.hpp"
#include "core/text.hpp"

namespace longbar::cli {

namespace {

class TrainCnnCommand : public Command {
public:
    Flags flags() override { return request_.flags() + Flags{threads_flag(threads_), json_flag(json_)}; }
    Status check_usage() const override { return request_.check_usage(); }
    bool trains_cnn() const override { return true; }

    Status run() override {
        LONGBAR_TRY(trained, jobs::train_cnn(request_, *on_terminal(threads_)));
        const auto& [job, progress] = trained;
        if (progress.fraction_done < 1) {
            return fail("stopped; {} holds the network so far; --resume goes on from {}", job.out,
                        job.checkpointing.path);
        }
        if (json_) {
            print_json(json_of(trained));
        } else {
            print(fmt::format("Wrote {} after {} in {}: {}.\nThe curves are in {} and {}.\n", job.out,
                              counted(progress.step, "step"), format_duration(progress.seconds),
                              jobs::describe(progress.last_point()), job.csv_path(), job.plot_path()));
        }
        return {};
    }

private:
    jobs::TrainCnnRequest request_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> train_cnn_command() { return std::make_unique<TrainCnnCommand>(); }

}  // namespace longbar::cli
