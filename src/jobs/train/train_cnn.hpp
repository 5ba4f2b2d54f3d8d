#pragma once

#include "api/game_settings.hpp"
#include "api/json_fwd.hpp"
#include "jobs/files/file_check.hpp"
#include "train/cnn/job.hpp"

namespace longbar::jobs {

// A CNN that plays like recorded games or a teacher.
struct TrainCnnRequest {
    CnnJob job;
    api::GameSettings game{.defaults = Teaching{}.rules};  // of the teacher's games, and the seed of all

    api::Flags flags();
    Status check_usage() const;
};

struct TrainedCnn {
    CnnJob job;
    CnnProgress progress;  // its fraction is below 1 if the run was stopped; the files then hold the network so far
};

Result<TrainedCnn> train_cnn(TrainCnnRequest request, Context& context, const CnnWatcher& watcher = {});

// The files that a job writes beside its model.
std::vector<FileUse> curves_of(const CnnJob& job);

// Runs a job, and tells the context of each step. A stop before the first is an error.
Result<CnnProgress> train_and_show(const CnnJob& job, Context& context, const CnnWatcher& watcher);

// Makes the dataset for a run on these games. One game, as most videos hold, cannot be split, and none is held out.
Status write_training_set(const std::string& path, std::vector<GameRecord> games, std::uint64_t seed);

// For people: "loss 0.812, accuracy 71.0%, held out 66.9%".
std::string describe(const CnnCurvePoint& point);

api::Json json_of(const TrainedCnn& trained);

}  // namespace longbar::jobs
