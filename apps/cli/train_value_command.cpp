#include <cmath>
#include <nlohmann/json.hpp>

#include "command.hpp"
#include "core/text.hpp"
#include "host/files.hpp"
#include "host/interrupt.hpp"
#include "host/progress.hpp"
#include "host/thread_pool.hpp"
#include "train/value_trainer.hpp"

namespace longbar::cli {

namespace {

constexpr double kDefaultSeconds = 300;
constexpr double kSecondsBetweenSaves = 30;

class TrainValueCommand : public Command {
public:
    Flags flags() override {
        return {
            {"--out", &out_, "The model to write; its learning curve (.csv) and .checkpoint go beside it", kRequired},
            {"--seconds", &seconds_, "Train for this long; 300 by default"},
            {"--positions", &positions_, "Train on this many positions instead, which repeats exactly"},
            {"--rate", &training_.rate, "The learning rate at the start"},
            {"--deep", &training_.deep_share, "The share of targets that are searched deeper, late in the run"},
            {"--seed", &training_.seed, "One seed gives one result"},
            {"--resume", &resume_, "Go on from the checkpoint of the same command"},
            threads_flag(threads_),
            json_flag(json_),
        };
    }

    Status run() override {
        LONGBAR_CHECK(check_flags());
        ValueTrainer trainer(training_);
        if (resume_) {
            LONGBAR_TRY(bytes, read_file(checkpoint_path(), 64 * kMegabyte));
            LONGBAR_TRY(file, at(checkpoint_path(), parse_tensor_file(bytes)));
            LONGBAR_CHECK(at(checkpoint_path(), trainer.resume(file)));
        }
        LONGBAR_CHECK(train(trainer));
        if (interrupted()) return fail("stopped; {} holds the network so far, and --resume goes on", out_);
        const CurvePoint& last = trainer.curve().back();
        if (json_) {
            print_json({{"out", out_},
                        {"positions", trainer.positions()},
                        {"seconds", last.seconds},
                        {"error", last.error},
                        {"mean_score", last.score}});
        } else {
            print(fmt::format(
                "Wrote {} after {} positions in {}. Without search it scores about {} from level 18 at 30 Hz.\n", out_,
                with_commas(trainer.positions()), format_duration(last.seconds),
                with_commas(std::llround(last.score))));
        }
        return {};
    }

private:
    std::string checkpoint_path() const { return with_extension(out_, ".checkpoint"); }
    std::string curve_path() const { return with_extension(out_, ".csv"); }

    Status check_flags() {
        if (seconds_ && positions_) return fail("--seconds and --positions are both given; expected one of them");
        if (seconds_) LONGBAR_CHECK(check_flag("--seconds", *seconds_, 0.1, 1e7));
        if (positions_) LONGBAR_CHECK(check_flag("--positions", static_cast<double>(*positions_), 1, 1e13));
        training_.positions = positions_.value_or(0);
        training_.seconds = positions_ ? 0 : seconds_.value_or(kDefaultSeconds);
        LONGBAR_CHECK(check_flag("--rate", training_.rate, 1e-9, 1e38));
        LONGBAR_CHECK(check_flag("--deep", training_.deep_share, 0, 1));
        LONGBAR_CHECK(check_threads(threads_));
        if (out_ == curve_path() || out_ == checkpoint_path())
            return fail("--out is {}; expected a .safetensors file", in_quotes(out_));
        for (const std::string& path : {out_, curve_path(), checkpoint_path()}) LONGBAR_CHECK(check_writable(path));
        return {};
    }

    Status train(ValueTrainer& trainer) const {
        catch_interrupts();
        ThreadPool pool(threads_);
        Progress progress;
        double save_due = kSecondsBetweenSaves / 10;
        while (trainer.fraction_done() < 1 && !interrupted()) {
            LONGBAR_CHECK(trainer.run_round(pool));
            if (progress.seconds() >= save_due && trainer.fraction_done() < 1) {
                LONGBAR_CHECK(save(trainer, pool));
                save_due = progress.seconds() + std::min(progress.seconds(), kSecondsBetweenSaves);
            }
            const double score = trainer.curve().empty() ? 0 : trainer.curve().back().score;
            progress.show(fmt::format("{} positions, score {} without search", with_commas(trainer.positions()),
                                      with_commas(std::llround(score))),
                          trainer.fraction_done());
        }
        return save(trainer, pool);
    }

    Status save(ValueTrainer& trainer, Executor& executor) const {
        trainer.measure(executor);
        LONGBAR_CHECK(write_file(checkpoint_path(), format_tensor_file(trainer.checkpoint())));
        LONGBAR_CHECK(write_file(curve_path(), trainer.curve_csv()));
        return write_file(out_, format_tensor_file(trainer.model()));
    }

    ValueTraining training_;
    std::string out_;
    std::optional<double> seconds_;
    std::optional<std::int64_t> positions_;
    bool resume_ = false;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> train_value_command() { return std::make_unique<TrainValueCommand>(); }

}  // namespace longbar::cli
