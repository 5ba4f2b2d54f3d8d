#include "players/marathon/model.hpp"

#include <cmath>

namespace longbar {

namespace {

constexpr std::string_view kMarathonKind = "marathon";
constexpr int kMarathonVersion = 1;

constexpr int kPowerStepBits = 10;
constexpr int kPowerBits = 14;

// 2^(index / 1024), with kPowerBits after the point.
constexpr auto kPowersOfTwo = [] {
    std::array<std::uint16_t, 1 << kPowerStepBits> powers{};
    double power = 1 << kPowerBits;
    for (std::uint16_t& entry : powers) {
        entry = static_cast<std::uint16_t>(power);
        power *= 1.0006771306930664;
    }
    return powers;
}();

constexpr ValueNet::Setting kOnlySetting{};

}  // namespace

double log_risk(DeathRisk risk) { return std::log2(static_cast<double>(risk) / kPieceCount) - kRiskBits; }

DeathRisk MarathonModel::risk_of(const Views& views, int board) const {
    constexpr int kDoublings = kRiskBits - kPowerBits;
    const ValueNet::Outputs outputs = net.forward(kOnlySetting, views.of(board));
    DeathRisk risk = 0;
    for (int piece = 0; piece < kPieceCount; ++piece) {
        const int unbounded = (outputs[piece] >> (ValueNet::kOutputBits - kPowerStepBits)) +
                              ((kFirstLogRisk + kDoublings) << kPowerStepBits);
        const int exponent = std::clamp(unbounded, 0, kDoublings << kPowerStepBits);
        risk += DeathRisk{kPowersOfTwo[exponent % kPowersOfTwo.size()]} << (exponent >> kPowerStepBits);
    }
    return risk;
}

int MarathonModel::scouted(const Views& views, int board) const {
    int sum = 0;
#pragma GCC unroll 32
    for (const Views::Lanes& group : views.inputs) sum += scout[group[board]];
    return sum;
}

Shortlist MarathonModel::shortlist(const Views& views, int count, int margin) const {
    constexpr int kNoRoom = -4 * kEveryDrop;
    std::array<int, Views::kCapacity> sums;
    int highest = -2 * kEveryDrop;
    for (int board = 0; board < count; ++board) {
        sums[board] = views.room[board] < 0 ? kNoRoom : scouted(views, board);
        highest = std::max(highest, sums[board]);
    }
    Shortlist list;
    int size = 0;
    for (int board = 0; board < count; ++board) {
        list.boards[size] = static_cast<std::uint8_t>(board);
        size += sums[board] >= highest - margin ? 1 : 0;
    }
    list.size = size;
    return list;
}

TensorFile MarathonModel::file() const {
    TensorFile file = TensorFile::of_kind(kMarathonKind, kMarathonVersion);
    net.store_packed(file, net.rows.size());
    file.put<std::int16_t>("scout", {std::ssize(scout)}, scout);
    return file;
}

bool is_marathon_model(const TensorFile& file) { return file.text("kind") == kMarathonKind; }

Result<MarathonModel> load_marathon_model(const TensorFile& file) {
    LONGBAR_CHECK(file.expect_our_own(kMarathonKind, kMarathonVersion));
    MarathonModel model;
    LONGBAR_CHECK(model.net.load(file));
    LONGBAR_CHECK(file.get("scout", {std::ssize(model.scout)}, std::span(model.scout)));
    return model;
}

}  // namespace longbar
