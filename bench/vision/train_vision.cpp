// Trains one of the two networks of src/vision, and writes its file of weights.
#include "core/text.hpp"
#include "host/files.hpp"
#include "train/vision/vision_trainer.hpp"

namespace longbar {
namespace {

Status train(const std::vector<std::string>& words) {
    if (words.size() != 4 || (words[0] != "cells" && words[0] != "glyphs") || parse_integer(words[1]) < 1 ||
        !parse_integer(words[2]))
        return fail("usage: train_vision cells|glyphs STEPS SEED OUT.safetensors");
    const auto progress = [](int step, double wrong) {
        fmt::print(stderr, "step {}: {:.2f}% wrong\n", step, 100 * wrong);
    };
    TensorFile file =
        train_vision(words[0] == "cells" ? VisionNetwork::ForCells : VisionNetwork::ForGlyphs,
                     static_cast<int>(*parse_integer(words[1])), Random(*parse_integer(words[2])), progress)
            .to_file();
    file.metadata["command"] = fmt::format("train_vision {} {} {}", words[0], words[1], words[2]);
    file.metadata["data"] = "pictures that src/train/vision/samples.cpp draws from the seed";
    return write_file(words[3], format_tensor_file(file));
}

}  // namespace
}  // namespace longbar

int main(int count, char** words) {
    const longbar::Status status = longbar::train({words + 1, words + count});
    if (!status) fmt::print(stderr, "{}\n", status.error().message);
    return status ? 0 : 1;
}
