#include "core/text.hpp"

#include <utf8/unchecked.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <iterator>

namespace longbar {

namespace {

constexpr std::string_view kSpaces = " \t\r\n";

// utfcpp reports half a surrogate pair only by throwing, so each is replaced first.
void mend_surrogates(std::u16string& units) {
    constexpr char16_t kReplacement = 0xFFFD;
    const auto leads = [&](std::size_t index) { return units[index] >> 10 == 0xD800 >> 10; };
    const auto trails = [&](std::size_t index) { return units[index] >> 10 == 0xDC00 >> 10; };
    for (std::size_t i = 0; i < units.size(); ++i) {
        if (leads(i) && trails(i + 1)) {
            ++i;
        } else if (leads(i) || trails(i)) {
            units[i] = kReplacement;
        }
    }
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto byte = [&](std::size_t offset) { return static_cast<std::uint8_t>(bytes[offset]); };
    const std::size_t high = big_endian ? 0 : 1;
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t i = 0; i < units.size(); ++i) units[i] = byte(2 * i + high) << 8 | byte(2 * i + 1 - high);
    mend_surrogates(units);
    std::string text;
    utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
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

std::string valid_text(std::string_view text) {
    std::string valid;
    utf8::unchecked::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
    return valid;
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

// WebAssembly's library has no from_chars for these.
std::optional<double> parse_decimal(std::string_view text) {
    const std::string word(text);
    char* stop = nullptr;
    const double value = std::strtod(word.c_str(), &stop);
    return !word.empty() && stop == word.c_str() + word.size() ? std::optional(value) : std::nullopt;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t kLongest = 60;
    std::size_t length = std::min(text.size(), kLongest);
    const auto inside_a_letter = [&] { return length < text.size() && (text[length] & 0xC0) == 0x80; };
    while (length > kLongest - 3 && inside_a_letter()) --length;
    std::string shown = valid_text(text.substr(0, length));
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
    return valid_text(path == "-" ? "standard input" : path.substr(path.find_last_of("/\\") + 1));
}

}  // namespace longbar
