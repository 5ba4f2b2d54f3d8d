#include "train/value/growth.hpp"

#include <algorithm>

#include "players/value/stage.hpp"

namespace longbar {

namespace {

// Training takes long to move the level of all values at once.
void double_losses(ValueNet::Head& head, int doublings) {
    for (std::int32_t& bias : head.output.biases) bias = std::min(bias, 1 << 30) + (doublings << ValueNet::kOutputBits);
}

}  // namespace

ValueModel without_first_encoding(ValueModel model) {
    if (model.encoding != 1) return model;
    ValueModel steady(kSteadyEncoding);
    std::ranges::copy(model.net.rows, steady.net.rows.begin());
    // Its first pair of heads learnt to give up at hard speeds.
    std::copy_n(model.net.heads.begin() + 2, kEasyHeads, steady.net.heads.begin());
    start_hard_speeds(steady);
    return steady;
}

void start_hard_speeds(ValueModel& model) {
    using namespace value_input;
    const auto easy_rows = std::span(model.net.rows).first(kTableRows);
    const auto hard_rows = std::span(model.net.rows).subspan(kTableRows, kTableRows);
    std::ranges::copy(easy_rows, hard_rows.begin());
    const SpeedClass start({.limits = {10}}, 19);
    std::ranges::fill(hard_rows.subspan(kHandAndSpeed.first, kHandAndSpeed.size),
                      easy_rows[kHandAndSpeed[start.hand * kSpeeds + start.gravity]]);
    for (int sight = 0; sight < kSight.size; sight += kMobilityCount)
        hard_rows[kSight[sight]] = hard_rows[kSight[sight + 1]];

    std::vector<ValueNet::Head>& heads = model.net.heads;
    std::copy_n(heads.begin(), kEasyHeads, heads.begin() + kEasyHeads);
    constexpr std::array<int, kHardMobilityCount> kDoublings{7, 4, 2, 1};
    for (int head = kFirstHardHead; head < kTableHeads; ++head) {
        heads[head] = heads[head % 2];
        double_losses(heads[head], kDoublings[(head - kFirstHardHead) / 2]);
    }
}

ValueModel with_misdrops(const ValueModel& model) {
    if (model.knows_misdrops()) return model;
    ValueModel grown(kNewestEncoding);
    grown.forecaster = model.forecaster;
    std::copy_n(model.net.rows.begin(), kTableRows, std::ranges::copy(model.net.rows, grown.net.rows.begin()).out);
    std::ranges::copy(model.net.heads, std::ranges::copy(model.net.heads, grown.net.heads.begin()).out);
    for (int head = 0; head < kEasyHeads; ++head) double_losses(grown.net.heads[kTableHeads + head], 1);
    return grown;
}

}  // namespace longbar
