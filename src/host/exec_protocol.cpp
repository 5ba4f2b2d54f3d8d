#include "host/exec_protocol.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/notation.hpp"
#include "core/text.hpp"
#include "players/outside_player.hpp"

namespace longbar {

constexpr int kExecProtocolVersion = 1;

// None of this text needs escaping.
std::string format_exec_question(const Situation& situation, std::span<const Move> moves) {
    std::vector<std::string> listed;
    for (const Move move : moves) {
        Situation after = situation;
        const int rows = play_move(after, move).rows;
        listed.push_back(fmt::format(R"({{"cells":"{}","after":"{}","cleared":{},"charge":{}}})",
                                     format_cells(move.placement), format_board(after.board), rows, move.das_charge));
    }
    return fmt::format(R"({{"version":{},"rules":"{}","height":{},"board":"{}","piece":"{}","next":{},)"
                       R"("level":{},"lines":{},"charge":{},"moves":[{}]}})"
                       "\n",
                       kExecProtocolVersion, name_of(situation.rules.set), situation.rules.height,
                       format_board(situation.board), letter_of(situation.piece),
                       situation.next ? fmt::format(R"("{}")", letter_of(*situation.next)) : "null", situation.level,
                       situation.lines, situation.das_charge, fmt::join(listed, ","));
}

Status parse_exec_answer(std::string line, std::span<double> ratings) {
    const std::string shown = in_quotes(line);
    std::ranges::replace_if(line, [](char letter) { return letter == ',' || letter == '[' || letter == ']'; }, ' ');
    const std::vector<std::string_view> words = split_words(line);
    if (words.size() != ratings.size()) {
        return fail("it answered {}; expected {}, one for each move", shown, counted(std::ssize(ratings), "number"));
    }
    for (std::size_t move = 0; move < words.size(); ++move) {
        const std::optional<double> rating = parse_decimal(words[move]);
        ratings[move] = rating.value_or(0);
        if (!rating || !is_outside_rating(*rating)) {
            return fail("it rated a move {}; {}", in_quotes(words[move]), kExpectedOutsideRating);
        }
    }
    return {};
}

}  // namespace longbar
