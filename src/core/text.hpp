#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.hpp"

namespace longbar {

// A text file as people save it, made plain: UTF-16 becomes UTF-8, a byte order mark goes, lines end in "\n",
// and no-break spaces become spaces.
std::string plain_text(std::string_view bytes);

// With U+FFFD for each byte that is not UTF-8, as in a file's name in Latin-1.
std::string valid_text(std::string_view text);

// Takes the first line off `text`, without its "\n".
std::string_view take_line(std::string_view& text);

std::vector<std::string_view> split_words(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

// The whole of `text` as a number, whatever the locale.
std::optional<std::int64_t> parse_integer(std::string_view text, int base = 10);
std::optional<double> parse_decimal(std::string_view text);

// A user's text inside a message: in quotes, shortened, and without control characters.
std::string in_quotes(std::string_view text);

// 1234567 as "1,234,567".
std::string with_commas(std::int64_t number);

// "1 line" or "1,200 lines". The plural is the noun with an s, unless it is given.
std::string counted(std::int64_t count, std::string_view noun, std::string_view plural = {});

// What to call a file: its name without the folder, or "standard input" for "-".
std::string short_name(std::string_view path);

}  // namespace longbar
