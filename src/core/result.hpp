#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <utility>

namespace longbar {

// One line for the user: the file, the place in it, and what was expected.
struct Error {
    std::string message;
};

template <class T>
using Result = tl::expected<T, Error>;
using Status = Result<void>;

template <class... Args>
tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

// Puts a file name or other place in front of an error.
template <class T>
Result<T> at(std::string_view place, Result<T> result) {
    if (!result) return fail("{}: {}", place, result.error().message);
    return result;
}

}  // namespace longbar

// Returns the error of a failed Result or Status to the caller.
#define LONGBAR_CHECK(expression)                                                 \
    do {                                                                          \
        if (auto checked_ = (expression); !checked_) {                            \
            return tl::unexpected<::longbar::Error>(std::move(checked_).error()); \
        }                                                                         \
    } while (false)

// Declares `name` as the value of a Result, or returns its error to the caller.
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot stand in parentheses
#define LONGBAR_TRY(name, expression)                                                              \
    auto name##_result = (expression);                                                             \
    if (!name##_result) return tl::unexpected<::longbar::Error>(std::move(name##_result).error()); \
    auto& name = *name##_result
// NOLINTEND(bugprone-macro-parentheses)
