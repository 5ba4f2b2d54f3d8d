#include "jobs/train/dataset.hpp"

#include "api/json.hpp"
#include "api/match.hpp"
#include "dataset/sample_sheet.hpp"
#include "host/files.hpp"
#include "jobs/files/file_check.hpp"
#include "train/cnn/dataset_files.hpp"
#include "video/encoder.hpp"

namespace longbar::jobs {

namespace {

Status check_outputs(const DatasetRequest& request) {
    const std::string& out = request.out;
    LONGBAR_CHECK(check_picture_output(request.picture));
    if (extension_of(out) == ".png") return check_picture_output(out);
    return check_output_of_kind(out, extension_of(out) == ".npz" ? ".npz" : ".dataset");
}

Status write(const std::string& path, const Dataset& dataset, CnnInput input, std::uint64_t seed) {
    if (extension_of(path) == ".png") return write_png(path, draw_samples(dataset, input, seed));
    if (extension_of(path) != ".npz") return write_dataset(path, dataset);
    return write_samples_npz(path, dataset, input);
}

DatasetSummary summary_of(const Dataset& dataset, const std::string& out) {
    DatasetSummary summary{.out = out, .repeated = dataset.repeated};
    const auto count = [&](const Samples& samples, const std::vector<GameRecord>& games) {
        for (int why = 0; why < kDropReasons; ++why) summary.dropped[why] += samples.dropped[why];
        return DatasetSummary::Part{std::ssize(games), samples.placements, std::ssize(samples.all)};
    };
    summary.training = count(training_samples(dataset), dataset.training);
    summary.held_out = count(held_out_samples(dataset), dataset.held_out);
    return summary;
}

api::Json json_of(const DatasetSummary::Part& part) {
    return {{"games", part.games}, {"placements", part.placements}, {"samples", part.samples}};
}

}  // namespace

api::Flags DatasetRequest::flags() {
    return api::Flags{
               api::required(
                   api::names_input({"RECORDS", &paths, "Games to merge: .games, .csv or .ngf files, or datasets"})),
               api::required(api::names_output(
                   {"--out", &out, "The .dataset to write for `train cnn`, an .npz for NumPy, or a .png of samples"})),
               api::names_output({"--picture", &picture, "Also draw a few samples into this .png file"}),
               {"--held-out", &options.held_out_share, "The share of the games to keep out of training", Range{0, 0.9}},
               {"--hold-out", &options.hold_out, "Keep out instead the games with this word in their origin"},
               {"--augment", &augment,
                "How to make more samples: a list of mirror, lower, remove and insert. By default the last two"},
               {"--no-augment", &no_augment, "One sample for each placement, as with --augment none"},
               {"--input", &input, "For an .npz or a picture: article, holes, or full (holes, next piece, speed)"},
               api::seed_flag(options.seed),
           } +
           api::level_flags(options.levels);
}

Status DatasetRequest::check_usage() const {
    if (no_augment && !augment.empty()) return fail("--augment and --no-augment are both given; expected one of them");
    return {};
}

Result<DatasetSummary> dataset(DatasetRequest request, Context& context) {
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_CHECK(request.check_usage());
    if (request.augment.empty()) request.augment = request.no_augment ? "none" : "article";
    LONGBAR_TRY(augment, at("--augment", parse_augment(request.augment)));
    request.options.augment = augment;
    LONGBAR_TRY(input, parse_cnn_input(request.input));
    LONGBAR_CHECK(check_files_apart(request.flags()));
    LONGBAR_CHECK(check_outputs(request));
    LONGBAR_TRY(games, read_all_games(request.paths, context));
    LONGBAR_TRY(made, at(request.paths.size() == 1 ? request.paths.front() : request.out,
                         make_dataset(std::move(games), request.options)));
    for (const std::string& path : {request.out, request.picture}) {
        if (!path.empty()) LONGBAR_CHECK(write(path, made, input, request.options.seed));
    }
    return summary_of(made, request.out);
}

api::Json json_of(const DatasetSummary& summary) {
    return {{"out", summary.out},
            {"training", json_of(summary.training)},
            {"held_out", json_of(summary.held_out)},
            {"dropped",
             {{"tuck", summary.dropped_for(DropReason::Tuck)},
              {"level", summary.dropped_for(DropReason::Level)},
              {"above_top", summary.dropped_for(DropReason::AboveTop)},
              {"repeated", summary.repeated}}}};
}

}  // namespace longbar::jobs
