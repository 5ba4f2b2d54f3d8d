#include "train/cnn/batch_source.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "api/run_identity.hpp"
#include "core/checksum.hpp"
#include "core/text.hpp"
#include "players/cnn/cnn_player.hpp"
#include "train/cnn/dataset_files.hpp"

namespace longbar {

namespace {

constexpr int kTablesPerRound = 32;
constexpr int kHeldOutTables = 16;
constexpr std::size_t kMaxJudged = 100'000;

// Each use of the seed has a generator of its own.
enum class Use : std::uint8_t { Split, Epoch, Round, HeldOutGames };

Random random_for(const CnnJob& job, Use use, std::int64_t index = 0) {
    return Random::stream(Random::stream(job.seed, static_cast<int>(use)).next(), index);
}

}  // namespace

Result<std::unique_ptr<BatchSource>> BatchSource::open(const CnnJob& job, CnnInput input, Context& context) {
    std::unique_ptr<BatchSource> batches(new BatchSource(job, input, context));
    if (!job.data.empty()) LONGBAR_CHECK(batches->load_data());
    if (!job.teacher.empty()) LONGBAR_CHECK(batches->load_teacher());
    return batches;
}

Status BatchSource::load_data() {
    LONGBAR_TRY(dataset, job_.dataset ? Result<Dataset>(*job_.dataset) : read_dataset(job_.data, job_.seed, context_));
    dataset_ = std::move(dataset);
    Samples training = training_samples(dataset_);
    Samples unseen = held_out_samples(dataset_);
    Random random = random_for(job_, Use::Split);
    random.shuffle(std::span(unseen.all));
    held_out = training_samples_of(unseen.all);
    samples_ = std::move(training.all);
    if (job_.leaky_split > 0) {
        random.shuffle(std::span(samples_));
        const auto count = static_cast<std::size_t>(job_.leaky_split * static_cast<double>(samples_.size()));
        leaky = training_samples_of(std::span(samples_).last(count));
        samples_.resize(samples_.size() - count);
    }
    fingerprint = fmt::format("{:016x}", checksum(format_dataset(dataset_)));
    description = fmt::format("; data {}: {} samples from {} placements of {} games, and {} games held out",
                              fingerprint, with_commas(std::ssize(samples_)), with_commas(training.placements),
                              dataset_.training.size(), dataset_.held_out.size());
    return {};
}

Status BatchSource::load_teacher() {
    LONGBAR_TRY(teacher, api::open_player({job_.teacher, {job_.search}}, context_));
    LONGBAR_TRY(teachers_print, api::fingerprint_of(teacher, job_.teaching.rules, context_));
    teacher_ = std::move(teacher.player);
    fingerprint += fmt::format("{:016x}", teachers_print);
    description += fmt::format("; teacher's file {:016x}", teachers_print);
    if (job_.data.empty()) {
        held_out =
            teach({*teacher_}, job_.teaching, input_, kHeldOutTables, random_for(job_, Use::HeldOutGames), context_);
    }
    return {};
}

std::vector<TrainingSample> BatchSource::training_samples_of(std::span<const Sample> samples) const {
    std::vector<TrainingSample> examples(std::min(samples.size(), kMaxJudged));
    for (std::size_t index = 0; index < examples.size(); ++index)
        examples[index] = training_sample_of(samples[index], input_);
    return examples;
}

const Sample& BatchSource::sample_at(std::int64_t position) {
    if (const std::int64_t epoch = position / std::ssize(samples_); std::exchange(epoch_, epoch) != epoch) {
        order_.resize(samples_.size());
        std::iota(order_.begin(), order_.end(), 0);
        random_for(job_, Use::Epoch, epoch).shuffle(std::span(order_));
    }
    return samples_[order_[position % std::ssize(samples_)]];
}

void BatchSource::play_round(std::int64_t round, bool starts_now, const CnnModel& model) {
    if (starts_now || pupil.empty()) pupil = model.parameters;
    const CnnPlayer player({model.net, pupil});
    taught_ = teach({*teacher_, &player, style_.get()}, job_.teaching, input_, kTablesPerRound,
                    random_for(job_, Use::Round, round), context_);
    round_ = round;
}

void BatchSource::keep_style_of(const CnnModel& model) { style_ = std::make_unique<CnnPlayer>(model); }

std::vector<TrainingSample> BatchSource::recorded(std::int64_t first, std::int64_t count) {
    std::vector<TrainingSample> examples;
    examples.reserve(job_.batch);
    for (std::int64_t i = 0; i < count; ++i) examples.push_back(training_sample_of(sample_at(first + i), input_));
    return examples;
}

std::vector<TrainingSample> BatchSource::batch(std::int64_t step, const CnnModel& model) {
    const std::int64_t from_data = !teacher_ ? job_.batch : samples_.empty() ? 0 : std::llround(job_.mix * job_.batch);
    std::vector<TrainingSample> examples = recorded(step * from_data, from_data);

    const std::int64_t from_teacher = job_.batch - from_data;
    if (from_teacher == 0) return examples;
    const std::int64_t steps_per_round = kTablesPerRound * kSamplesPerTable / from_teacher;
    if (step / steps_per_round != round_) play_round(step / steps_per_round, step % steps_per_round == 0, model);
    if (taught_.empty()) return {};
    std::copy_n(taught_.begin() + step % steps_per_round * from_teacher, from_teacher, std::back_inserter(examples));
    return examples;
}

}  // namespace longbar
