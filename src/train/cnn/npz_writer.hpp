#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace longbar {

void put_little_endian(std::string& bytes, std::uint64_t number, int width);

// What numpy.savez_compressed writes: a zip of .npy files. Arrays are deflated as they are made, and never held whole.
class NpzWriter {
public:
    static constexpr std::size_t kMaxArrayBytes = 4'000'000'000;  // a plain zip counts in 32 bits

    // Appends the bytes of one index of the first axis.
    using Item = std::function<void(std::size_t index, std::string& bytes)>;

    // `dtype` is NumPy's, such as "<u4".
    void add(const std::string& name, std::string_view dtype, const std::vector<std::size_t>& shape, const Item& item);

    std::string finish() &&;

private:
    std::string files_;
    std::string directory_;
    int count_ = 0;
};

}  // namespace longbar
