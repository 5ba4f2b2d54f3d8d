#include "net/tensor_file.hpp"

#include <fmt/format.h>

#include <bit>
#include <nlohmann/json.hpp>

#include "core/checksum.hpp"
#include "core/text.hpp"

namespace longbar {

namespace {

static_assert(std::endian::native == std::endian::little, "safetensors are little-endian, and are copied as they are");

using nlohmann::json;

constexpr std::size_t kLengthBytes = sizeof(std::uint64_t);
constexpr std::size_t kMaxHeaderBytes = 1 << 20;
constexpr const char* kMetadataKey = "__metadata__";

std::string checksum_of(const TensorFile& file) {
    std::uint64_t sum = checksum("");
    for (const auto& [key, value] : file.metadata) {
        if (key != "checksum") sum = checksum(value, checksum(key, sum));
    }
    for (const auto& [name, tensor] : file.tensors) sum = checksum(tensor.bytes, checksum(name, sum));
    return fmt::format("{:016x}", sum);
}

bool is_list_of_counts(const json& entry, const char* key) {
    return entry.contains(key) && entry[key].is_array() &&
           std::ranges::all_of(entry[key], [](const json& value) { return value.is_number_unsigned(); });
}

// The digits of a name such as F32 or BF16 are its bits.
std::int64_t element_bytes(std::string_view dtype) {
    const std::size_t digits = dtype.find_first_of("0123456789");
    return digits == std::string_view::npos ? 1 : parse_integer(dtype.substr(digits)).value_or(8) / 8;
}

Result<Tensor> parse_tensor(const json& entry, std::string_view data) {
    if (!entry.contains("dtype") || !entry["dtype"].is_string() || !is_list_of_counts(entry, "shape") ||
        !is_list_of_counts(entry, "data_offsets") || entry["data_offsets"].size() != 2) {
        return fail("expected a dtype, a shape and two data_offsets");
    }
    const auto begin = entry["data_offsets"][0].get<std::uint64_t>();
    const auto end = entry["data_offsets"][1].get<std::uint64_t>();
    if (begin > end || end > data.size())
        return fail("the file is cut off; expected {} bytes of tensors, found {}", end, data.size());
    Tensor tensor{entry["dtype"].get<std::string>(), entry["shape"].get<TensorShape>()};
    auto size = static_cast<double>(element_bytes(tensor.dtype));
    for (const std::int64_t extent : tensor.shape) size *= static_cast<double>(extent);
    if (size != static_cast<double>(end - begin)) return fail("its shape does not match its {} bytes", end - begin);
    tensor.bytes = data.substr(begin, end - begin);
    return tensor;
}

}  // namespace

TensorFile TensorFile::of_kind(std::string_view kind, int version) {
    return {.metadata = {{"kind", std::string(kind)}, {"version", std::to_string(version)}}};
}

Status TensorFile::expect_kind(std::string_view kind, int newest_version) const {
    if (text("kind") != kind) return fail("its kind is {}; expected '{}'", in_quotes(text("kind")), kind);
    const auto version = parse_integer(text("version"));
    if (!version || *version < 1 || *version > newest_version) {
        return fail("its format version is {}; this Longbar reads up to version {}", in_quotes(text("version")),
                    newest_version);
    }
    return {};
}

std::string TensorFile::text(const std::string& key) const {
    const auto found = metadata.find(key);
    return found == metadata.end() ? "" : found->second;
}

Result<const Tensor*> TensorFile::find(const std::string& name, std::string_view dtype,
                                       const TensorShape& shape) const {
    const auto found = tensors.find(name);
    if (found == tensors.end()) return fail("the tensor '{}' is missing", name);
    const Tensor& tensor = found->second;
    if (tensor.dtype != dtype || tensor.shape != shape) {
        return fail("the tensor '{}' is {} [{}]; expected {} [{}]", name, tensor.dtype, fmt::join(tensor.shape, ", "),
                    dtype, fmt::join(shape, ", "));
    }
    return &tensor;
}

bool looks_like_tensor_file(std::string_view bytes) {
    return bytes.size() > kLengthBytes && bytes[kLengthBytes] == '{' && bytes.substr(4, 4) == std::string(4, '\0');
}

Result<TensorFile> parse_tensor_file(std::string_view bytes) {
    if (!looks_like_tensor_file(bytes)) return fail("expected a safetensors file");
    std::uint64_t length = 0;
    std::memcpy(&length, bytes.data(), kLengthBytes);
    bytes.remove_prefix(kLengthBytes);
    if (length > kMaxHeaderBytes) return fail("its header has {} bytes; expected at most 1 MB", length);
    if (length > bytes.size()) return fail("the file is cut off in its header");
    const json header = json::parse(bytes.substr(0, length), nullptr, false);
    if (!header.is_object()) return fail("the file is damaged: its header is not JSON");

    const std::string_view data = bytes.substr(length);
    TensorFile file;
    std::size_t used = 0;
    for (const auto& [name, entry] : header.items()) {
        if (name == kMetadataKey) {
            for (const auto& [key, value] : entry.items()) {
                if (value.is_string()) file.metadata[key] = value.get<std::string>();
            }
            continue;
        }
        LONGBAR_TRY(tensor, at("tensor " + in_quotes(name), parse_tensor(entry, data)));
        used += tensor.bytes.size();
        if (used > data.size()) return fail("the file is damaged: its tensors overlap");
        file.tensors[name] = std::move(tensor);
    }
    if (used != data.size()) return fail("the file is damaged: {} bytes belong to no tensor", data.size() - used);
    if (file.metadata.contains("checksum") && file.text("checksum") != checksum_of(file)) {
        return fail("the file is damaged: its checksum does not match");
    }
    return file;
}

std::string format_tensor_file(const TensorFile& file) {
    json header{{kMetadataKey, file.metadata}};
    header[kMetadataKey]["checksum"] = checksum_of(file);
    std::string data;
    // The widest elements first, so that every tensor is aligned for a reader that maps the file.
    for (const std::int64_t width : {8, 4, 2, 1}) {
        for (const auto& [name, tensor] : file.tensors) {
            if (element_bytes(tensor.dtype) != width) continue;
            header[name] = {{"dtype", tensor.dtype},
                            {"shape", tensor.shape},
                            {"data_offsets", {data.size(), data.size() + tensor.bytes.size()}}};
            data += tensor.bytes;
        }
    }
    std::string text = header.dump(-1, ' ', false, json::error_handler_t::replace);
    text.resize((text.size() + kLengthBytes - 1) / kLengthBytes * kLengthBytes, ' ');
    const std::uint64_t length = text.size();
    return std::string(reinterpret_cast<const char*>(&length), kLengthBytes) + text + data;
}

}  // namespace longbar
