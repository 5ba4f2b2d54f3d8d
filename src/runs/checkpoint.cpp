#include "runs/checkpoint.hpp"

#include "core/text.hpp"
#include "net/tensor_file.hpp"

namespace longbar {

namespace {

constexpr int kVersion = 1;

std::string kind_of(const RunIdentity& identity) { return identity.command + " checkpoint"; }

}  // namespace

std::string StateWriter::checkpoint(const RunIdentity& identity) const {
    TensorFile file = TensorFile::of_kind(kind_of(identity), kVersion);
    file.metadata.insert(identity.settings.begin(), identity.settings.end());
    file.put<std::int64_t>("state", {std::ssize(numbers_)}, numbers_);
    return format_tensor_file(file);
}

Result<StateReader> StateReader::open(std::string_view checkpoint, const RunIdentity& identity) {
    if (checkpoint.size() > kMaxCheckpointBytes) return fail("too large for a checkpoint; expected at most 256 MB");
    if (!looks_like_tensor_file(checkpoint)) return fail("not a checkpoint of {}", identity.command);
    LONGBAR_TRY(file, parse_tensor_file(checkpoint));
    LONGBAR_CHECK(file.expect_kind(kind_of(identity), kVersion));
    for (const auto& [name, value] : identity.settings) {
        const std::string stored = file.text(name);
        if (stored == value || (stored.ends_with(" 1 lines") && stored == value + "s")) continue;  // as first released
        return fail("it comes from other settings: {} was {} and is now '{}'", name,
                    stored.size() < 200 ? "'" + stored + "'" : in_quotes(stored), value);
    }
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
