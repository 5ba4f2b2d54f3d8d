#include "practice/play/starts.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace longbar {

namespace {

constexpr int kWell = kColumns - 1;

// Without holes and with a right well. It slopes from `left` rows to `right`, give or take one.
Board sloping_stack(int left, int right, Random& random) {
    Board board;
    for (int column = 0; column < kWell; ++column) {
        const auto height = std::lround(std::lerp(left, right, column / (kWell - 1.0))) + random.between(-1, 1);
        board.columns[column] = (Column{1} << height) - 1;
    }
    return board;
}

// Each of the lowest rows has a hole, in another column than the row below.
Board stack_to_dig(Random& random) {
    constexpr int kHoledRows = 4;
    Board board = sloping_stack(7, 6, random);
    board.columns[kWell] = (Column{1} << kHoledRows) - 1;
    for (int row = 0, column = random.below(kWell); row < kHoledRows; ++row) {
        board.columns[column] &= ~(Column{1} << row);
        column = (column + random.between(1, kWell - 1)) % kWell;
    }
    return board;
}

std::vector<Piece> pieces_of_a_drought(Random& random) {
    std::vector<Piece> pieces;
    Piece previous = Piece::I;
    for (const int length = random.between(22, 32); std::ssize(pieces) < length;) {
        const Piece piece = draw_by_nes_odds(previous, random);
        if (piece != Piece::I) pieces.push_back(previous = piece);
    }
    pieces.push_back(Piece::I);
    return pieces;
}

// At which the level first brings faster pieces.
std::int64_t lines_of_next_speed(const Rules& rules) {
    constexpr int kLatest = 230;
    const auto speed_at = [&](int lines) { return gravity_at(level_at(rules.start_level, lines), {}, rules.region); };
    int lines = 10;
    while (lines < kLatest && speed_at(lines) == speed_at(0)) lines += 10;
    return lines;
}

}  // namespace

Result<Exercise> parse_exercise(std::string_view id) {
    const auto* found = std::ranges::find(kExerciseIds, id);
    if (found != kExerciseIds.end()) return static_cast<Exercise>(found - kExerciseIds.begin());
    return fail("unknown start {}; expected one of {}", in_quotes(id), fmt::join(kExerciseIds, ", "));
}

void set_up(Exercise exercise, LiveSetup& setup) {
    Random random = Random::stream(setup.seed, 2);
    GameStart& start = setup.start;
    switch (exercise) {
        case Exercise::Dig: start.board = stack_to_dig(random); break;
        case Exercise::Drought:
            start.board = sloping_stack(6, 5, random);
            setup.pieces = pieces_of_a_drought(random);
            break;
        case Exercise::Transition:
            start.board = sloping_stack(7, 5, random);
            start.lines = lines_of_next_speed(setup.rules) - random.between(3, 6);
            break;
        case Exercise::Level29:
            start.board = sloping_stack(3, 2, random);
            setup.rules.start_level = 29;
            break;
        case Exercise::TallLeft: start.board = sloping_stack(12, 3, random); break;
    }
}

}  // namespace longbar
