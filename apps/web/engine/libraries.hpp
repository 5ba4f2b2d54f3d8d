// The headers that engine.cmake precompiles.

// With these, the iterators of arrays and string views are pointers, as they are in the native build.
#include <version>
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <tl/expected.hpp>
#include <variant>
#include <vector>

// Highway 1.0 does these a byte at a time, which made linear players many times slower than they need be.
#include <wasm_simd128.h>

namespace hwy::N_WASM {

template <class T, std::size_t N>
class Vec128;

template <std::size_t N>
Vec128<std::uint8_t, N> PopulationCount(Vec128<std::uint8_t, N> bytes) {
    return {wasm_i8x16_popcnt(bytes.raw)};
}

template <std::size_t N>
Vec128<std::uint8_t, N> TableLookupBytes(Vec128<std::uint8_t, N> table, Vec128<std::uint8_t, N> indices) {
    return {wasm_i8x16_swizzle(table.raw, indices.raw)};
}

}  // namespace hwy::N_WASM
