#pragma once

#include <memory>

#include "net/cnn_model.hpp"
#include "train/cnn/job.hpp"

namespace longbar {

// The samples of a job. A step's batch follows from the step's number, the seed and `pupil` alone, so a resumed job
// goes on exactly as it would have.
class BatchSource {
public:
    static Result<std::unique_ptr<BatchSource>> open(const CnnJob& job, CnnInput input, Context& context);

    // Empty if the context is stopping.
    std::vector<TrainingSample> batch(std::int64_t step, const CnnModel& model);

    // `count` of the data's samples, from that place in an endless shuffled series of them.
    std::vector<TrainingSample> recorded(std::int64_t first, std::int64_t count);

    // From now on the teacher only corrects this network's choices.
    void keep_style_of(const CnnModel& model);

    // Shuffled, so that the first few are a fair sample.
    std::vector<TrainingSample> held_out;
    std::vector<TrainingSample> leaky;

    // The parameters that play the pupil's games: those from the start of the current round of the teacher's samples.
    std::vector<float> pupil;

    std::string fingerprint;  // of the data and the teacher
    std::string description;  // of the same, for people

private:
    BatchSource(const CnnJob& job, CnnInput input, Context& context) : job_(job), input_(input), context_(context) {}

    Status load_data();
    Status load_teacher();
    std::vector<TrainingSample> training_samples_of(std::span<const Sample> samples) const;
    const Sample& sample_at(std::int64_t position);
    void play_round(std::int64_t round, bool starts_now, const CnnModel& model);

    const CnnJob& job_;
    CnnInput input_;
    Context& context_;

    Dataset dataset_;
    std::vector<Sample> samples_;
    std::vector<std::uint32_t> order_;
    std::int64_t epoch_ = -1;

    std::unique_ptr<Player> teacher_;
    std::unique_ptr<Player> style_;
    std::vector<TrainingSample> taught_;
    std::int64_t round_ = -1;
};

}  // namespace longbar
