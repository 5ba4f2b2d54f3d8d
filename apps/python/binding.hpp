#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <numeric>

#include "api/flags.hpp"

// What every part of the binding needs: errors, settings and arrays.
namespace longbar::python {

namespace nb = nanobind;

void bind_data(nb::module_& module);
void bind_environments(nb::module_& module);
void bind_evolution(nb::module_& module);
void bind_games(nb::module_& module);
void bind_measures(nb::module_& module);
void bind_players(nb::module_& module);

// A ValueError, with the flags spelt as keywords: max_lines for --max-lines.
[[noreturn]] void raise(const Error& error, PyObject* kind = PyExc_ValueError);

template <class T>
T value_of(Result<T> result) {
    if (!result) raise(result.error());
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

// Keywords and their values, as text.
using Settings = std::vector<std::pair<std::string, std::string>>;

// Sets and checks the flags. A keyword without one is a TypeError.
void fill(const api::Flags& flags, const Settings& settings);

template <class Request>
Request request_of(const Settings& settings) {
    Request request;
    fill(request.flags(), settings);
    return request;
}

template <class T>
using Array = nb::ndarray<nb::numpy, T>;

// Python has made it contiguous and of this type.
template <class T, int kDimensions>
using Input = nb::ndarray<const T, nb::ndim<kDimensions>, nb::c_contig, nb::device::cpu>;

// The caller sets every value.
template <class T>
Array<T> new_array(std::initializer_list<std::size_t> shape) {
    auto values = std::make_unique_for_overwrite<T[]>(
        std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies()));
    const nb::capsule owner(values.get(), [](void* owned) noexcept { delete[] static_cast<T*>(owned); });
    return Array<T>(values.release(), shape, owner);
}

// A value for each item.
template <class T, class Items, class ValueOf>
Array<T> array_of(const Items& items, ValueOf value_of_item) {
    Array<T> array = new_array<T>({items.size()});
    T* out = array.data();
    for (const auto& item : items) *out++ = static_cast<T>(std::invoke(value_of_item, item));
    return array;
}

// A piece is its index in "TJZOSLI". The one after the last stands for a piece that cannot be seen.
inline int index_or_unseen(std::optional<Piece> piece) { return piece ? index_of(*piece) : kPieceCount; }

}  // namespace longbar::python
