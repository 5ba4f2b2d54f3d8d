#pragma once

#include <memory>

#include "net/cnn_model.hpp"
#include "train/cnn_job.hpp"

namespace longbar {

// The lessons of a job. A step's batch follows from the step's number, the seed and `pupil` alone, so a resumed job
// goes on exactly as it would have.
class CnnCourse {
public:
    static Result<std::unique_ptr<CnnCourse>> open(const CnnJob& job, CnnInput input, Executor& executor);

    // Empty if the executor is stopping.
    std::vector<Lesson> batch(std::int64_t step, const CnnModel& model);

    // Shuffled, so that the first few are a fair sample.
    std::vector<Lesson> held_out;
    std::vector<Lesson> leaky;

    // The parameters that play the pupil's games: those from the start of the current round of the teacher's lessons.
    std::vector<float> pupil;

    std::string fingerprint;  // of the data and the teacher
    std::string description;  // of the same, for people

private:
    CnnCourse(const CnnJob& job, CnnInput input, Executor& executor) : job_(job), input_(input), executor_(executor) {}

    Status load_data();
    Status load_teacher();
    std::vector<Lesson> lessons_of(std::span<const Sample> samples) const;
    const Sample& sample_at(std::int64_t position);
    void play_round(std::int64_t round, bool starts_now, const CnnModel& model);

    const CnnJob& job_;
    CnnInput input_;
    Executor& executor_;

    Dataset dataset_;
    std::vector<Sample> samples_;
    std::vector<std::uint32_t> order_;
    std::int64_t epoch_ = -1;

    std::unique_ptr<Player> teacher_;
    std::vector<Lesson> taught_;
    std::int64_t round_ = -1;
};

}  // namespace longbar
