#include "server/work.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/range.hpp"
#include "core/text.hpp"
#include "host/progress.hpp"
#include "host/record_files.hpp"
#include "host/shipped_players.hpp"
#include "records/games_file.hpp"
#include "train/cnn_job.hpp"
#include "train/dataset_files.hpp"
#include "video/games_in.hpp"

namespace longbar::server {

namespace {

constexpr std::int64_t kMaxSteps = 1'000'000;
constexpr std::size_t kMaxModelBytes = 256 * kMegabyte;

std::string text_of(const Parameters& parameters, const std::string& name, const std::string& fallback = "") {
    const auto found = parameters.find(name);
    return found == parameters.end() ? fallback : found->second;
}

Result<GamesRead> read_games(Job& job, const Upload& upload) {
    const auto on_progress = [&](const ScrapeProgress& now) {
        job.show(fmt::format("Reading the video: {} pieces in {}", with_commas(now.placements),
                             format_duration(now.video_seconds)),
                 now.fraction_done);
        return !job.stopping();
    };
    LONGBAR_TRY(games, games_in(upload.path(), on_progress, job.threads()));
    if (games.stopped) return fail("stopped before the file was read");
    for (GameRecord& record : games.records) {
        if (record.origin == origin_of(upload.path())) record.origin = upload.name();
    }
    for (const std::string& warning : games.warnings) job.warn(upload.in_users_words(warning));
    return std::move(games);
}

Result<std::string> train(Job& job, const Upload& upload, CnnJob plan) {
    if (plan.teacher.empty()) {
        LONGBAR_TRY(games, read_games(job, upload));
        DatasetOptions options{.seed = plan.seed};
        if (games.records.size() == 1) options.held_out_share = 0;  // most videos hold one game, which cannot be split
        LONGBAR_TRY(dataset, at(upload.path(), make_dataset(std::move(games.records), options)));
        plan.data = {upload.beside("records.dataset")};
        LONGBAR_CHECK(write_dataset(plan.data.front(), dataset));
    }
    plan.out = upload.beside("trained.safetensors");
    plan.threads = job.threads();
    const auto watch = [&](const CnnProgress& now) {
        job.show(fmt::format("Step {} of {}", with_commas(now.step), with_commas(plan.steps)), now.fraction_done);
        job.plot(now.curve);
        return !job.stopping();
    };
    LONGBAR_TRY(end, train_cnn(plan, watch));
    watch(end);
    if (end.step == 0) return fail("stopped before the first step");
    return read_file(plan.out, kMaxModelBytes);
}

// The work keeps the upload for as long as it runs.
template <class Work>
Job::Work on_upload(std::shared_ptr<Upload> upload, Work work) {
    return [upload = std::move(upload), work = std::move(work)](Job& job) -> Result<std::string> {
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
    CnnJob plan{.steps = steps, .decay = true, .seed = static_cast<std::uint64_t>(seed)};
    if (text_of(parameters, "source") != "records") {
        // By name alone: anything else would be taken for a path.
        plan.teacher = text_of(parameters, "teacher");
        const std::vector<std::string_view> names = shipped_player_names();
        if (std::ranges::find(names, plan.teacher) == names.end()) {
            return fail("the teacher is {}; expected one of {}", in_quotes(plan.teacher), fmt::join(names, ", "));
        }
    }
    return on_upload(std::move(upload), [plan](Job& job, const Upload& data) { return train(job, data, plan); });
}

}  // namespace longbar::server
