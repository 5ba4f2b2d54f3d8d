#include "players/linear/weights.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <variant>

#include "core/text.hpp"
#include "net/tensor_file.hpp"

namespace longbar {

namespace {

constexpr int kVersion = 1;
constexpr std::size_t kMaxBytes = std::size_t{1} << 20;
constexpr double kLargestWeight = 1e12;
constexpr int kMaxDecimals = 30;

using Value = std::variant<std::monostate, double, std::string>;
using Members = std::map<std::string, Value>;

// Takes the members of the file's object and of "weights" in it. Unlike a tree, it sees a key that comes twice and
// knows where a mistake is.
class WeightsReader : public nlohmann::json::json_sax_t {
public:
    explicit WeightsReader(std::string_view text) : text_(text) {}

    bool null() override { return take({}); }
    bool boolean(bool /*value*/) override { return take({}); }
    bool binary(binary_t& /*value*/) override { return take({}); }
    bool number_integer(number_integer_t value) override { return take(static_cast<double>(value)); }
    bool number_unsigned(number_unsigned_t value) override { return take(static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return take(value); }
    bool string(string_t& value) override { return take(value); }
    bool start_object(std::size_t /*size*/) override { return open(depth_ == 1 && key_ == "weights"); }
    bool start_array(std::size_t /*size*/) override { return open(false); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        key_ = name;
        awaits_value_ = true;
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& /*cause*/) override {
        const auto line = 1 + std::ranges::count(text_.substr(0, position > 0 ? position - 1 : 0), '\n');
        if (position > text_.size()) {
            error = fmt::format("line {}: the file is cut off", line);
        } else if (in_weights_ && awaits_value_) {
            error = fmt::format("line {}: the weight of {} is not a finite number", line, in_quotes(key_));
        } else {
            error = fmt::format("line {}: not valid JSON{}", line, key_.empty() ? "" : " after " + in_quotes(key_));
        }
        return false;
    }

    Members top;
    Members weights;
    std::string error;

private:
    bool take(Value value) {
        awaits_value_ = false;
        Members* members = depth_ == 1 ? &top : depth_ == 2 && in_weights_ ? &weights : nullptr;
        if (members == nullptr || members->emplace(key_, std::move(value)).second) return true;
        error = in_quotes(key_) + " is given twice";
        return false;
    }

    bool open(bool weights_begin) {
        const bool taken = take({});
        if (++depth_ == 2) in_weights_ = weights_begin;
        return taken;
    }

    bool close() {
        if (--depth_ == 1) in_weights_ = false;
        return true;
    }

    std::string_view text_;
    std::string key_;
    int depth_ = 0;
    bool in_weights_ = false;
    bool awaits_value_ = false;
};

template <class T>
const T* member(const Members& members, const std::string& key) {
    const auto found = members.find(key);
    return found == members.end() ? nullptr : std::get_if<T>(&found->second);
}

Status check_heading(const Members& top) {
    const auto* kind = member<std::string>(top, "kind");
    if (kind == nullptr || *kind != "linear") return fail(R"(not a weights file; expected "kind": "linear")");
    const auto* version = member<double>(top, "version");
    if (version != nullptr && *version > kVersion) {
        return fail("weights format version {} is newer than this program, which reads version {}", *version, kVersion);
    }
    if (version == nullptr || *version != kVersion) return fail(R"(expected "version": {}, as a number)", kVersion);
    return {};
}

Result<std::vector<Term>> read_terms(Members given, std::span<const int> features) {
    std::vector<Term> terms;
    std::string missing;
    for (const int feature : features) {
        const std::string name(all_features()[feature].name);
        if (!given.contains(name)) {
            missing += (missing.empty() ? "" : ", ") + name;
            continue;
        }
        const auto* weight = member<double>(given, name);
        if (weight == nullptr) return fail("the weight of '{}' is not a finite number", name);
        if (std::abs(*weight) > kLargestWeight) {
            return fail("the weight of '{}' is {}; expected -{} to {}", name, *weight, kLargestWeight, kLargestWeight);
        }
        terms.push_back({feature, *weight});
        given.erase(name);
    }
    if (!given.empty()) {
        return fail("unknown weight {}; expected {}", in_quotes(given.begin()->first),
                    missing.empty() ? R"(only those that "features" names)" : missing);
    }
    if (!missing.empty()) return fail("missing weight: {}", missing);
    return terms;
}

std::string json_string(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

bool looks_like_weights(std::string_view bytes) {
    const std::string start(trimmed(plain_text(bytes.substr(0, 4096))));
    return !looks_like_tensor_file(bytes) &&
           (start.starts_with('{') || start.starts_with("//") || start.starts_with("/*"));
}

Result<LinearWeights> parse_weights(std::string_view bytes) {
    if (bytes.size() > kMaxBytes) return fail("too large for a weights file; expected at most 1 MB");
    if (!looks_like_weights(bytes)) return fail("not a weights file; expected a JSON object");
    const std::string text = plain_text(bytes);
    WeightsReader reader(text);
    if (!nlohmann::json::sax_parse(text, &reader, nlohmann::json::input_format_t::json, true, true)) {
        return fail("{}", reader.error);
    }
    LONGBAR_CHECK(check_heading(reader.top));
    const auto* names = member<std::string>(reader.top, "features");
    if (names == nullptr) return fail(R"(expected "features", with a set such as "article" or "dt")");
    LONGBAR_TRY(features, parse_features(*names));
    LONGBAR_TRY(terms, read_terms(reader.weights, features));
    const auto* origin = member<std::string>(reader.top, "origin");
    return LinearWeights{*names, terms, origin != nullptr ? *origin : ""};
}

std::string format_weights(const LinearWeights& weights) {
    std::string terms;
    for (const Term& term : weights.terms) {
        terms +=
            fmt::format("{}\n    \"{}\": {}", terms.empty() ? "" : ",", all_features()[term.feature].name, term.weight);
    }
    return fmt::format(R"({{
  "kind": "linear",
  "version": {},
  "origin": {},
  "features": {},
  "weights": {{{}
  }}
}}
)",
                       kVersion, json_string(weights.origin), json_string(weights.features), terms);
}

WholeWeights::WholeWeights(std::span<const Term> terms) {
    const auto per_part = [](const Term& term) { return term.weight / all_features()[term.feature].parts; };
    double largest = 0;
    for (const Term& term : terms) largest = std::max(largest, std::abs(per_part(term)));
    if (largest == 0) return;
    while (largest * scale > kMaxWholeWeight) scale /= 10;
    for (int decimals = 0; decimals < kMaxDecimals && largest * scale * 10 <= kMaxWholeWeight; ++decimals) scale *= 10;
    for (const Term& term : terms) of[term.feature] = static_cast<std::int16_t>(std::lround(per_part(term) * scale));
}

WholeWeights WholeWeights::of_move() const {
    WholeWeights kept = *this;
    for (std::size_t feature = 0; feature < all_features().size(); ++feature) {
        if (!all_features()[feature].of_move) kept.of[feature] = 0;
    }
    return kept;
}

}  // namespace longbar
