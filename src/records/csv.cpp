#include "records/csv.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace longbar {

namespace {

// Both are more than a spreadsheet's row holds in practice.
constexpr std::size_t kMaxFields = 20'000;
constexpr std::size_t kMaxRowBytes = 1 << 20;

}  // namespace

Result<CsvRow> CsvReader::take_row() {
    row_line_ = lines_ended_ + 1;
    std::string_view text = rest_.substr(0, kMaxRowBytes + 1);
    for (CsvRow row; row.size() < kMaxFields;) {
        LONGBAR_TRY(field, take_field(text));
        if (text.empty() && rest_.size() > kMaxRowBytes) return fail("the row is longer than the limit of 1 MB");
        row.emplace_back(trimmed(field));
        const bool more = text.starts_with(separator_);
        text.remove_prefix(std::min<std::size_t>(1, text.size()));
        if (more) continue;
        ++lines_ended_;
        rest_.remove_prefix(text.data() - rest_.data());
        return row;
    }
    return fail("the row has more than the limit of {} columns", with_commas(kMaxFields));
}

Result<std::string> CsvReader::take_field(std::string_view& text) {
    std::string field;
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.starts_with('"')) {
        const std::size_t close = text.find('"', 1);
        if (close == std::string_view::npos) return fail("a quotation mark is never closed");
        field += text.substr(1, close - 1);
        text.remove_prefix(close + 1);
        if (text.starts_with('"')) field += '"';
    }
    lines_ended_ += std::ranges::count(field, '\n');
    const auto* end = std::ranges::find_if(text, [&](char letter) { return letter == separator_ || letter == '\n'; });
    field.append(text.begin(), end);
    text.remove_prefix(end - text.begin());
    return field;
}

std::string csv_text(std::string_view text) {
    text = trimmed(text);
    std::string field = text.find_first_of("=+-@'") == 0 ? "'" : "";
    for (const char letter : valid_text(text)) {
        field += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        if (letter == '"') field += '"';
    }
    return field.find_first_of(",;\"") == std::string::npos ? field : '"' + field + '"';
}

std::string_view without_text_marks(std::string_view field) {
    if (field.starts_with('\'')) return field.substr(1);
    if (field.size() >= 3 && field.starts_with("=\"") && field.ends_with('"')) return field.substr(2, field.size() - 3);
    return field;
}

std::optional<std::int64_t> parse_csv_count(std::string_view field) {
    constexpr std::string_view kDigits = "0123456789";
    if (field.starts_with('+')) field.remove_prefix(1);
    for (const std::string_view decimals : {".0", ",0", ".00", ",00"}) {
        if (field.ends_with(decimals)) field.remove_suffix(decimals.size());
    }
    std::string digits(field.substr(0, field.find_first_not_of(kDigits)));
    for (field.remove_prefix(digits.size()); !field.empty() && !digits.empty(); field.remove_prefix(3)) {
        const std::string_view mark = field.substr(0, field.find_first_of(kDigits));
        const bool groups = mark == "," || mark == "." || mark == " " || mark == "'" || mark == "\u202F" || mark == "’";
        field.remove_prefix(mark.size());
        if (!groups || std::min(field.find_first_not_of(kDigits), field.size()) != 3) return std::nullopt;
        digits += field.substr(0, 3);
    }
    return parse_integer(digits);
}

}  // namespace longbar
