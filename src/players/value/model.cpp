#include "players/value/model.hpp"

#include "core/text.hpp"
#include "players/value/stage.hpp"

namespace longbar {

ValueModel::ValueModel(int input_encoding)
    : encoding(input_encoding),
      net(encoding == 1 ? ValueNet(value_input::kCharge.end(), 2 * value_input::kMobilityCount)
                        : ValueNet(2 * kFirstHardRow, kPaceHeadCount)) {}

TensorFile ValueModel::file() const {
    TensorFile file = TensorFile::of_kind(kValueModelKind, encoding == 1 ? 1 : kValueModelVersion);
    if (encoding > 1) file.metadata["encoding"] = std::to_string(encoding);
    net.store(file, encoding > 1);
    return file;
}

Result<ValueModel> load_value_model(const TensorFile& file) {
    LONGBAR_CHECK(file.expect_kind(kValueModelKind, kValueModelVersion));
    if (file.text("checksum").empty()) return fail("the file is damaged: it has no checksum");
    const auto encoding = parse_integer(file.text("version")) == 1 ? 1 : parse_integer(file.text("encoding"));
    if (!encoding || *encoding < 1 || *encoding > kNewestEncoding) {
        return fail("its input encoding is {}; this Longbar reads up to encoding {}", in_quotes(file.text("encoding")),
                    kNewestEncoding);
    }
    ValueModel model(static_cast<int>(*encoding));
    LONGBAR_CHECK(model.net.load(file));
    return model;
}

ValueModel in_newest_encoding(const ValueModel& model) {
    if (model.encoding == kNewestEncoding) return model;
    ValueModel newest(kNewestEncoding);
    std::ranges::copy(model.net.rows, newest.net.rows.begin());
    std::ranges::copy(model.net.rows, newest.net.rows.begin() + kFirstHardRow);
    // Encoding 1 gives up at hard paces, so they start as the hardest easy one.
    using namespace value_input;
    const auto hard_rows = std::span(newest.net.rows).subspan(kFirstHardRow);
    const GamePace start({.limits = {10}}, 19);
    std::ranges::fill(hard_rows.subspan(kHandAndSpeed.first, kHandAndSpeed.size),
                      model.net.rows[kHandAndSpeed[start.hand * kSpeeds + start.speed]]);
    for (int sight = 0; sight < kSight.size; sight += kMobilityCount)
        hard_rows[kSight[sight]] = hard_rows[kSight[sight + 1]];
    for (int head = 0; head < kPaceHeadCount; ++head) {
        newest.net.heads[head] = model.net.heads[first_encodings_head(head)];
    }
    // They lose far more than it, and training takes long to move the level of all values at once.
    constexpr std::array<int, kHardMobilityCount> kDoublings{7, 4, 2, 1};
    for (int head = kFirstHardHead; head < kPaceHeadCount; ++head) {
        for (std::int32_t& bias : newest.net.heads[head].output.biases) {
            bias = std::min(bias, 1 << 30) + (kDoublings[(head - kFirstHardHead) / 2] << ValueNet::kOutputBits);
        }
    }
    return newest;
}

}  // namespace longbar
