#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <utility>
#include <vector>

namespace longbar {

// What went wrong, where a front end words its own advice or a caller goes on. Each lists the names of its values.
enum class ErrorCode : std::uint8_t {
    Other,
    NoField,         // file, and what `also` is to be said
    NotRecords,      // a text without the header of a table of games
    SeveralPlayers,  // file, players
    TooFewGames,     // to hold some out
    TooFewMoves,     // to learn from
    Diverged,        // step
    OutOfMemory,
    UnfinishedRun,  // checkpoint
};

// As JSON has it: "no_field".
std::string_view name_of(ErrorCode code);

using ErrorValues = std::vector<std::pair<std::string_view, std::string>>;

struct Error {
    std::string message;  // one line for the user: the file, the place in it, and what was expected
    ErrorCode code = ErrorCode::Other;
    ErrorValues values;

    // Empty if it has none of this name.
    std::string value(std::string_view name) const;

    // With a file's name or a flag in front. The values `place` and `cause` then hold the two parts of the message.
    Error at(std::string_view place) &&;
};

template <class T>
using Result = tl::expected<T, Error>;
using Status = Result<void>;

template <class... Args>
tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

template <class... Args>
tl::unexpected<Error> fail(ErrorCode code, ErrorValues values, fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...), code, std::move(values)});
}

// Puts a file name or other place in front of an error.
template <class T>
Result<T> at(std::string_view place, Result<T> result) {
    if (!result) return tl::unexpected(std::move(result).error().at(place));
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
