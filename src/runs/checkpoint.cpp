#include "runs/checkpoint.hpp"

#include "core/rule_settings.hpp"
#include "core/text.hpp"
#include "runs/checkpoint_upgrade.hpp"

namespace longbar {

namespace {

constexpr int kVersion = 2;

std::string kind_of(const RunIdentity& identity) { return identity.command + " checkpoint"; }

Status check_same_settings(const TensorFile& file, const RunIdentity& identity) {
    const auto shown = [](const std::string& value) {
        return value.empty() ? "not given" : value.size() < 200 ? "'" + value + "'" : in_quotes(value);
    };
    std::map<std::string, std::string> settings = identity.settings;
    for (const auto& [name, value] : file.metadata) {
        if (name.starts_with("--")) settings.try_emplace(name);
    }
    for (const auto& [name, value] : settings) {
        if (file.text(name) == valid_text(value)) continue;
        return fail("it comes from other settings: {} was {} and is now {}", name, shown(file.text(name)),
                    shown(value));
    }
    return {};
}

}  // namespace

void RunIdentity::add_switch(const std::string& flag, bool given) {
    if (given) settings[flag] = "given";
}

void RunIdentity::add_rules(const Rules& rules) {
    for (const auto& [name, value] : settings_of(rules)) settings[fmt::format("--{}", name)] = value;
}

TensorFile StateWriter::checkpoint(const RunIdentity& identity) const {
    TensorFile file = TensorFile::of_kind(kind_of(identity), kVersion);
    file.metadata.insert(identity.settings.begin(), identity.settings.end());
    file.put<std::int64_t>("state", {std::ssize(numbers_)}, numbers_);
    return file;
}

Result<StateReader> StateReader::open(TensorFile file, const RunIdentity& identity) {
    LONGBAR_CHECK(file.expect_kind(kind_of(identity), kVersion));
    if (file.text("version") == "1") LONGBAR_CHECK(upgrade_from_version_1(file));
    LONGBAR_CHECK(check_same_settings(file, identity));
    StateReader reader;
    reader.numbers_.resize(file.tensors["state"].bytes.size() / sizeof(std::int64_t));
    LONGBAR_CHECK(file.get<std::int64_t>("state", {std::ssize(reader.numbers_)}, reader.numbers_));
    return reader;
}

std::int64_t StateReader::next() {
    expect(taken_ < numbers_.size());
    return sound_ ? numbers_[taken_++] : 0;
}

Status StateReader::finish() const {
    if (!sound_ || taken_ != numbers_.size()) return fail("the checkpoint is damaged: its state does not fit the run");
    return {};
}

}  // namespace longbar
