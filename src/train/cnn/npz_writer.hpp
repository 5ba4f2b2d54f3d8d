#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/result.hpp"

namespace longbar {

inline constexpr std::size_t kMaxNpyBytes = 4'000'000'000;  // a plain zip counts in 32 bits

struct NpyArray {
    std::string name;
    std::string_view dtype;  // NumPy's, such as "<u4"
    std::vector<std::size_t> shape;
    std::function<void(std::size_t index, std::string& bytes)> append_item;  // of the first axis
};

// What numpy.savez_compressed writes: a zip of .npy files. Arrays are deflated as they are made, and never held whole.
Status write_npz(const std::string& path, std::span<const NpyArray> arrays);

}  // namespace longbar
