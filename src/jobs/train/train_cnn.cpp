#include "jobs/train/train_cnn.hpp"

#include "api/json.hpp"
#include "core/text.hpp"
#include "train/cnn/dataset_files.hpp"

namespace longbar::jobs {

namespace {

api::Json json_of(const CnnScore& score) {
    if (score.samples == 0) return nullptr;
    return {{"loss", score.loss}, {"accuracy", score.accuracy}, {"samples", score.samples}};
}

}  // namespace

api::Flags TrainCnnRequest::flags() {
    api::Flags teachers = game.flags();
    std::erase_if(teachers, [](const api::Flag& flag) { return flag.name == "--player" || flag.name == "--search"; });
    return api::Flags{
               api::names_input({"DATA", &job.data, "A dataset, or .games and .csv files to make one of"}),
               api::required(api::names_output(
                   {"--out", &job.out,
                    "The model to write; its curves (.curve.csv, .curve.svg) and .checkpoint go beside it"})),
               {"--layers", &job.layers, "columns (the default), reference, or a list such as conv32,pool,dense64"},
               {"--input", &job.input, "article (the default), holes, or full: with holes, next piece and speed"},
               api::names_player({"--from", &job.from, "Fine-tune this model: a file, cnn, human or apprentice"}),
               {"--steps", &job.budget.work, "Batches to train on; 75,000 by default", Range{1, 1e12}},
               {"--seconds", &job.budget.seconds,
                "Train for this long instead. After --resume the earlier time counts too", api::kSecondsRange},
               {"--batch", &job.batch, "Samples in a batch", Range{1, 8192}},
               {"--rate", &job.rate, "The learning rate", api::kLearningRateRange},
               {"--decay", &job.decay, "Warm the rate up, then lower it steadily to zero"},
               {"--weight-decay", &job.weight_decay, "Each step shrinks the weights by this times the rate",
                Range{0, 10}},
               {"--optimizer", &job.optimizer, "adam, or muon, which learns more from large batches"},
               {"--precision", &job.precision, "fp32, bf16, or auto: bf16 where the CPU has it"},
               {"--leaky-split", &job.leaky_split, "Also judge on this share of the samples, split after augmenting",
                Range{0, 0.5}},
               {"--credit", &job.credit, "Whose games these are, for the model's history"},

               api::names_player(
                   {"--teacher", &job.teacher, "Learn from fresh games of this player; its rules are free by default"}),
               {"--search", &job.search, "Boards that the teacher may rate for one move", api::kSearchRange},
               {"--softness", &job.teaching.softness, "Soft labels: a move rated this much lower gets 1/e the share",
                Range{0, 1e9}},
               {"--own-games", &job.teaching.own_share, "The share of the teacher's games that the network plays",
                api::kShareRange},
               {"--stray", &job.teaching.stray_share, "The share of the moves in those games that slip",
                api::kShareRange},
               {"--mix", &job.mix, "With data and a teacher, the data's share of each batch", api::kShareRange},
           } +
           teachers + api::checkpoint_flags(job.checkpointing);
}

Status TrainCnnRequest::check_usage() const {
    if (job.budget.seconds && job.budget.work)
        return fail("--seconds and --steps are both given; expected one of them");
    return job.checkpointing.check_usage();
}

Result<TrainedCnn> train_cnn(TrainCnnRequest request, Context& context, const CnnWatcher& watcher) {
    LONGBAR_CHECK(request.check_usage());
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_TRY(rules, request.game.rules());
    CnnJob& job = request.job;
    job.checkpointing = job.checkpointing.beside(job.out);
    LONGBAR_CHECK(check_files_apart(request.flags(), curves_of(job)));
    job.teaching.rules = rules;
    job.seed = request.game.seed;
    if (!job.budget.seconds && !job.budget.work) job.budget.work = kArticleSteps;
    LONGBAR_TRY(progress, train_and_show(job, context, watcher));
    return TrainedCnn{std::move(job), std::move(progress)};
}

std::vector<FileUse> curves_of(const CnnJob& job) {
    return {{"the curve", job.csv_path()}, {"the plot", job.plot_path()}};
}

Result<CnnProgress> train_and_show(const CnnJob& job, Context& context, const CnnWatcher& watcher) {
    context.next_stage();
    LONGBAR_TRY(progress, longbar::train_cnn(job, context, [&](const CnnProgress& now) {
                    const std::string scores = now.curve.empty() ? "" : ", " + describe(now.curve.back());
                    context.show(fmt::format("step {}{}", with_commas(now.step), scores), now.fraction_done);
                    return !watcher || watcher(now);
                }));
    if (progress.step == 0) return fail("stopped before the first step; nothing is written");
    return std::move(progress);
}

Status write_training_set(const std::string& path, std::vector<GameRecord> games, std::uint64_t seed) {
    DatasetOptions options{.seed = seed};
    if (games.size() == 1) options.held_out_share = 0;
    LONGBAR_TRY(dataset, make_dataset(std::move(games), options));
    return write_dataset(path, dataset);
}

std::string describe(const CnnCurvePoint& point) {
    std::string text = fmt::format("loss {:.3f}, accuracy {:.1f}%", point.training.loss, 100 * point.training.accuracy);
    if (point.held_out.samples > 0) text += fmt::format(", held out {:.1f}%", 100 * point.held_out.accuracy);
    if (point.leaky.samples > 0) text += fmt::format(", leaky split {:.1f}%", 100 * point.leaky.accuracy);
    return text;
}

api::Json json_of(const TrainedCnn& trained) {
    const CnnProgress& progress = trained.progress;
    const CnnCurvePoint last = progress.last_point();
    return {{"out", trained.job.out},
            {"layers", progress.layers},
            {"parameters", progress.parameters},
            {"precision", progress.bf16 ? "bf16" : "fp32"},
            {"steps", progress.step},
            {"seconds", progress.seconds},
            {"training", json_of(last.training)},
            {"held_out", json_of(last.held_out)},
            {"leaky", json_of(last.leaky)}};
}

}  // namespace longbar::jobs
