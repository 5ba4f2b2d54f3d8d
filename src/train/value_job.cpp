#include "train/value_job.hpp"

#include "arena/checkpoint.hpp"
#include "host/files.hpp"
#include "host/thread_pool.hpp"
#include "train/save_timer.hpp"

namespace longbar {

namespace {

Status check_outputs(const ValueJob& job) {
    LONGBAR_CHECK(check_output_of_kind(job.out, ".safetensors"));
    for (const std::string& path : {job.curve_path(), job.checkpoint_path()}) {
        LONGBAR_CHECK(check_writable(path));
    }
    return {};
}

Status resume(ValueTrainer& trainer, const std::string& path) {
    LONGBAR_TRY(bytes, read_file(path, kMaxCheckpointBytes));
    LONGBAR_TRY(file, at(path, parse_tensor_file(bytes)));
    return at(path, trainer.resume(file));
}

Status save(const ValueJob& job, ValueTrainer& trainer, Executor& executor) {
    trainer.measure(executor);
    LONGBAR_CHECK(write_file(job.checkpoint_path(), format_tensor_file(trainer.checkpoint())));
    LONGBAR_CHECK(write_file(job.curve_path(), trainer.curve_csv()));
    return write_file(job.out, format_tensor_file(trainer.model()));
}

ValueProgress progress_of(const ValueTrainer& trainer) {
    return {trainer.positions(), trainer.fraction_done(),
            trainer.curve().empty() ? CurvePoint{} : trainer.curve().back()};
}

}  // namespace

std::string ValueJob::checkpoint_path() const { return out + ".checkpoint"; }
std::string ValueJob::curve_path() const { return with_extension(out, ".curve.csv"); }

Result<ValueProgress> train_value(const ValueJob& job, const ValueWatcher& watcher) {
    LONGBAR_CHECK(check_outputs(job));
    ValueTrainer trainer(job.training);
    if (job.resume) LONGBAR_CHECK(resume(trainer, job.checkpoint_path()));
    ThreadPool pool(job.threads);
    SaveTimer timer;
    while (trainer.fraction_done() < 1 && watcher(progress_of(trainer))) {
        LONGBAR_CHECK(trainer.run_round(pool));
        if (!timer.due() || trainer.fraction_done() >= 1) continue;
        LONGBAR_CHECK(save(job, trainer, pool));
        timer.saved();
    }
    if (trainer.positions() > 0) LONGBAR_CHECK(save(job, trainer, pool));
    return progress_of(trainer);
}

}  // namespace longbar
