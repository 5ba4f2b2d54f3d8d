#include "core/text.hpp"

#include <algorithm>
#include <charconv>

namespace longbar {

namespace {

constexpr std::string_view kSpaces = " \t\r\n";

void append_utf8(std::string& text, std::uint32_t code) {
    const int tail_bytes = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    const std::uint32_t lead = tail_bytes == 0 ? 0 : 0xFF80U >> tail_bytes;
    text += static_cast<char>(lead | (code >> (6 * tail_bytes)));
    for (int i = tail_bytes - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t offset) -> std::uint32_t {
        return static_cast<std::uint8_t>(bytes[offset + (big_endian ? 0 : 1)]) * 256U +
               static_cast<std::uint8_t>(bytes[offset + (big_endian ? 1 : 0)]);
    };
    std::string text;
    for (std::size_t offset = 0; offset + 1 < bytes.size(); offset += 2) {
        std::uint32_t code = unit(offset);
        if (code >= 0xD800 && code < 0xDC00 && offset + 3 < bytes.size()) {
            offset += 2;
            code = 0x10000 + ((code & 0x3FF) << 10) + (unit(offset) & 0x3FF);
        }
        append_utf8(text, code);
    }
    return text;
}

}  // namespace

std::string plain_text(std::string_view bytes) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    const bool utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    std::string text = utf16 ? from_utf16(bytes, bytes.front() == '\xFE') : std::string(bytes);
    std::string_view rest = text;
    while (rest.starts_with(kByteOrderMark)) rest.remove_prefix(kByteOrderMark.size());
    // Nothing grows, so it is rewritten in place, from the first byte that could change.
    const std::size_t plain =
        rest.size() < text.size() ? 0 : std::min({rest.find('\r'), rest.find('\xC2'), rest.size()});
    char* out = text.data() + plain;
    for (std::size_t i = plain; i < rest.size(); ++i) {
        const char following = i + 1 < rest.size() ? rest[i + 1] : '\0';
        if (rest[i] == '\r') {
            if (following != '\n') *out++ = '\n';
        } else if (rest[i] == '\xC2' && following == '\xA0') {
            *out++ = ' ';
            ++i;
        } else {
            *out++ = rest[i];
        }
    }
    text.resize(out - text.data());
    return text;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (std::size_t start = text.find_first_not_of(kSpaces); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(kSpaces, start);
        words.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(kSpaces, end);
    }
    return words;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
    return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

std::optional<std::int64_t> parse_integer(std::string_view text, int base) {
    std::int64_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
    return value;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t kLongest = 60;
    std::size_t length = std::min(text.size(), kLongest);
    const auto inside_a_letter = [&] { return length < text.size() && (text[length] & 0xC0) == 0x80; };
    while (length > kLongest - 3 && inside_a_letter()) --length;
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
    return fmt::format("'{}{}'", shown, text.size() > kLongest ? "..." : "");
}

std::string with_commas(std::int64_t number) {
    std::string text = std::to_string(number);
    const int first_digit = number < 0 ? 1 : 0;
    for (int place = static_cast<int>(text.size()) - 3; place > first_digit; place -= 3) text.insert(place, 1, ',');
    return text;
}

std::string counted(std::int64_t count, std::string_view noun, std::string_view plural) {
    if (count == 1) return fmt::format("1 {}", noun);
    return fmt::format("{} {}{}", with_commas(count), plural.empty() ? noun : plural, plural.empty() ? "s" : "");
}

std::string short_name(std::string_view path) {
    return std::string(path == "-" ? "standard input" : path.substr(path.find_last_of('/') + 1));
}

}  // namespace longbar
