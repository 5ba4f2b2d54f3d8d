#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "game_flags.hpp"
#include "host/interrupt.hpp"
#include "host/progress.hpp"
#include "train/cnn_job.hpp"

namespace longbar::cli {

namespace {

std::string scores_of(const CnnCurvePoint& point) {
    std::string text = fmt::format("loss {:.3f}, accuracy {:.1f}%", point.training.loss, 100 * point.training.accuracy);
    if (point.held_out.samples > 0) text += fmt::format(", held out {:.1f}%", 100 * point.held_out.accuracy);
    if (point.leaky.samples > 0) text += fmt::format(", leaky split {:.1f}%", 100 * point.leaky.accuracy);
    return text;
}

Json json_of(const CnnScore& score) {
    if (score.samples == 0) return nullptr;
    return {{"loss", score.loss}, {"accuracy", score.accuracy}, {"samples", score.samples}};
}

class TrainCnnCommand : public Command {
public:
    Flags flags() override {
        Flags teachers = game_.flags();
        std::erase_if(teachers, [](const Flag& flag) { return flag.name == "--player" || flag.name == "--search"; });
        return Flags{
                   {"DATA", &job_.data, "A dataset, or .games and .csv files to make one of"},
                   required({"--out", &job_.out,
                             "The model to write; its curves (.curve.csv, .curve.svg) and .checkpoint go beside it"}),
                   {"--layers", &job_.layers,
                    "columns (the default), reference, or a list such as conv32,pool,dense64"},
                   {"--input", &job_.input, "article (the default), or full: with holes, next piece and speed"},
                   {"--from", &job_.from, "Fine-tune this model: a file, cnn or human"},
                   {"--steps", &steps_, "Batches to train on; 75,000 by default", Range{1, 1e12}},
                   {"--seconds", &seconds_, "Train for this long instead", kSecondsRange},
                   {"--batch", &job_.batch, "Samples in a batch", Range{1, 8192}},
                   {"--rate", &job_.rate, "The learning rate", kLearningRateRange},
                   {"--decay", &job_.decay, "Warm the rate up, then lower it steadily to zero"},
                   {"--optimizer", &job_.optimizer, "adam, or muon, which learns more from large batches"},
                   {"--precision", &job_.precision, "fp32, bf16, or auto: bf16 where the CPU has it"},
                   {"--leaky-split", &job_.leaky_split,
                    "Also judge on this share of the samples, split after augmenting", Range{0, 0.5}},
                   {"--credit", &job_.credit, "Whose games these are, for the model's history"},

                   {"--teacher", &job_.teacher, "Learn from fresh games of this player; its rules are free by default"},
                   {"--search", &job_.search, "Boards that the teacher may rate for one move", kSearchRange},
                   {"--softness", &job_.teaching.softness,
                    "Soft labels: a move rated this much lower gets 1/e the share", Range{0, 1e9}},
                   {"--own-games", &job_.teaching.own_share, "The share of the teacher's games that the network plays",
                    kShareRange},
                   {"--mix", &job_.mix, "With data and a teacher, the data's share of each batch", kShareRange},
               } +
               teachers + Flags{resume_flag(job_.resume), threads_flag(job_.threads), json_flag(json_)};
    }

    Status check_usage() const override {
        if (seconds_ && steps_) return fail("--seconds and --steps are both given; expected one of them");
        return {};
    }

    bool trains_cnn() const override { return true; }

    Status run() override {
        LONGBAR_CHECK(complete_job());
        LONGBAR_TRY(result, train());
        if (result.step == 0) return fail("stopped before the first step; nothing is written");
        if (result.fraction_done < 1)
            return fail("stopped; {} holds the network so far; --resume goes on from {}", job_.out,
                        job_.checkpoint_path());
        const CnnCurvePoint last = result.curve.empty() ? CnnCurvePoint{} : result.curve.back();
        if (json_) {
            print_json({{"out", job_.out},
                        {"layers", result.layers},
                        {"parameters", result.parameters},
                        {"precision", result.bf16 ? "bf16" : "fp32"},
                        {"steps", result.step},
                        {"seconds", result.seconds},
                        {"training", json_of(last.training)},
                        {"held_out", json_of(last.held_out)},
                        {"leaky", json_of(last.leaky)}});
        } else {
            print(fmt::format("Wrote {} after {} steps in {}: {}.\nThe curves are in {} and {}.\n", job_.out,
                              with_commas(result.step), format_duration(result.seconds), scores_of(last),
                              job_.csv_path(), job_.plot_path()));
        }
        return {};
    }

private:
    Status complete_job() {
        LONGBAR_TRY(rules, game_.rules(job_.teaching.rules));
        job_.teaching.rules = rules;
        job_.steps = steps_.value_or(job_.steps);
        job_.seconds = seconds_.value_or(0);
        job_.seed = game_.seed;
        return {};
    }

    Result<CnnProgress> train() const {
        catch_interrupts();
        Progress progress;
        return train_cnn(job_, [&](const CnnProgress& now) {
            progress.show(fmt::format("step {}{}{}", with_commas(now.step), now.curve.empty() ? "" : ", ",
                                      now.curve.empty() ? "" : scores_of(now.curve.back())),
                          now.fraction_done);
            return !interrupted();
        });
    }

    CnnJob job_;
    GameFlags game_;
    std::optional<std::int64_t> steps_;
    std::optional<double> seconds_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> train_cnn_command() { return std::make_unique<TrainCnnCommand>(); }

}  // namespace longbar::cli
