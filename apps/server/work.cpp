#include "server/work.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "host/files.hpp"
#include "host/shipped_players.hpp"
#include "jobs/files/read_games.hpp"
#include "jobs/train/imitate.hpp"
#include "jobs/train/train_cnn.hpp"
#include "records/games_file.hpp"

namespace longbar::server {

namespace {

constexpr std::int64_t kMaxSteps = 1'000'000;
constexpr std::size_t kMaxModelBytes = 256 * kMegabyte;

// No other flag is taken from a query: some name files.
constexpr std::array<std::string_view, 8> kImitateFields{"from-scratch", "field", "taps",  "reaction",
                                                         "quick-tap",    "steps", "games", "seed"};

std::string text_of(const Parameters& parameters, const std::string& name, const std::string& fallback = "") {
    const auto found = parameters.find(name);
    return found == parameters.end() ? fallback : found->second;
}

Result<std::vector<GameRecord>> read_games(Job& job, const Upload& upload) {
    LONGBAR_TRY(games, jobs::read_games(upload.paths().front(), job));
    for (GameRecord& record : games.records) {
        if (record.origin == short_name(upload.paths().front())) record.origin = upload.names().front();
    }
    return std::move(games.records);
}

CnnWatcher plotter_of(Job& job) {
    return [&job](const CnnProgress& now) {
        job.plot(now.curve);
        return true;
    };
}

Result<Product> train(Job& job, const Upload& upload, jobs::TrainCnnRequest request) {
    if (request.job.teacher.empty()) {
        LONGBAR_TRY(games, read_games(job, upload));
        request.job.data = {upload.beside("records.dataset")};
        LONGBAR_CHECK(at(upload.paths().front(),
                         jobs::write_training_set(request.job.data.front(), std::move(games), request.game.seed)));
    }
    request.job.out = upload.beside("trained.safetensors");
    LONGBAR_TRY(trained, jobs::train_cnn(request, job, plotter_of(job)));
    const CnnProgress& end = trained.progress;
    job.plot(end.curve);
    job.show(fmt::format("Step {} of {}", with_commas(end.step), with_commas(*request.job.budget.work)),
             end.fraction_done);
    LONGBAR_TRY(bytes, read_file(request.job.out, kMaxModelBytes));
    Product product{std::move(bytes)};
    if (const CnnScore match = end.last_point().held_out; match.samples > 0) {
        product.sentences = {fmt::format("It picks {:.0f}% of the held-out moves.", 100 * match.accuracy)};
    }
    return product;
}

Result<Product> imitate(Job& job, const Upload& upload, jobs::ImitateRequest request) {
    request.paths = upload.paths();
    request.names = upload.names();
    request.out = upload.beside("bot.safetensors");
    LONGBAR_TRY(imitated, jobs::imitate(request, job, plotter_of(job)));
    job.plot(imitated.progress.curve);
    LONGBAR_TRY(bytes, read_file(request.out, kMaxModelBytes));
    const Rules& rules = imitated.hands.rules;
    api::Fields game{{"rules", std::string(name_of(rules.set))},
                     {"level", std::to_string(rules.start_level)},
                     {"taps", taps_name(rules.limits)},
                     {"reaction", std::to_string(rules.limits.reaction_frames)}};
    if (rules.region != Region::Ntsc) game["region"] = name_of(rules.region);
    if (rules.limits.quick_tap) game["quick-tap"] = "true";
    return Product{std::move(bytes), describe(imitated), std::move(game)};
}

}  // namespace

Unavailable missing_parts() {
    return {LONGBAR_READS_VIDEO ? "" : "This build cannot read videos: configure it with -DLONGBAR_VIDEO=ON.",
            check_cnn_training_built()
                ? ""
                : "This build of Longbar cannot train a network. Start it with LONGBAR_PARTS=all ./run serve."};
}

Result<Task> scraping(const Parameters& /*parameters*/) {
    return [](Job& job, const Upload& video) {
        return read_games(job, video).map([](const auto& games) { return Product{format_games_file(games)}; });
    };
}

Result<Task> training(const Parameters& parameters) {
    LONGBAR_TRY(steps, parse_in_range("steps", text_of(parameters, "steps", "1"), 1, kMaxSteps));
    LONGBAR_TRY(seed,
                parse_in_range("seed", text_of(parameters, "seed", "1"), 0, std::numeric_limits<std::int64_t>::max()));
    jobs::TrainCnnRequest request{.job = {.budget = {steps}, .decay = true}};
    request.game.seed = seed;
    if (text_of(parameters, "source") != "records") {
        // By name alone: anything else would be taken for a path.
        request.job.teacher = text_of(parameters, "teacher");
        const std::vector<std::string_view> names = shipped_player_names();
        if (std::ranges::find(names, request.job.teacher) == names.end()) {
            return fail("the teacher is {}; expected one of {}", in_quotes(request.job.teacher),
                        fmt::join(names, ", "));
        }
    }
    return [request](Job& job, const Upload& data) { return train(job, data, request); };
}

Result<Task> imitating(const Parameters& parameters) {
    api::Fields fields;
    for (const auto& [name, value] : parameters) {
        if (std::ranges::find(kImitateFields, name) != kImitateFields.end()) fields[name] = value;
    }
    jobs::ImitateRequest request{.paths = {"the upload"}, .out = "its folder"};
    LONGBAR_CHECK(api::fill(request.flags(), fields));
    LONGBAR_CHECK(request.game.rules());
    return [request](Job& job, const Upload& files) { return imitate(job, files, request); };
}

}  // namespace longbar::server
