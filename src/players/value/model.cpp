#include "players/value/model.hpp"

#include "core/text.hpp"
#include "players/value/window.hpp"

namespace longbar {

namespace {

constexpr std::string_view kForecasterPrefix = "forecaster.";

ValueNet empty_net(int encoding) {
    if (encoding == 1) return {value_input::kCharge.end(), 2 * value_input::kMobilityCount};
    return encoding == kSteadyEncoding ? ValueNet(kFirstSlipRow, kTableHeads)
                                       : ValueNet(kHardMisdrops.end(), 2 * kTableHeads);
}

}  // namespace

ValueModel::ValueModel(int input_encoding) : encoding(input_encoding), net(empty_net(encoding)) {}

TensorFile ValueModel::file() const {
    TensorFile file = TensorFile::of_kind(kValueModelKind, kValueModelVersion);
    file.metadata["encoding"] = std::to_string(encoding);
    net.store_packed(file, kFirstSlipRow);
    if (forecaster) forecaster->store(file, kForecasterPrefix);
    return file;
}

Result<ValueModel> load_value_model(const TensorFile& file) {
    LONGBAR_CHECK(file.expect_our_own(kValueModelKind, kValueModelVersion));
    const auto encoding = parse_integer(file.text("version")) == 1 ? 1 : parse_integer(file.text("encoding"));
    if (!encoding || *encoding < 1 || *encoding > kNewestEncoding) {
        return fail("its input encoding is {}; this Longbar reads up to encoding {}", in_quotes(file.text("encoding")),
                    kNewestEncoding);
    }
    ValueModel model(static_cast<int>(*encoding));
    LONGBAR_CHECK(model.net.load(file));
    if (model.encoding != 1 && ValueNet::is_in(file, kForecasterPrefix)) {
        LONGBAR_CHECK(model.forecaster.emplace(empty_forecaster()).load(file, kForecasterPrefix));
    }
    return model;
}

}  // namespace longbar
