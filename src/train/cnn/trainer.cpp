#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.hpp"
#include "host/files.hpp"
#include "runs/checkpoint.hpp"
#include "train/cnn/backprop.hpp"
#include "train/cnn/batch_source.hpp"
#include "train/cnn/optimizer.hpp"

namespace longbar {

namespace {

constexpr std::string_view kCnnCheckpoint = "cnn checkpoint";
constexpr int kCnnCheckpointVersion = 1;
constexpr double kMaxBatchValues = 250e6;  // with their gradients, 2 GB

constexpr int kCurvePoints = 100;
constexpr std::int64_t kLeastSamplesPerPoint = 6400;
constexpr std::size_t kJudgedOnTheWay = 2048;  // the last point takes all
constexpr double kWarmUpSteps = 100;

Status check_memory(const Architecture& net, int batch) {
    double values = 0;
    for (const Layer& layer : net.layers)
        values += layer.out.size() + 1.0 * layer.out.pixels() * layer.window.size() / 2;
    if (values * batch <= kMaxBatchValues) return {};
    return fail("--batch is {}, which needs too much memory for these layers; expected at most {:.0f}", batch,
                std::floor(kMaxBatchValues / values));
}

// Whether oneDNN has bf16 for these layers on this CPU, and its gradient points the way of fp32's.
bool bf16_works(const Architecture& net, std::span<const TrainingSample> examples) {
    constexpr double kLeastCosine = 0.95;
    CnnModel model = random_cnn(net, Random(1));
    const auto gradient_in = [&](bool bf16) {
        CnnBackprop backprop(model, static_cast<int>(examples.size()), bf16);
        backprop.forward(examples);
        const std::span<const float> gradient = backprop.backward();
        return std::vector(gradient.begin(), gradient.end());
    };
    const auto dot = [](const auto& a, const auto& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    try {
        const std::vector<float> rough = gradient_in(true);
        const std::vector<float> exact = gradient_in(false);
        return dot(rough, exact) >= kLeastCosine * std::sqrt(dot(rough, rough) * dot(exact, exact));
    } catch (const std::exception&) {
        return false;
    }
}

CnnScore score_of(const BatchTotals& totals) {
    const auto count = static_cast<double>(std::max<std::int64_t>(totals.count, 1));
    return {totals.loss / count, static_cast<double>(totals.right) / count, totals.count};
}

// In a checkpoint, a point of the curve is a row of whole numbers, with fractions in millionths.
constexpr int kPointNumbers = 11;
constexpr double kMillionths = 1e6;

void append_numbers(std::vector<std::int64_t>& numbers, const CnnCurvePoint& point) {
    const auto whole = [](double value) { return static_cast<std::int64_t>(std::llround(value * kMillionths)); };
    numbers.insert(numbers.end(), {point.step, whole(point.seconds)});
    for (const CnnScore& score : {point.training, point.held_out, point.leaky}) {
        numbers.insert(numbers.end(), {whole(score.loss), whole(score.accuracy), score.samples});
    }
}

CnnCurvePoint point_of(std::span<const std::int64_t> numbers) {
    const auto real = [&](int index) { return static_cast<double>(numbers[index]) / kMillionths; };
    const auto score = [&](int first) { return CnnScore{real(first), real(first + 1), numbers[first + 2]}; };
    return {numbers[0], real(1), score(2), score(5), score(8)};
}

// A large batch goes through the network in slices, whose values stay in the caches.
int slice_of(const CnnJob& job, const Context& context) {
    constexpr int kSamplesPerThread = 128;
    const int most = kSamplesPerThread * context.threads();
    const int slices = (job.batch + most - 1) / most;
    return (job.batch + slices - 1) / slices;
}

// A few small steps on the data alone. More, and the network would learn one game by heart.
void take_on_style(CnnModel& model, BatchSource& batches, int steps, const Context& context) {
    constexpr int kBatch = 128;
    constexpr float kRate = 0.001F;
    CnnBackprop backprop(model, kBatch, false);
    CnnOptimizer optimizer(model.parameters.size());
    for (int step = 0; step < steps && !context.stopping(); ++step) {
        backprop.forward(batches.recorded(std::int64_t{step} * kBatch, kBatch));
        const float share = 1 - static_cast<float>(step) / static_cast<float>(steps);
        optimizer.update(model, backprop.backward(), step + 1, kRate * share, true);
    }
    batches.keep_style_of(model);
}

class Trainer {
public:
    Trainer(const CnnJob& job, CnnModel model, BatchSource& batches, LongRun& run)
        : job_(job),
          model_(std::move(model)),
          batches_(batches),
          run_(run),
          slice_(slice_of(job, run.context())),
          optimizer_(model_.parameters.size()) {
        progress_.layers = model_.net.text;
        progress_.parameters = model_.net.parameters;
    }

    Status resume() {
        return run_.resume([&](const TensorFile& file) { return load(file); });
    }

    Result<CnnProgress> run(const CnnWatcher& watcher) {
        LONGBAR_CHECK(prepare());
        const double seconds_before = progress_.seconds - run_.seconds();
        while (progress_.fraction_done < 1 && run_.goes_on() && (!watcher || watcher(progress_))) {
            const std::vector<TrainingSample> examples = batches_.batch(progress_.step, model_);
            if (examples.empty()) break;
            LONGBAR_CHECK(learn(examples));
            progress_.seconds = seconds_before + run_.seconds();
            progress_.fraction_done = job_.budget.fraction_done(progress_.step, progress_.seconds);
            if (progress_.fraction_done == 1) break;
            if (point_is_due()) add_point(kJudgedOnTheWay);
            if (run_.save_due()) LONGBAR_CHECK(save());
        }
        if (recent_.count > 0) add_point(progress_.fraction_done < 1 ? kJudgedOnTheWay : SIZE_MAX);
        if (progress_.fraction_done == 1) run_.end_work();
        if (progress_.step > 0) LONGBAR_CHECK(save());
        return progress_;
    }

private:
    Status prepare() {
        progress_.fraction_done = job_.budget.fraction_done(progress_.step, progress_.seconds);
        if (job_.precision == "bf16" || (job_.precision == "auto" && cpu_has_bf16())) {
            const std::vector<TrainingSample> examples = batches_.batch(progress_.step, model_);
            if (examples.empty()) return {};
            progress_.bf16 = bf16_works(model_.net, std::span(examples).first(slice_));
            if (!progress_.bf16 && job_.precision == "bf16") {
                return fail("--precision is bf16, which oneDNN does not offer on this CPU; expected fp32 or auto");
            }
        }
        backprop_.emplace(model_, slice_, progress_.bf16);
        return {};
    }

    void for_each_slice(std::span<const TrainingSample> examples, auto work) const {
        for (std::size_t first = 0; first < examples.size(); first += slice_) {
            work(examples.subspan(first, std::min<std::size_t>(slice_, examples.size() - first)));
        }
    }

    Status learn(std::span<const TrainingSample> examples) {
        gradient_.assign(model_.parameters.size(), 0);
        for_each_slice(examples, [&](std::span<const TrainingSample> slice) {
            recent_ += backprop_->forward(slice);
            const float weight = static_cast<float>(slice.size()) / static_cast<float>(examples.size());
            const float* part = backprop_->backward().data();
#pragma omp simd
            for (std::size_t i = 0; i < gradient_.size(); ++i) gradient_[i] += weight * part[i];
        });
        const auto step = static_cast<double>(++progress_.step);
        const double share = job_.decay ? std::min(step / kWarmUpSteps, 1 - progress_.fraction_done) : 1;
        const auto rate = static_cast<float>(job_.rate * share);
        if (job_.weight_decay > 0) shrink_weights(model_, rate * static_cast<float>(job_.weight_decay));
        optimizer_.update(model_, gradient_, progress_.step, rate, job_.optimizer == "muon");
        return std::isfinite(recent_.loss) ? Status{} : diverged();
    }

    Status diverged() const {
        return fail(ErrorCode::Diverged, {{"step", std::to_string(progress_.step)}},
                    "training diverged at step {}; expected a lower --rate", progress_.step);
    }

    bool point_is_due() const {
        const CnnCurvePoint last = progress_.last_point();
        return recent_.count >= kLeastSamplesPerPoint &&
               progress_.fraction_done - job_.budget.fraction_done(last.step, last.seconds) > 0.9999 / kCurvePoints;
    }

    CnnScore judge(std::span<const TrainingSample> examples, std::size_t most) {
        examples = examples.first(std::min(examples.size(), most));
        BatchTotals totals;
        for_each_slice(examples, [&](std::span<const TrainingSample> slice) { totals += backprop_->forward(slice); });
        return score_of(totals);
    }

    void add_point(std::size_t most) {
        progress_.curve.push_back({progress_.step, progress_.seconds, score_of(std::exchange(recent_, {})),
                                   judge(batches_.held_out, most), judge(batches_.leaky, most)});
    }

    std::array<std::pair<std::string, std::vector<float>*>, 4> stored_vectors() {
        batches_.pupil.resize(model_.parameters.size());
        return {{{"parameters", &model_.parameters},
                 {"momentum", &optimizer_.momentum},
                 {"variance", &optimizer_.variance},
                 {"pupil", &batches_.pupil}}};
    }

    Status save() {
        const bool finite = std::ranges::all_of(model_.parameters, [](float value) { return std::isfinite(value); }) &&
                            (progress_.curve.empty() || std::isfinite(progress_.curve.back().held_out.loss));
        if (!finite) return diverged();
        TensorFile file = TensorFile::of_kind(kCnnCheckpoint, kCnnCheckpointVersion);
        file.metadata["recipe"] = recipe_of(job_);
        file.metadata["data"] = batches_.fingerprint;
        for (const auto& [name, values] : stored_vectors()) file.put<float>(name, {std::ssize(*values)}, *values);
        // The curve, and then a point that says where the run stands.
        std::vector<std::int64_t> numbers;
        for (const CnnCurvePoint& point : progress_.curve) append_numbers(numbers, point);
        append_numbers(numbers, {progress_.step, progress_.seconds});
        file.put<std::int64_t>("curve", {std::ssize(numbers) / kPointNumbers, kPointNumbers}, numbers);
        LONGBAR_CHECK(run_.save(std::move(file)));
        LONGBAR_CHECK(write_file(job_.csv_path(), format_csv(curve_of(progress_.curve))));
        LONGBAR_CHECK(write_file(job_.plot_path(), format_curve_svg(progress_.curve)));
        return write_file(job_.out, format_tensor_file(to_tensor_file({model_.net, model_.parameters, history()})));
    }

    Status load(const TensorFile& file) {
        LONGBAR_CHECK(file.expect_our_own(kCnnCheckpoint, kCnnCheckpointVersion));
        if (file.text("recipe") != recipe_of(job_)) return fail("it is from another command: {}", file.text("recipe"));
        if (file.text("data") != batches_.fingerprint)
            return fail("the data or the teacher has changed since it was made");
        for (const auto& [name, values] : stored_vectors()) {
            LONGBAR_CHECK(file.get<float>(name, {std::ssize(*values)}, *values));
        }
        const auto found = file.tensors.find("curve");
        std::vector<std::int64_t> numbers(found == file.tensors.end() ? 0 : found->second.bytes.size() / 8);
        LONGBAR_CHECK(file.get<std::int64_t>(
            "curve", {std::max<std::int64_t>(std::ssize(numbers) / kPointNumbers, 1), kPointNumbers}, numbers));
        if (std::ranges::min(numbers) < 0) return fail("the file is damaged: its curve holds a negative number");
        for (std::size_t first = 0; first < numbers.size(); first += kPointNumbers) {
            progress_.curve.push_back(point_of(std::span(numbers).subspan(first)));
        }
        progress_.step = progress_.curve.back().step;
        progress_.seconds = progress_.curve.back().seconds;
        progress_.curve.pop_back();
        return {};
    }

    std::string history() const {
        const std::string length = flag_of(job_.budget, "--steps");
        return fmt::format("{}{} {} ({} steps done in {}{}{})\n", model_.history, recipe_of(job_), length,
                           with_commas(progress_.step), progress_.bf16 ? "bf16" : "fp32", batches_.description,
                           job_.credit.empty() ? "" : "; " + job_.credit);
    }

    const CnnJob& job_;
    CnnModel model_;
    BatchSource& batches_;
    LongRun& run_;
    int slice_;
    std::vector<float> gradient_;
    CnnOptimizer optimizer_;
    std::optional<CnnBackprop> backprop_;
    CnnProgress progress_;
    BatchTotals recent_;
};

}  // namespace

Status check_cnn_training_built() { return {}; }

Result<CnnProgress> train_cnn(const CnnJob& job, Context& context, const CnnWatcher& watcher) {
    LONGBAR_CHECK(check_cnn_job(job, context));
    LONGBAR_TRY(model, first_network(job));
    LONGBAR_CHECK(check_memory(model.net, job.batch));
    LongRun run(context, job.checkpointing.beside(job.out), kSaveSeldom);
    use_training_threads(context.threads());
    LONGBAR_TRY(batches, BatchSource::open(job, model.net.input, context));
    try {
        if (job.style_steps > 0) take_on_style(model, *batches, job.style_steps, context);
        Trainer trainer(job, std::move(model), *batches, run);
        LONGBAR_CHECK(trainer.resume());
        return trainer.run(watcher);
    } catch (const std::bad_alloc&) {
        return fail(ErrorCode::OutOfMemory, {}, "out of memory; try a smaller --batch");
    } catch (const std::exception& error) {
        return fail("training failed: {}", error.what());
    }
}

}  // namespace longbar
