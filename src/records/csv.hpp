#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.hpp"

namespace longbar {

using CsvRow = std::vector<std::string>;

// Reads rows from plain text, one at a time. Fields come without their quotes and the spaces round them.
class CsvReader {
public:
    CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    bool finished() const { return rest_.empty(); }
    Result<CsvRow> take_row();

    // Where the last row began, from 1.
    std::int64_t line() const { return row_line_; }

private:
    Result<std::string> take_field(std::string_view& text);

    std::string_view rest_;
    char separator_;
    std::int64_t row_line_ = 0;
    std::int64_t lines_ended_ = 0;
};

// Text as one field, which no spreadsheet takes for a formula.
std::string csv_text(std::string_view text);

template <class Number>
std::string or_blank(std::optional<Number> number) {
    return number ? std::to_string(*number) : "";
}

// A field without the marks that keep it text in a spreadsheet: a leading apostrophe, or ="...".
std::string_view without_text_marks(std::string_view field);

// A whole number from 0 as a spreadsheet may show it: 1234, 1,234, 1.234, 1 234 or 1234.00.
std::optional<std::int64_t> parse_csv_count(std::string_view field);

}  // namespace longbar
