#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <functional>

#include "api/flags.hpp"

// What every part of the binding needs: errors, settings and arrays.
namespace longbar::python {

namespace nb = nanobind;

void bind_data(nb::module_& module);
void bind_environments(nb::module_& module);
void bind_evolution(nb::module_& module);
void bind_games(nb::module_& module);
void bind_measures(nb::module_& module);
void bind_observations(nb::module_& module);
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

// Python has made it contiguous and of this type.
template <class T, int kDimensions>
using Input = nb::ndarray<const T, nb::ndim<kDimensions>, nb::c_contig, nb::device::cpu>;

// The first size may be kAlone, which leaves that dimension out.
using Dimensions = std::initializer_list<std::size_t>;
inline constexpr std::size_t kAlone = -1;

void import_numpy();
nb::object empty_array(Dimensions shape, const char* dtype, std::size_t item_bytes, void*& values);

// A new NumPy array. The caller sets every value.
template <class T>
class Array : public nb::object {
    NB_OBJECT_DEFAULT(Array, object, "numpy.ndarray", PyObject_CheckBuffer)

    explicit Array(Dimensions shape) { nb::object::operator=(empty_array(shape, dtype(), sizeof(T), values_)); }

    T* data() const { return static_cast<T*>(values_); }

private:
    static const char* dtype() {
        if constexpr (std::is_same_v<T, bool>) return "?";
        if constexpr (std::is_floating_point_v<T>) return sizeof(T) == 4 ? "f" : "d";
        if constexpr (sizeof(T) == 1) return std::is_signed_v<T> ? "b" : "B";
        return "i8";
    }

    void* values_ = nullptr;
};

template <class T>
Array<T> new_array(Dimensions shape) {
    return Array<T>(shape);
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
