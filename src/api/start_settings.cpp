#include "api/start_settings.hpp"

#include <fmt/ranges.h>

#include "api/pasted_board.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"

namespace longbar::api {

namespace {

Result<std::optional<Piece>> piece_or_none(std::string_view flag, std::string_view text) {
    if (text.empty()) return std::nullopt;
    return at(flag, parse_piece(text));
}

}  // namespace

Flags StartSettings::flags() {
    return {
        {"--board", &board, "Start from this stack, written as for `move`"},
        {"--lines", &lines, "Start with so many lines cleared; --level stays the start level",
         Range{0, kMaxStartLines}},
        {"--score", &score, "Start with so many points", Range{0, kMaxScore}},
        {"--piece", &piece, "The first piece: T J Z O S L or I"},
        {"--next", &next, "The second piece"},
        {"--gym-seed", &gym_seed, "Deal TetrisGYM's pieces for this seed of six hexadecimal digits"},
    };
}

Result<GameStart> StartSettings::start(const Rules& rules) const {
    LONGBAR_TRY(stack, board.empty() ? Board{} : at("--board", parse_stack(board, rules)));
    LONGBAR_TRY(first, piece_or_none("--piece", piece));
    LONGBAR_TRY(second, piece_or_none("--next", next));
    if (lines >= rules.max_lines) {
        return fail("--lines is {}, and the game ends at {}; raise --max-lines", with_commas(lines),
                    with_commas(rules.max_lines));
    }
    GameStart start{stack, lines, first, second, std::nullopt, score};
    if (gym_seed.empty()) return start;
    if (rules.set == RuleSet::Research) return fail("--gym-seed needs nes or free rules");
    LONGBAR_TRY(seed, parse_gym_seed(gym_seed));
    start.gym_seed = seed;
    return start;
}

Result<Board> parse_stack(std::string_view text, const Rules& rules) {
    LONGBAR_TRY(board, parse_pasted_board(text));
    if (board.full_rows() != 0) {
        return fail("row {} from the floor is full; expected cleared rows to be gone", height_of(board.full_rows()));
    }
    if (board.max_height() > rules.height) {
        return fail("the stack is {} rows high; expected at most --height {}", board.max_height(), rules.height);
    }
    return board;
}

std::string describe(const GameStart& start) {
    std::vector<std::string> parts;
    if (start.is_under_way()) {
        parts.push_back(fmt::format("from a board of {} at {}", counted(start.board.cell_count(), "block"),
                                    counted(start.lines, "line")));
    }
    if (start.score > 0) parts.push_back("with " + counted(start.score, "point"));
    if (start.piece) parts.push_back(fmt::format("first piece {}", letter_of(*start.piece)));
    if (start.next) parts.push_back(fmt::format("second piece {}", letter_of(*start.next)));
    if (start.gym_seed) parts.push_back("TetrisGYM seed " + name_of(*start.gym_seed));
    return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace longbar::api
