#include "server/work.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "host/files.hpp"
#include "host/shipped_players.hpp"
#include "jobs/read_games.hpp"
#include "jobs/train_cnn.hpp"
#include "records/games_file.hpp"

namespace longbar::server {

namespace {

constexpr std::int64_t kMaxSteps = 1'000'000;
constexpr std::size_t kMaxModelBytes = 256 * kMegabyte;

std::string text_of(const Parameters& parameters, const std::string& name, const std::string& fallback = "") {
    const auto found = parameters.find(name);
    return found == parameters.end() ? fallback : found->second;
}

Result<GamesRead> read_games(Job& job, const Upload& upload) {
    LONGBAR_TRY(games, jobs::read_games(upload.path(), job));
    for (GameRecord& record : games.records) {
        if (record.origin == short_name(upload.path())) record.origin = upload.name();
    }
    return std::move(games);
}

Result<std::string> train(Job& job, const Upload& upload, jobs::TrainCnnRequest request) {
    if (request.job.teacher.empty()) {
        LONGBAR_TRY(games, read_games(job, upload));
        request.job.data = {upload.beside("records.dataset")};
        LONGBAR_CHECK(at(upload.path(), jobs::write_training_set(request.job.data.front(), std::move(games.records),
                                                                 request.game.seed)));
    }
    request.job.out = upload.beside("trained.safetensors");
    const auto plot = [&](const CnnProgress& now) {
        job.plot(now.curve);
        return true;
    };
    LONGBAR_TRY(trained, jobs::train_cnn(request, job, plot));
    const CnnProgress& end = trained.progress;
    plot(end);
    job.show(fmt::format("Step {} of {}", with_commas(end.step), with_commas(*request.job.budget.work)),
             end.fraction_done);
    return read_file(request.job.out, kMaxModelBytes);
}

// The work keeps the upload for as long as it runs.
template <class Work>
Job::Work on_upload(std::shared_ptr<Upload> upload, Work work) {
    return [upload = std::move(upload), work = std::move(work)](Job& job) -> Result<std::string> {
        job.work_on(upload.get());
        Result<std::string> made = work(job, *upload);
        if (!made) return fail("{}", upload->in_users_words(made.error().message));
        return made;
    };
}

}  // namespace

Unavailable missing_parts() {
    const Status training = check_cnn_training_built();
    return {LONGBAR_READS_VIDEO ? "" : "This build cannot read videos: configure it with -DLONGBAR_VIDEO=ON.",
            training ? "" : training.error().message};
}

Result<Job::Work> scraping(const Parameters& /*parameters*/, std::shared_ptr<Upload> upload) {
    return on_upload(std::move(upload), [](Job& job, const Upload& video) {
        return read_games(job, video).map([](const GamesRead& games) { return format_games_file(games.records); });
    });
}

Result<Job::Work> training(const Parameters& parameters, std::shared_ptr<Upload> upload) {
    LONGBAR_TRY(steps, parse_in_range("steps", text_of(parameters, "steps", "1"), 1, kMaxSteps));
    LONGBAR_TRY(seed,
                parse_in_range("seed", text_of(parameters, "seed", "1"), 0, std::numeric_limits<std::int64_t>::max()));
    // No other flag is taken from a query: some name files.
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
    return on_upload(std::move(upload), [request](Job& job, const Upload& data) { return train(job, data, request); });
}

}  // namespace longbar::server
