#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.hpp"

namespace longbar {

using TensorShape = std::vector<std::int64_t>;

template <class T>
inline constexpr std::string_view kDtype = {};
template <>
inline constexpr std::string_view kDtype<float> = "F32";
template <>
inline constexpr std::string_view kDtype<std::uint8_t> = "U8";
template <>
inline constexpr std::string_view kDtype<std::int16_t> = "I16";
template <>
inline constexpr std::string_view kDtype<std::int32_t> = "I32";
template <>
inline constexpr std::string_view kDtype<std::int64_t> = "I64";

struct Tensor {
    std::string dtype;
    TensorShape shape;
    std::string bytes;
};

// A safetensors file: named arrays, and text metadata. Ours say in it what they are ("kind"), the "version" of that
// kind, and a "checksum" of all the rest. A file from elsewhere may lack these.
struct TensorFile {
    std::map<std::string, std::string> metadata;
    std::map<std::string, Tensor> tensors;

    static TensorFile of_kind(std::string_view kind, int version);

    // Refuses another kind, and a version newer than `newest_version`.
    Status expect_kind(std::string_view kind, int newest_version) const;

    // The same for a kind that only Longbar writes, which must also have its checksum.
    Status expect_our_own(std::string_view kind, int newest_version) const;

    // Empty if there is no such key.
    std::string text(const std::string& key) const;

    template <class T>
    void put(const std::string& name, TensorShape shape, std::span<const T> values) {
        tensors[name] = {std::string(kDtype<T>), std::move(shape),
                         std::string(reinterpret_cast<const char*>(values.data()), values.size_bytes())};
    }

    // Fills `values` from a tensor that must have this type and shape.
    template <class T>
    Status get(const std::string& name, const TensorShape& shape, std::span<T> values) const {
        LONGBAR_TRY(tensor, find(name, kDtype<T>, shape));
        tensor->bytes.copy(reinterpret_cast<char*>(values.data()), values.size_bytes());
        return {};
    }

    Result<const Tensor*> find(const std::string& name, std::string_view dtype, const TensorShape& shape) const;
};

// By the first bytes alone, so that a damaged one still counts.
bool looks_like_tensor_file(std::string_view bytes);

Result<TensorFile> parse_tensor_file(std::string_view bytes);
std::string format_tensor_file(const TensorFile& file);

// The metadata alone, unchecked, so that a damaged file still says what it is. Other bytes have none.
TensorFile heading_of(std::string_view bytes);

}  // namespace longbar
