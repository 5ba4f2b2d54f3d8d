#include "jobs/train/train_value.hpp"

#include <cmath>

#include "api/json.hpp"
#include "core/text.hpp"
#include "host/files.hpp"
#include "host/shipped_players.hpp"
#include "jobs/files/file_check.hpp"
#include "train/value/marathon/trainer.hpp"

namespace longbar::jobs {

namespace {

constexpr double kDefaultSeconds = 300;
constexpr double kCurveStep = 1.15;  // a point of the curve costs games, so a long run takes ever fewer

template <class Trainer>
CurvePoint last_point(const Trainer& trainer) {
    return trainer.points().empty() ? CurvePoint{} : trainer.points().back();
}

Result<std::vector<Lesson>> chosen_lessons(const TrainValueRequest& request) {
    if (request.hard_only) return std::vector{Lesson::Hard};
    return request.lessons.empty() ? std::vector<Lesson>{} : at("--lessons", parse_lessons(request.lessons));
}

std::string status_of(const ValueTrainer& trainer) {
    return fmt::format("lesson {}, {} positions, score {} without search", name_of(trainer.lesson()),
                       with_commas(trainer.positions()), with_commas(std::llround(last_point(trainer).score)));
}

std::string status_of(const MarathonTrainer& trainer) {
    return fmt::format("{} positions, {} lines on 10x10", with_commas(trainer.positions()),
                       with_commas(std::llround(last_point(trainer).score)));
}

template <class Trainer>
Result<TrainedValue> run_trainer(Trainer& trainer, LongRun& run, const std::string& out, const Rules& curve_rules) {
    Context& context = run.context();
    LONGBAR_CHECK(run.resume([&](const TensorFile& file) { return trainer.resume(file); }));
    const auto save = [&](bool last) -> Status {
        if (last || static_cast<double>(trainer.positions()) > kCurveStep * last_point(trainer).positions) {
            trainer.measure(context);
        }
        if (last && context.stopping()) run.stop();  // the last point of the curve is then missing
        if (last) run.end_work();
        LONGBAR_CHECK(run.save(trainer.checkpoint()));
        LONGBAR_CHECK(write_file(with_extension(out, kCurveExtension), format_csv(trainer.curve())));
        return write_file(out, format_tensor_file(trainer.model()));
    };
    while (trainer.fraction_done() < 1 && run.goes_on()) {
        run.show(status_of(trainer), trainer.fraction_done());
        LONGBAR_CHECK(trainer.run_round(context));
        if (run.save_due() && trainer.fraction_done() < 1) LONGBAR_CHECK(save(false));
    }
    if (trainer.positions() == 0) return fail("stopped before the first step; nothing is written");
    LONGBAR_CHECK(save(true));
    LONGBAR_CHECK(run.finish(fmt::format("; {} holds the network so far", out)));
    return TrainedValue{out, trainer.positions(), last_point(trainer), curve_rules};
}

}  // namespace

api::Flags TrainValueRequest::flags() {
    return api::Flags{
               api::required(api::names_output(
                   {"--out", &out, "The model to write; its curve (.curve.csv) and .checkpoint go beside it"})),
               {"--rules", &rule_set, "nes for a player like champion, or research for one like marathon"},
               {"--seconds", &training.budget.seconds,
                "Train for this long; 300 by default. After --resume the earlier time counts too", api::kSecondsRange},
               {"--positions", &training.budget.work, "Train on this many positions instead, which repeats exactly",
                Range{1, api::kMaxCount}},
               {"--rate", &training.rate, "The learning rate at the start", api::kLearningRateRange},
               {"--deep", &training.deep_share, "The share of targets that are searched deeper, late in the run",
                api::kShareRange},
               api::names_player({"--from", &training.from,
                                  "Start from this value model, or from champion, in place of random weights"}),
               {"--lessons", &lessons, "Only these of easy, speeds, hard, slips and chances, with commas between them"},
               {"--hard-only", &hard_only, "The same as --lessons hard"},
               api::seed_flag(training.seed),
           } +
           api::checkpoint_flags(checkpointing);
}

Status TrainValueRequest::check_usage() const {
    const Budget& budget = training.budget;
    if (budget.seconds && budget.work) return fail("--seconds and --positions are both given; expected one of them");
    const Result<RuleSet> set = parse_rule_set(rule_set);
    if (!set || *set == RuleSet::Free) return fail("--rules is {}; expected nes or research", in_quotes(rule_set));
    if (*set == RuleSet::Research &&
        (hard_only || !lessons.empty() || !training.from.empty() || training.deep_share > 0)) {
        return fail("--from, --lessons, --hard-only and --deep need nes rules");
    }
    if (hard_only && !lessons.empty()) return fail("--hard-only and --lessons are both given; expected one of them");
    LONGBAR_TRY(chosen, chosen_lessons(*this));
    if (!chosen.empty() && chosen.front() > Lesson::Speeds && training.from.empty()) {
        return fail("the lesson {} needs a model to start --from", name_of(chosen.front()));
    }
    return checkpointing.check_usage();
}

Result<TrainedValue> train_value(TrainValueRequest request, Context& context) {
    LONGBAR_CHECK(request.check_usage());
    LONGBAR_CHECK(check_values(request.flags()));
    request.training.chosen_lessons = *chosen_lessons(request);
    Budget& budget = request.training.budget;
    if (!budget.work && !budget.seconds) budget.seconds = kDefaultSeconds;
    const std::string curve_path = with_extension(request.out, kCurveExtension);
    request.checkpointing = request.checkpointing.beside(request.out);
    LONGBAR_CHECK(check_files_apart(request.flags(), {{"the curve", curve_path}}));
    LongRun run(context, request.checkpointing, kSaveSeldom);
    LONGBAR_CHECK(check_output_of_kind(request.out, ".safetensors"));
    LONGBAR_CHECK(check_writable(curve_path));

    if (*parse_rule_set(request.rule_set) == RuleSet::Research) {
        Rules curve_rules = default_rules(RuleSet::Research);
        curve_rules.height = kViewRows;
        MarathonTrainer trainer(request.training);
        return run_trainer(trainer, run, request.out, curve_rules);
    }
    ValueTrainer trainer(request.training);
    if (const std::string& from = request.training.from; !from.empty()) {
        LONGBAR_TRY(bytes, read_player_file(from));
        const Status started =
            parse_tensor_file(bytes).and_then([&](const TensorFile& file) { return trainer.start_from(file); });
        if (!started) return fail("cannot start from {}: {}", in_quotes(from), started.error().message);
    }
    return run_trainer(trainer, run, request.out, request.training.curve_rules());
}

api::Json json_of(const TrainedValue& trained) {
    return {{"out", trained.out},
            {"positions", trained.positions},
            {"seconds", trained.last.seconds},
            {"error", trained.last.error},
            {trained.curve_rules.set == RuleSet::Research ? "mean_lines" : "mean_score", trained.last.score}};
}

}  // namespace longbar::jobs
