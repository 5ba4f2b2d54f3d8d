// Stands in for the CNN's trainer and the ONNX export when LONGBAR_CNN_TRAINING is off.

#include "train/cnn/job.hpp"
#include "train/cnn/onnx_export.hpp"

namespace longbar {

namespace {

tl::unexpected<Error> left_out() {
    return fail(
        "this build cannot train or export a CNN; install libdnnl-dev, libonnx-dev and libprotobuf-dev, and "
        "configure with -DLONGBAR_CNN_TRAINING=ON");
}

}  // namespace

Status check_cnn_training_built() { return left_out(); }

Result<CnnProgress> train_cnn(const CnnJob& /*job*/, Context& /*context*/, const CnnWatcher& /*watcher*/) {
    return left_out();
}

Result<std::string> format_onnx(const CnnModel& /*model*/) { return left_out(); }

}  // namespace longbar
