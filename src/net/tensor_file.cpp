#include "net/tensor_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "core/checksum.hpp"
#include "core/text.hpp"

namespace longbar {

namespace {

static_assert(std::endian::native == std::endian::little, "safetensors are little-endian, and are copied as they are");

using nlohmann::json;
using Metadata = std::map<std::string, std::string>;

constexpr std::size_t kLengthBytes = sizeof(std::uint64_t);
constexpr std::size_t kMaxHeaderBytes = 1 << 20;
constexpr const char* kMetadataKey = "__metadata__";
constexpr std::size_t kMaxRank = 8;

// Where a tensor lies among the bytes after the header.
struct Span {
    std::uint64_t begin;
    std::uint64_t end;
    Tensor* tensor;
};

std::string checksum_of(const Metadata& metadata, const std::map<std::string, Tensor>& tensors) {
    std::uint64_t sum = checksum("");
    for (const auto& [key, value] : metadata) {
        if (key != "checksum") sum = checksum(value, checksum(key, sum));
    }
    for (const auto& [name, tensor] : tensors) sum = checksum(tensor.bytes, checksum(name, sum));
    return fmt::format("{:016x}", sum);
}

// 0 for a dtype that is not known.
int element_bytes(std::string_view dtype) {
    const auto among = [&](std::string_view names) { return std::ranges::count(split_words(names), dtype) > 0; };
    if (among("F64 I64 U64")) return 8;
    if (among("F32 I32 U32")) return 4;
    if (among("F16 BF16 I16 U16")) return 2;
    return among("F8_E4M3 F8_E5M2 I8 U8 BOOL") ? 1 : 0;
}

bool is_list_of_counts(const json& entry, const char* key) {
    const auto is_count = [](const json& value) {
        return value.is_number_unsigned() && value.get<std::int64_t>() >= 0;
    };
    return entry.contains(key) && entry[key].is_array() && std::ranges::all_of(entry[key], is_count);
}

Result<Metadata> parse_metadata(const json& entry) {
    if (entry.is_null()) return Metadata{};
    if (entry.is_object() && std::ranges::all_of(entry, [](const json& value) { return value.is_string(); }))
        return entry.get<Metadata>();
    return fail("its metadata is not a table of texts");
}

// Fills in all of the tensor but its bytes.
Result<Span> parse_entry(const json& entry, Tensor& tensor) {
    if (!entry.contains("dtype") || !entry["dtype"].is_string() || !is_list_of_counts(entry, "shape") ||
        !is_list_of_counts(entry, "data_offsets") || entry["data_offsets"].size() != 2) {
        return fail("expected a dtype, a shape and two data_offsets");
    }
    tensor = {entry["dtype"].get<std::string>(), entry["shape"].get<TensorShape>()};
    const int width = element_bytes(tensor.dtype);
    if (width == 0) return fail("its dtype is {}; expected one such as F32", in_quotes(tensor.dtype));
    if (tensor.shape.size() > kMaxRank)
        return fail("it has {} dimensions; expected at most {}", tensor.shape.size(), kMaxRank);
    const Span span{entry["data_offsets"][0].get<std::uint64_t>(), entry["data_offsets"][1].get<std::uint64_t>(),
                    &tensor};
    double size = width;  // cannot overflow, and is exact up to the size of any file
    for (const std::int64_t count : tensor.shape) size *= static_cast<double>(count);
    if (span.begin > span.end || size != static_cast<double>(span.end - span.begin)) {
        return fail("its shape does not match its bytes from {} to {}", span.begin, span.end);
    }
    return span;
}

// The format has every byte belong to exactly one tensor.
Status share_out(std::string_view data, std::vector<Span> spans) {
    std::ranges::sort(spans, {}, [](const Span& span) { return std::pair(span.begin, span.end); });
    std::uint64_t used = 0;
    for (const auto& [begin, end, tensor] : spans) {
        if (begin != used) return fail("the file is damaged: its tensors overlap or leave a gap");
        if (end > data.size()) {
            return fail("the file is cut off; expected {} bytes of tensors, found {}", spans.back().end, data.size());
        }
        tensor->bytes = data.substr(begin, end - begin);
        used = end;
    }
    if (used != data.size()) return fail("the file is damaged: {} bytes belong to no tensor", data.size() - used);
    return {};
}

// Leaves the bytes of the tensors.
Result<json> take_header(std::string_view& bytes) {
    if (!looks_like_tensor_file(bytes)) return fail("expected a safetensors file");
    std::uint64_t length = 0;
    std::memcpy(&length, bytes.data(), kLengthBytes);
    bytes.remove_prefix(kLengthBytes);
    if (length > kMaxHeaderBytes) return fail("its header has {} bytes; expected at most 1 MB", length);
    if (length > bytes.size()) return fail("the file is cut off in its header");
    json header = json::parse(bytes.substr(0, length), nullptr, false);
    if (!header.is_object()) return fail("the file is damaged: its header is not JSON");
    bytes.remove_prefix(length);
    return header;
}

// JSON is UTF-8, which a file's name in the metadata need not be. Other bytes become U+FFFD.
std::string as_json_text(const json& value) { return value.dump(-1, ' ', false, json::error_handler_t::replace); }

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

Status TensorFile::expect_our_own(std::string_view kind, int newest_version) const {
    LONGBAR_CHECK(expect_kind(kind, newest_version));
    return text("checksum").empty() ? fail("the file is damaged: it has no checksum") : Status();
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
    LONGBAR_TRY(header, take_header(bytes));

    TensorFile file;
    std::vector<Span> spans;
    for (const auto& [name, entry] : header.items()) {
        if (name == kMetadataKey) {
            LONGBAR_TRY(metadata, parse_metadata(entry));
            file.metadata = std::move(metadata);
        } else {
            LONGBAR_TRY(span, at("tensor " + in_quotes(name), parse_entry(entry, file.tensors[name])));
            spans.push_back(span);
        }
    }
    LONGBAR_CHECK(share_out(bytes, std::move(spans)));
    if (file.metadata.contains("checksum") && file.text("checksum") != checksum_of(file.metadata, file.tensors)) {
        return fail("the file is damaged: its checksum does not match");
    }
    return file;
}

TensorFile heading_of(std::string_view bytes) {
    const auto metadata = take_header(bytes).and_then([](json header) { return parse_metadata(header[kMetadataKey]); });
    return {.metadata = metadata.value_or(Metadata{})};
}

std::string format_tensor_file(const TensorFile& file) {
    auto metadata = json::parse(as_json_text(file.metadata), nullptr, false).get<Metadata>();
    metadata["checksum"] = checksum_of(metadata, file.tensors);
    json header{{kMetadataKey, metadata}};
    std::string data;
    // The widest elements first, so that every tensor is aligned for a reader that maps the file.
    for (const int width : {8, 4, 2, 1}) {
        for (const auto& [name, tensor] : file.tensors) {
            if (element_bytes(tensor.dtype) != width) continue;
            header[name] = {{"dtype", tensor.dtype},
                            {"shape", tensor.shape},
                            {"data_offsets", {data.size(), data.size() + tensor.bytes.size()}}};
            data += tensor.bytes;
        }
    }
    std::string text = as_json_text(header);
    text.resize((text.size() + kLengthBytes - 1) / kLengthBytes * kLengthBytes, ' ');
    const std::uint64_t length = text.size();
    return std::string(reinterpret_cast<const char*>(&length), kLengthBytes) + text + data;
}

}  // namespace longbar
