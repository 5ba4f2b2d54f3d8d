#include "api/pasted_board.hpp"

#include <algorithm>
#include <cmath>

#include "core/notation.hpp"
#include "core/rules.hpp"
#include "core/text.hpp"

namespace longbar::api {

namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string without_percent_escapes(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto code =
            text[at] == '%' && at + 2 < text.size() ? parse_integer(text.substr(at + 1, 2), 16) : std::nullopt;
        plain += code ? static_cast<char>(*code) : text[at];
        if (code) at += 2;
    }
    return plain;
}

// StackRabbit's timeline has a letter for each frame, an X for a tap, and repeats: "X...." is 12 Hz.
// What is no timeline stands as the rate, to be refused as one.
void add_timeline(Fields& fields, const std::string& timeline) {
    const std::string frames = lower_case(timeline);
    const auto taps = static_cast<double>(std::ranges::count(frames, 'x'));
    fields["taps"] = timeline;
    if (taps == 0 || frames.find_first_not_of("x.-") != std::string::npos) return;
    const auto rate = std::lround(60 * taps / static_cast<double>(frames.size()));
    fields["taps"] = std::to_string(std::clamp<long>(rate, 1, kMaxTapRate));
    if (frames.front() != 'x') fields["delay"] = std::to_string(frames.find('x'));
}

void add_link_field(Fields& fields, std::string_view name, const std::string& value) {
    if (name == "inputFrameTimeline") return add_timeline(fields, value);
    const std::string_view flag = name == "currentPiece"   ? "piece"
                                  : name == "nextPiece"    ? "next"
                                  : name == "reactionTime" ? "reaction"
                                                           : name;
    fields[std::string(flag)] = value;
}

// The first page of a fumen: runs of equal cells, two base-64 digits each, over 23 rows and a garbage row.
Result<Board> parse_fumen(std::string_view text) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    constexpr std::size_t kFumenCells = 240;
    constexpr std::size_t kUnchanged = 8;
    constexpr int kRowsAbove = 3;
    const std::string data = replaced(std::string(text), "?", "");
    Board board;
    for (std::size_t cell = 0, at = 0; cell < kFumenCells; at += 2) {
        const std::size_t low = at + 1 < data.size() ? kDigits.find(data[at]) : std::string_view::npos;
        const std::size_t high = at + 1 < data.size() ? kDigits.find(data[at + 1]) : std::string_view::npos;
        const std::size_t run = low + kDigits.size() * high;
        const std::size_t end = cell + run % kFumenCells + 1;
        if (std::max(low, high) == std::string_view::npos || end > kFumenCells)
            return fail("the fumen is damaged or cut off");
        for (; cell < end; ++cell) {
            const int row = static_cast<int>(cell / kColumns) - kRowsAbove;
            if (run / kFumenCells == kUnchanged || row >= kRows) continue;
            if (row < 0) return fail("the fumen's stack is more than {} rows high", kRows);
            board.fill(row, static_cast<int>(cell % kColumns));
        }
    }
    return board;
}

// Squares and blocks, as # and dots. In Longbar's own drawings the bright piece is a move, and no part of the stack.
std::string in_ascii(std::string text) {
    if (text.find("│") != std::string::npos && text.find("·") != std::string::npos) {
        text = replaced(replaced(text, "░░", "#"), "██", ".");
    }
    if (text.find(" .") != std::string::npos) text = replaced(text, "██", "#");  // cells two letters wide
    // Of black and white squares, the commoner in the lowest row are the stack.
    if (text.find("⬛") != std::string::npos && text.find("⬜") != std::string::npos) {
        const std::string_view rest = trimmed(text);
        const std::string floor(rest.substr(rest.rfind('\n') + 1));
        const bool white = replaced(floor, "⬜", "").size() < replaced(floor, "⬛", "").size();
        text = replaced(text, white ? "⬜" : "⬛", "#");
    }
    for (const char* block : {"[]", "█", "▓", "▒", "■", "🟥", "🟧", "🟨", "🟩", "🟦", "🟪", "🟫"})
        text = replaced(text, block, "#");
    for (const char* empty : {"·", "•", "□", "░", "⬛", "⬜"}) text = replaced(text, empty, ".");
    return replaced(replaced(replaced(replaced(text, "│", "|"), "…", "..."), "\xEF\xB8\x8F", ""), "\\n", "\n");
}

// A frame's top or bottom, or the columns' numbers.
bool is_decoration(std::string_view line, bool dashes_are_cells) {
    const std::string digits = replaced(replaced(std::string(line), " ", ""), "|", "");
    if (digits == "12345678910" || digits == "1234567890" || digits == "0123456789") return true;
    if (line.starts_with("```") || line.find("─") != std::string_view::npos) return true;
    const bool corners = line.find_first_of("+=") != std::string_view::npos;
    return line.find_first_not_of("+-=| ") == std::string_view::npos &&
           line.find_first_of("+-=") != std::string_view::npos && (corners || !dashes_are_cells);
}

// Adds a line's cells, as 0 and 1. It may hold several rows.
Status add_cells(std::string line, std::string& cells) {
    if (line.size() == kColumns + 2 && line.front() == '|' && line.back() == '|') line = replaced(line, " ", ".");
    std::size_t row_start = cells.size();
    for (const char letter : line + '/') {
        if (std::string_view("0._-").find(letter) != std::string_view::npos) {
            cells += '0';
        } else if (std::string_view("123#*@XxGgTJZOSLItjzosli").find(letter) != std::string_view::npos) {
            cells += '1';
        } else if (std::string_view("/;|]").find(letter) != std::string_view::npos) {
            if (cells.size() % kColumns != 0) {
                return fail("row {} of the board has {}; expected 10", row_start / kColumns + 1,
                            counted(static_cast<std::int64_t>(cells.size() - row_start), "cell"));
            }
            row_start = cells.size();
        } else if (std::string_view(" \t,\"'`[").find(letter) == std::string_view::npos) {
            return fail("row {} of the board holds {}; expected . or 0 for an empty cell, and # or 1 for a block",
                        cells.size() / kColumns + 1, letter > 0 ? in_quotes({&letter, 1}) : "an unknown sign");
        }
    }
    return {};
}

Result<Board> parse_rows(const std::string& text) {
    const bool dashes_are_cells = text.find_first_of("._0") == std::string::npos;
    std::string cells;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = trimmed(take_line(rest));
        if (!is_decoration(line, dashes_are_cells)) LONGBAR_CHECK(add_cells(std::string(line), cells));
    }
    if (cells.empty() || cells.size() > kCells) {
        return fail("the board has {} rows; expected from 1 to {}", cells.size() / kColumns, kRows);
    }
    return parse_board(std::string(kCells - cells.size(), '0') + cells);
}

}  // namespace

Fields fields_in_link(std::string_view text) {
    Fields fields;
    for (text = trimmed(text.substr(0, kMaxPastedBytes)); !text.empty();) {
        const std::string_view pair = text.substr(0, text.find_first_of("?#&"));
        text.remove_prefix(std::min(pair.size() + 1, text.size()));
        const std::size_t equals = pair.find('=');
        if (equals == std::string_view::npos) continue;
        const std::string_view name = pair.substr(0, equals);
        add_link_field(fields, name, without_percent_escapes(pair.substr(equals + 1)));
    }
    return fields.contains("board") ? fields : Fields{};
}

Result<Board> parse_pasted_board(std::string_view text) {
    if (Result<Board> plain = parse_board(text)) return plain;
    if (text.size() > kMaxPastedBytes) return fail("the board is longer than {} bytes", with_commas(kMaxPastedBytes));
    std::string pasted(trimmed(plain_text(text)));
    if (const Fields link = fields_in_link(pasted); !link.empty()) pasted = link.find("board")->second;
    if (pasted.find("115%40") != std::string::npos) pasted = without_percent_escapes(pasted);
    if (const std::size_t mark = pasted.find("115@"); mark != std::string::npos) {
        return parse_fumen(pasted.substr(mark + 4));
    }
    // One run of digits is the whole field: if it is short, a part is lost, and nothing says which.
    const bool one_run = pasted.find_first_not_of("0123456789") == std::string::npos;
    if (one_run && pasted.size() != kCells) return parse_board(pasted);
    return parse_rows(in_ascii(pasted));
}

}  // namespace longbar::api
