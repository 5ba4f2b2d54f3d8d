#include <cmath>
#include <nlohmann/json.hpp>

#include "command.hpp"
#include "core/text.hpp"
#include "host/interrupt.hpp"
#include "host/progress.hpp"
#include "train/value_job.hpp"

namespace longbar::cli {

namespace {

constexpr double kDefaultTrainingSeconds = 300;

class TrainValueCommand : public Command {
public:
    Flags flags() override {
        return {
            required({"--out", &job_.out, "The model to write; its curve (.curve.csv) and .checkpoint go beside it"}),
            {"--seconds", &seconds_, "Train for this long; 300 by default", kSecondsRange},
            {"--positions", &positions_, "Train on this many positions instead, which repeats exactly",
             Range{1, kMaxCount}},
            {"--rate", &job_.training.rate, "The learning rate at the start", kLearningRateRange},
            {"--deep", &job_.training.deep_share, "The share of targets that are searched deeper, late in the run",
             kShareRange},
            seed_flag(job_.training.seed),
            resume_flag(job_.resume),
            threads_flag(job_.threads),
            json_flag(json_),
        };
    }

    Status check_usage() const override {
        if (seconds_ && positions_) return fail("--seconds and --positions are both given; expected one of them");
        return {};
    }

    Status run() override {
        job_.training.positions = positions_.value_or(0);
        job_.training.seconds = positions_ ? 0 : seconds_.value_or(kDefaultTrainingSeconds);
        LONGBAR_TRY(result, train());
        if (result.positions == 0) return fail("stopped before the first step; nothing is written");
        if (interrupted()) {
            return fail("stopped; {} holds the network so far; --resume goes on from {}", job_.out,
                        job_.checkpoint_path());
        }
        const CurvePoint& last = result.last;
        if (json_) {
            print_json({{"out", job_.out},
                        {"positions", result.positions},
                        {"seconds", last.seconds},
                        {"error", last.error},
                        {"mean_score", last.score}});
        } else {
            print(fmt::format(
                "Wrote {} after {} positions in {}. Without search it scores about {} from level 18 at 30 Hz.\n",
                job_.out, with_commas(result.positions), format_duration(last.seconds),
                with_commas(std::llround(last.score))));
        }
        return {};
    }

private:
    Result<ValueProgress> train() const {
        catch_interrupts();
        Progress progress;
        return train_value(job_, [&](const ValueProgress& now) {
            progress.show(fmt::format("{} positions, score {} without search", with_commas(now.positions),
                                      with_commas(std::llround(now.last.score))),
                          now.fraction_done);
            return !interrupted();
        });
    }

    ValueJob job_;
    std::optional<double> seconds_;
    std::optional<std::int64_t> positions_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> train_value_command() { return std::make_unique<TrainValueCommand>(); }

}  // namespace longbar::cli
