#include "train/cnn/job.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "host/record_files.hpp"
#include "host/shipped_players.hpp"

namespace longbar {

namespace {

Status check_choice(std::string_view flag, std::string_view value, std::initializer_list<std::string_view> choices) {
    if (std::ranges::find(choices, value) != choices.end()) return {};
    return fail("{} is {}; expected {}", flag, in_quotes(value), fmt::join(choices.begin(), choices.end(), " or "));
}

Status check_outputs(const CnnJob& job, Context& context) {
    LONGBAR_CHECK(check_output_of_kind(job.out, ".safetensors"));
    for (const std::string& path : {job.csv_path(), job.plot_path()}) LONGBAR_CHECK(check_writable(path));
    return job.checkpointing.beside(job.out).check_place(context);
}

Result<CnnModel> read_start(const CnnJob& job, std::optional<CnnInput> input) {
    LONGBAR_TRY(bytes, read_player_file(job.from));
    LONGBAR_TRY(model, at(job.from, parse_cnn(bytes)));
    if (!job.layers.empty()) {
        LONGBAR_TRY(wanted, at("--layers", parse_architecture(job.layers, model.net.input)));
        if (wanted.layers != model.net.layers) {
            return fail("{}: its layers are {}; --layers asks for {}", job.from, model.net.text, wanted.text);
        }
    }
    return at(job.from, widened(model, input.value_or(model.net.input)));
}

}  // namespace

std::string CnnJob::csv_path() const { return with_extension(out, kCurveExtension); }
std::string CnnJob::plot_path() const { return with_extension(out, ".curve.svg"); }

Status check_cnn_job(const CnnJob& job, Context& context) {
    LONGBAR_CHECK(check_cnn_training_built());
    if (job.data.empty() && job.teacher.empty()) {
        return fail("there is nothing to learn from; expected a dataset, game records or --teacher");
    }
    LONGBAR_CHECK(check_choice("--optimizer", job.optimizer, {"adam", "muon"}));
    LONGBAR_CHECK(check_choice("--precision", job.precision, {"auto", "fp32", "bf16"}));
    LONGBAR_CHECK(validate(job.teaching.rules));
    if (job.teacher.empty() && job.teaching.softness + job.teaching.own_share + job.teaching.stray_share > 0) {
        return fail("--softness, --own-games and --stray need a --teacher");
    }
    return check_outputs(job, context);
}

Result<CnnModel> first_network(const CnnJob& job) {
    LONGBAR_TRY(input, parse_cnn_input(job.input.empty() ? "article" : job.input));
    if (!job.from.empty()) return read_start(job, job.input.empty() ? std::nullopt : std::optional(input));
    LONGBAR_TRY(net, at("--layers", parse_architecture(job.layers.empty() ? kNamedLayers[0].name : job.layers, input)));
    return random_cnn(net, Random(job.seed));
}

std::string recipe_of(const CnnJob& job) {
    if (!job.command.empty()) return job.command;
    std::string flags = "train cnn";
    for (const std::string& path : job.data) flags += " " + origin_of(path);
    if (!job.from.empty()) flags += " --from " + origin_of(job.from);
    if (!job.layers.empty()) flags += " --layers " + job.layers;
    if (!job.input.empty()) flags += " --input " + job.input;
    if (!job.teacher.empty()) {
        flags += fmt::format(" --teacher {} --search {} {} --softness {} --own-games {}", origin_of(job.teacher),
                             job.search, flags_of(job.teaching.rules), job.teaching.softness, job.teaching.own_share);
        if (job.teaching.stray_share > 0) flags += fmt::format(" --stray {}", job.teaching.stray_share);
        if (!job.data.empty()) flags += fmt::format(" --mix {}", job.mix);
    }
    if (job.weight_decay > 0) flags += fmt::format(" --weight-decay {}", job.weight_decay);
    if (job.leaky_split > 0) flags += fmt::format(" --leaky-split {}", job.leaky_split);
    return flags + fmt::format(" --optimizer {} --batch {} --rate {}{} --seed {}", job.optimizer, job.batch, job.rate,
                               job.decay ? " --decay" : "", job.seed);
}

}  // namespace longbar
