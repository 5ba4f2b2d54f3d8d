#include <algorithm>
#include <cmath>
#include <numeric>

#include "arena/checkpoint.hpp"
#include "core/text.hpp"
#include "host/files.hpp"
#include "host/progress.hpp"
#include "host/shipped_players.hpp"
#include "host/thread_pool.hpp"
#include "train/cnn_backprop.hpp"
#include "train/cnn_course.hpp"
#include "train/cnn_optimizer.hpp"
#include "train/save_timer.hpp"

namespace longbar {

namespace {

constexpr std::string_view kCheckpointKind = "cnn checkpoint";
constexpr int kCheckpointVersion = 1;
constexpr double kMaxBatchValues = 250e6;  // with their gradients, 2 GB

constexpr int kCurvePoints = 100;
constexpr std::int64_t kLeastLessonsPerPoint = 6400;
constexpr std::size_t kJudgedOnTheWay = 2048;  // the last point takes all
constexpr double kWarmUpSteps = 100;

Result<CnnModel> read_start(const CnnJob& job, std::optional<CnnInput> input) {
    LONGBAR_TRY(bytes, read_player_file(job.from));
    LONGBAR_TRY(model, at(job.from, parse_cnn(bytes)));
    if (!job.layers.empty()) {
        LONGBAR_TRY(wanted, at("--layers", parse_architecture(job.layers, model.net.input)));
        if (wanted.layers != model.net.layers) {
            return fail("{}: its layers are {}; --layers asks for {}", job.from, model.net.text, wanted.text);
        }
    }
    if (!input || input == model.net.input) return std::move(model);
    if (input == CnnInput::Full) return with_full_input(model);
    return fail("{}: it takes the full input, which cannot be narrowed to the article's", job.from);
}

Result<CnnModel> first_model(const CnnJob& job) {
    LONGBAR_TRY(input, parse_cnn_input(job.input.empty() ? "article" : job.input));
    if (!job.from.empty()) return read_start(job, job.input.empty() ? std::nullopt : std::optional(input));
    LONGBAR_TRY(net, at("--layers", parse_architecture(job.layers.empty() ? kNamedLayers[0].name : job.layers, input)));
    return random_cnn(net, Random(job.seed));
}

Status check_memory(const Architecture& net, int batch) {
    double values = 0;
    for (const Layer& layer : net.layers)
        values += layer.out.size() + 1.0 * layer.out.pixels() * layer.window.size() / 2;
    if (values * batch <= kMaxBatchValues) return {};
    return fail("--batch is {}, which needs too much memory for these layers; expected at most {:.0f}", batch,
                std::floor(kMaxBatchValues / values));
}

// Whether oneDNN has bf16 for these layers on this CPU, and its gradient points the way of fp32's.
bool bf16_works(const Architecture& net, std::span<const Lesson> lessons) {
    constexpr double kLeastCosine = 0.95;
    CnnModel model = random_cnn(net, Random(1));
    const auto gradient_in = [&](bool bf16) {
        CnnBackprop backprop(model, static_cast<int>(lessons.size()), bf16);
        backprop.forward(lessons);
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

CnnScore score_of(const Marks& marks) {
    const auto count = static_cast<double>(std::max<std::int64_t>(marks.count, 1));
    return {marks.loss / count, static_cast<double>(marks.right) / count, marks.count};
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

class Trainer {
public:
    Trainer(const CnnJob& job, CnnModel model, CnnCourse& course)
        : job_(job), model_(std::move(model)), course_(course), optimizer_(model_.parameters.size()) {
        progress_.layers = model_.net.text;
        progress_.parameters = model_.net.parameters;
    }

    Status resume() {
        LONGBAR_TRY(bytes, read_file(job_.checkpoint_path(), kMaxCheckpointBytes));
        return at(job_.checkpoint_path(),
                  parse_tensor_file(bytes).and_then([&](const auto& file) { return load(file); }));
    }

    Result<CnnProgress> run(const CnnWatcher& watcher) {
        LONGBAR_CHECK(prepare());
        const Stopwatch clock;
        const double seconds_before = progress_.seconds;
        SaveTimer timer;
        while (progress_.fraction_done < 1 && (!watcher || watcher(progress_))) {
            const std::vector<Lesson> lessons = course_.batch(progress_.step, model_);
            if (lessons.empty()) break;
            LONGBAR_CHECK(learn(lessons));
            progress_.seconds = seconds_before + clock.seconds();
            progress_.fraction_done = fraction_at(progress_.step, progress_.seconds);
            if (progress_.fraction_done == 1) break;
            if (point_is_due()) add_point(kJudgedOnTheWay);
            if (!timer.due()) continue;
            LONGBAR_CHECK(save());
            timer.saved();
        }
        if (recent_.count > 0) add_point(progress_.fraction_done < 1 ? kJudgedOnTheWay : SIZE_MAX);
        if (progress_.step > 0) LONGBAR_CHECK(save());
        return progress_;
    }

private:
    Status prepare() {
        progress_.fraction_done = fraction_at(progress_.step, progress_.seconds);
        if (job_.precision == "bf16" || (job_.precision == "auto" && cpu_has_bf16())) {
            const std::vector<Lesson> lessons = course_.batch(progress_.step, model_);
            progress_.bf16 = !lessons.empty() && bf16_works(model_.net, lessons);
            if (!progress_.bf16 && job_.precision == "bf16") {
                return fail("--precision is bf16, which oneDNN does not offer on this CPU; expected fp32 or auto");
            }
        }
        backprop_.emplace(model_, job_.batch, progress_.bf16);
        return {};
    }

    double fraction_at(std::int64_t step, double seconds) const {
        return std::min(1.0, job_.seconds > 0 ? seconds / job_.seconds
                                              : static_cast<double>(step) / static_cast<double>(job_.steps));
    }

    Status learn(std::span<const Lesson> lessons) {
        recent_ += backprop_->forward(lessons);
        const auto step = static_cast<double>(++progress_.step);
        const double share = job_.decay ? std::min(step / kWarmUpSteps, 1 - progress_.fraction_done) : 1;
        optimizer_.update(model_, backprop_->backward(), progress_.step, static_cast<float>(job_.rate * share),
                          job_.optimizer == "muon");
        return std::isfinite(recent_.loss) ? Status{} : diverged();
    }

    Status diverged() const { return fail("training diverged at step {}; expected a lower --rate", progress_.step); }

    bool point_is_due() const {
        const CnnCurvePoint last = progress_.curve.empty() ? CnnCurvePoint{} : progress_.curve.back();
        return recent_.count >= kLeastLessonsPerPoint &&
               progress_.fraction_done - fraction_at(last.step, last.seconds) > 0.9999 / kCurvePoints;
    }

    CnnScore judge(std::span<const Lesson> lessons, std::size_t most) {
        lessons = lessons.first(std::min(lessons.size(), most));
        Marks marks;
        for (std::size_t first = 0; first < lessons.size(); first += job_.batch) {
            marks +=
                backprop_->forward(lessons.subspan(first, std::min<std::size_t>(job_.batch, lessons.size() - first)));
        }
        return score_of(marks);
    }

    void add_point(std::size_t most) {
        progress_.curve.push_back({progress_.step, progress_.seconds, score_of(std::exchange(recent_, {})),
                                   judge(course_.held_out, most), judge(course_.leaky, most)});
    }

    std::array<std::pair<std::string, std::vector<float>*>, 4> stored_vectors() {
        course_.pupil.resize(model_.parameters.size());
        return {{{"parameters", &model_.parameters},
                 {"momentum", &optimizer_.momentum},
                 {"variance", &optimizer_.variance},
                 {"pupil", &course_.pupil}}};
    }

    Status save() {
        const bool finite = std::ranges::all_of(model_.parameters, [](float value) { return std::isfinite(value); }) &&
                            (progress_.curve.empty() || std::isfinite(progress_.curve.back().held_out.loss));
        if (!finite) return diverged();
        TensorFile file = TensorFile::of_kind(kCheckpointKind, kCheckpointVersion);
        file.metadata["recipe"] = recipe_of(job_);
        file.metadata["data"] = course_.fingerprint;
        for (const auto& [name, values] : stored_vectors()) file.put<float>(name, {std::ssize(*values)}, *values);
        // The curve, and then a point that says where the run stands.
        std::vector<std::int64_t> numbers;
        for (const CnnCurvePoint& point : progress_.curve) append_numbers(numbers, point);
        append_numbers(numbers, {progress_.step, progress_.seconds});
        file.put<std::int64_t>("curve", {std::ssize(numbers) / kPointNumbers, kPointNumbers}, numbers);
        LONGBAR_CHECK(write_file(job_.checkpoint_path(), format_tensor_file(file)));
        LONGBAR_CHECK(write_file(job_.csv_path(), format_curve_csv(progress_.curve)));
        LONGBAR_CHECK(write_file(job_.plot_path(), format_curve_svg(progress_.curve)));
        return write_file(job_.out, format_tensor_file(to_tensor_file({model_.net, model_.parameters, history()})));
    }

    Status load(const TensorFile& file) {
        LONGBAR_CHECK(file.expect_kind(kCheckpointKind, kCheckpointVersion));
        if (file.text("checksum").empty()) return fail("the file is damaged: it has no checksum");
        if (file.text("recipe") != recipe_of(job_)) return fail("it is from another command: {}", file.text("recipe"));
        if (file.text("data") != course_.fingerprint)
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
        const std::string length =
            job_.seconds > 0 ? fmt::format("--seconds {}", job_.seconds) : fmt::format("--steps {}", job_.steps);
        return fmt::format("{}{} {} ({} steps done in {}{}{})\n", model_.history, recipe_of(job_), length,
                           with_commas(progress_.step), progress_.bf16 ? "bf16" : "fp32", course_.description,
                           job_.credit.empty() ? "" : "; " + job_.credit);
    }

    const CnnJob& job_;
    CnnModel model_;
    CnnCourse& course_;
    CnnOptimizer optimizer_;
    std::optional<CnnBackprop> backprop_;
    CnnProgress progress_;
    Marks recent_;
};

}  // namespace

Status check_cnn_training_built() { return {}; }

Result<CnnProgress> train_cnn(const CnnJob& job, const CnnWatcher& watcher) {
    LONGBAR_CHECK(check_cnn_job(job));
    LONGBAR_TRY(model, first_model(job));
    LONGBAR_CHECK(check_memory(model.net, job.batch));
    ThreadPool pool(job.threads);
    use_training_threads(pool.threads());
    LONGBAR_TRY(course, CnnCourse::open(job, model.net.input, pool));
    Trainer trainer(job, std::move(model), *course);
    if (job.resume) LONGBAR_CHECK(trainer.resume());
    try {
        return trainer.run(watcher);
    } catch (const std::bad_alloc&) {
        return fail("out of memory; try a smaller --batch");
    } catch (const std::exception& error) {
        return fail("training failed: {}", error.what());
    }
}

}  // namespace longbar
