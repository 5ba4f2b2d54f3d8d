#include "emulator/protocol.hpp"

#include <algorithm>
#include <cctype>

#include "core/notation.hpp"
#include "core/text.hpp"
#include "host/files.hpp"

namespace longbar {

namespace {

constexpr std::size_t kMaxMessageBytes = 9999;
constexpr std::size_t kMaxLengthDigits = 4;
constexpr std::size_t kMaxTitleLetters = 14;
constexpr std::array kPagesSent{0, address::kField};
constexpr std::size_t kPageBytes = 256;

}  // namespace

std::string screen_title(std::string_view name) {
    std::string title = stem_of(name).substr(0, kMaxTitleLetters);
    const auto is_plain = [](unsigned char letter) {
        return letter < 0x80 && (std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == ' ');
    };
    std::ranges::replace_if(title, std::not_fn(is_plain), '?');
    return title;
}

std::string framed(std::string_view message) { return fmt::format("{} {}", message.size(), message); }

Result<std::optional<std::string>> take_message(std::string& bytes) {
    const std::size_t digits = std::min(bytes.find_first_not_of("0123456789"), bytes.size());
    if (digits == bytes.size() && digits <= kMaxLengthDigits) return std::nullopt;
    if (digits == 0 || digits > kMaxLengthDigits || bytes[digits] != ' ') {
        return fail("a message starts with {}; expected its length, up to {}, and a space", in_quotes(bytes),
                    kMaxMessageBytes);
    }
    const std::size_t length = *parse_integer(std::string_view(bytes).substr(0, digits));
    if (bytes.size() < digits + 1 + length) return std::nullopt;
    std::string message = bytes.substr(digits + 1, length);
    bytes.erase(0, digits + 1 + length);
    return message;
}

Result<RamMessage> parse_ram_message(std::string_view message) {
    const auto words = split_words(message);
    const auto version = words.size() >= 2 && words[0] == "ram" ? parse_integer(words[1]) : std::nullopt;
    if (!version) return fail("a message is {}; expected ram, a version and the memory", in_quotes(message));
    if (*version != kBridgeVersion) {
        return fail("the script speaks version {} of the protocol; expected {}, as `longbar lua --bridge` writes it",
                    *version, kBridgeVersion);
    }
    const std::size_t digit_count = 2 * kPageBytes * kPagesSent.size();
    const bool pal = words.size() == 4 && words[3] == name_of(Region::Pal);
    if (words.size() != (pal ? 4 : 3) || words[2].size() != digit_count) {
        return fail("the memory in a message has the wrong size; expected {} hexadecimal digits", digit_count);
    }
    Ram ram{};
    for (std::size_t byte = 0; 2 * byte < digit_count; ++byte) {
        const std::string_view digits = words[2].substr(2 * byte, 2);
        const auto value = digits[0] >= '0' ? parse_integer(digits, 16) : std::nullopt;
        if (!value) return fail("byte {} of a message is {}; expected two hexadecimal digits", byte, in_quotes(digits));
        ram[kPagesSent[byte / kPageBytes] + byte % kPageBytes] = *value;
    }
    return RamMessage{ram, pal};
}

std::string format_order(Order order, const Driver& driver, std::string_view title) {
    const auto target = driver.target();
    const GameResult& result = driver.game().result;
    return fmt::format("{};{};{};score {};lines {};level {};pieces {}",
                       order.reset ? "reset" : fmt::format("press {:02X}", order.buttons),
                       target ? format_cells(*target) : "", screen_title(title), result.score, result.lines,
                       result.level, result.pieces);
}

}  // namespace longbar
