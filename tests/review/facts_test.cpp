// Checks every fact in the reasons for thousands of moves against the boards, by plain twins that go cell by cell.

#include <gmock/gmock.h>

#include <set>

#include "arena/recorded_moves.hpp"
#include "core/drops.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "people/person_game.hpp"
#include "people/stack_shape.hpp"
#include "review/judge/situations.hpp"
#include "support/reviewed_game.hpp"

namespace longbar {
namespace {

using enum Fact::Kind;

struct Grid {
    std::vector<std::string> rows;  // the floor first
    int cleared = 0;

    explicit Grid(const Board& board) {
        for (int row = kRows - 1; row >= 0; --row) {
            std::string& cells = rows.emplace_back();
            for (int column = 0; column < kColumns; ++column) cells += board.filled(row, column) ? '#' : '.';
        }
    }

    Grid with(Placement placement) const {
        Grid after = *this;
        for (const Cell cell : placement.cells()) {
            if (cell.row >= 0) after.rows[kRows - 1 - cell.row][cell.column] = '#';
        }
        after.cleared = static_cast<int>(std::erase(after.rows, "##########"));
        after.rows.resize(kRows, "..........");
        return after;
    }

    int height(int column) const {
        if (column < 0 || column >= kColumns) return kRows;
        int top = kRows;
        while (top > 0 && rows[top - 1][column] == '.') --top;
        return top;
    }
    int depth(int column) const { return std::min(height(column - 1), height(column + 1)) - height(column); }
    int covered(int column) const {
        return static_cast<int>(
            std::count_if(rows.begin(), rows.begin() + height(column), [&](auto& row) { return row[column] == '.'; }));
    }

    template <class Measure>
    std::vector<int> each(Measure measure) const {
        std::vector<int> values(kColumns);
        for (int column = 0; column < kColumns; ++column) values[column] = (this->*measure)(column);
        return values;
    }
    int top() const { return std::ranges::max(each(&Grid::height)); }
    int all_covered() const {
        int cells = 0;
        for (const int count : each(&Grid::covered)) cells += count;
        return cells;
    }
    int missing(int well) const {
        int cells = -4;
        for (int row = height(well); row < height(well) + 4; ++row)
            cells += row < kRows ? static_cast<int>(std::ranges::count(rows[row], '.')) : kColumns;
        return cells;
    }
    bool ready() const { return std::ranges::min(each(&Grid::missing)) == 0; }

    bool open_beside(int column) const {
        int row = height(column) - 1;
        while (rows[row][column] == '#') --row;
        for (const int side : {-1, 1}) {
            for (int at = column + side; at >= 0 && at < kColumns && rows[row][at] == '.'; at += side) {
                if (height(at) <= row) return true;
            }
        }
        return false;
    }
};

// One move, and what the next piece can do after it.
struct Case {
    Grid before;
    Grid after;
    Board board_after;
    Placement piece;
    std::optional<int> well;
    std::vector<Placement> next_moves;

    Case(const Board& board, Placement placement, std::optional<int> its_well)
        : before(board), after(before.with(placement)), board_after(board), piece(placement), well(its_well) {
        board_after.lock(placement);
    }

    template <class Test>
    bool next_can(Test test) const {
        return std::ranges::any_of(next_moves, [&](Placement move) { return test(after.with(move)); });
    }

    bool is_clean(const Grid& then) const {
        return then.all_covered() <= after.all_covered() && (!well || then.height(*well) <= after.height(*well));
    }

    bool reopens_with(int column, int count) const {
        int cells = 0;
        Grid built = after;
        for (int at = 0; at < kColumns; ++at) {
            for (int row = after.height(at); row < after.height(column); ++row, ++cells) built.rows[row][at] = '#';
        }
        for (int row = after.height(column) - 1; after.rows[row][column] == '#'; --row) {
            if (built.rows[row] != "##########") return false;
        }
        return cells == count;
    }

    bool has_spot_for(Piece other) const {
        return std::ranges::any_of(straight_drops(board_after, other),
                                   [&](Move move) { return is_clean(after.with(move.placement)); });
    }

    bool lay_cleanly_before(Placement spot) const {
        const auto on_a_block = [&](Cell cell) {
            return cell.row == kRows - 1 || (cell.row >= -1 && before.rows[kRows - 2 - cell.row][cell.column] == '#');
        };
        const Grid then = before.with(spot);
        return std::ranges::any_of(spot.cells(), on_a_block) && then.all_covered() <= before.all_covered() &&
               (!well || then.height(*well) <= before.height(*well));
    }

    bool lies_cleanly_over(Placement spot) const {
        return std::ranges::any_of(next_moves, [&](Placement move) {
            return move.x == spot.x && move.orientation == spot.orientation && is_clean(after.with(move));
        });
    }

    bool is_gap(const Fact& fact) const {
        const int end = fact.column + fact.count;
        for (int at = fact.column; at < end; ++at) {
            if (before.height(at) >= std::min(before.height(fact.column - 1), before.height(end))) return false;
        }
        return true;
    }

    bool goes_into(const Fact& gap) const {
        return std::ranges::any_of(piece.cells(), [&](Cell cell) {
            const bool within = cell.column >= gap.column && cell.column < gap.column + gap.count;
            return within && kRows - 1 - cell.row == before.height(cell.column);
        });
    }

    bool is_spike(int column, int rows) const {
        const auto is_above = [&](int at, int side) { return after.height(at) - after.height(side) >= rows; };
        const auto stands_out = [&](int first, int last) {
            return is_above(first, first - 1) && is_above(first, last + 1) && is_above(last, first - 1) &&
                   is_above(last, last + 1);
        };
        return stands_out(column, column) || stands_out(column - 1, column) || stands_out(column, column + 1);
    }

    int steps() const {
        int rows = 0;
        for (int at = 1; at < kColumns; ++at)
            rows += well == at || well == at - 1 ? 0 : std::abs(after.height(at) - after.height(at - 1));
        return rows;
    }

    bool bears_out(const Fact& fact) const {
        const int column = fact.column;
        const bool more_covered = after.covered(column) > before.covered(column);
        const bool raised = after.height(column) > before.height(column);
        const auto scores = [](const Grid& then) { return then.cleared == 4; };
        const auto gets_ready = [](const Grid& then) { return then.ready(); };
        const auto digs = [&](const Grid& then) { return then.all_covered() < after.all_covered(); };
        switch (fact.kind) {
            case NoTetris: return after.cleared < 4;
            case Skims:
            case Burns: return after.cleared == fact.count && fact.count < 4;
            case CoversWell: return well == column && more_covered && after.cleared % 4 == fact.count;
            case PlugsWell: return well == column && raised;
            case Hole: return more_covered && !after.open_beside(column);
            case Overhang: return more_covered && after.open_beside(column);
            case StaysCovered: return before.covered(column) > 0 && after.covered(column) > 0;
            case Buries: return before.covered(column) > 0 && raised;
            case BarGap: return after.depth(column) == fact.count && fact.count >= 3;
            case NarrowGap: return after.depth(column) == 2;
            case NotReady: return !after.ready();
            case FarFromReady: return after.missing(column) == fact.count && fact.count > 0;
            case StaysLow:
            case Height: return after.top() == fact.count;
            case Tower: return raised && after.height(column) == fact.count;
            case LowLeft: return std::max({after.height(2), after.height(3), after.height(4)}) >= after.height(0) + 2;
            case Step: return std::abs(after.height(column) - after.height(column - 1)) == fact.count;
            case NoSpot: return !has_spot_for(fact.piece);
            case Spike: return raised && fact.count >= 2 && is_spike(column, fact.count);
            case LeavesGap: return is_gap(fact) && !goes_into(fact);
            case TakesSpot: return lay_cleanly_before(*fact.spot) && !lies_cleanly_over(*fact.spot);
            case MakesSpot: return !lay_cleanly_before(*fact.spot) && lies_cleanly_over(*fact.spot);
            case StaysFlat: return steps() == fact.count;
            case NextHasNoRoom: return next_moves.empty();
            case NextHasNoTetris: return fact.piece == Piece::I && !next_can(scores);
            case NextHasNoSpot: return !next_can([&](const Grid& then) { return is_clean(then); });
            case NextIsNotReady: return !next_can(gets_ready);
            case NextCannotDig: return !next_can(digs);
            case Scores: return after.cleared == 4;
            case Ready: return after.ready();
            case Uncovers: return after.covered(column) == fact.count && fact.count < before.covered(column);
            case Raises: return after.height(0) > before.height(0);
            case Fills: return is_gap(fact) && goes_into(fact);
            case ReopensSoon: return more_covered && reopens_with(column, fact.count);
            case CountsOnNext:
            case NextScores: return next_can(scores);
            case NextGetsReady: return next_can(gets_ready);
            case NextDigs: return next_can(digs);
            case NextReopens:
                return next_can([&](const Grid& then) { return then.covered(column) <= before.covered(column); });
        }
        return false;
    }
};

struct Checked {
    int reasons = 0;
    std::size_t words = 0;
    std::set<Fact::Kind> kinds;
};

void check(const Appraisal& appraisal, const Turn& turn, Checked& checked) {
    const MoveReview move = review_move(turn, appraisal);
    if (!move.diagnosis) return;
    ++checked.reasons;
    checked.words += split_words(move.diagnosis->reason).size();
    EXPECT_NE(move.diagnosis->highlight, Board{});
    const auto case_of = [&](Placement placement) {
        Case found(turn.board, placement, well_of(turn.board));
        const Move made =
            move_to(appraisal.situation(), placement).value_or(Move{placement, appraisal.advised()->das_charge});
        for (const Move next :
             appraisal.next_moves(placement == appraisal.advised()->placement ? *appraisal.advised() : made))
            found.next_moves.push_back(next.placement);
        return found;
    };
    const auto& [fault, drawback, merit] = move.diagnosis->contrast;
    for (const auto& [fact, placement] :
         {std::pair(fault, turn.placement), {drawback, move.best}, {merit, move.best}}) {
        if (!fact) continue;
        Case subject = case_of(placement);
        if (fact->after) {
            EXPECT_EQ(fact->after, fact == fault ? move.diagnosis->played_follow_up : move.diagnosis->follow_up);
            subject =
                Case(subject.board_after, *fact->after, fact == fault ? well_of(subject.board_after) : subject.well);
        }
        checked.kinds.insert(fact->kind);
        EXPECT_TRUE(subject.bears_out(*fact))
            << "kind " << static_cast<int>(fact->kind) << ": " << move.diagnosis->reason << '\n'
            << format_board(turn.board) << '\n'
            << format_cells(turn.placement) << " for " << format_cells(move.best);
    }
}

// Some facts are about moves that these people do not make.
void check_every_move(const Appraisal& appraisal, Turn turn, Checked& checked) {
    for (const Move move : legal_moves(appraisal.situation())) {
        turn.placement = move.placement;
        check(appraisal, turn, checked);
    }
}

TEST(Reasons, StateNoFalseFact) {
    const auto judge = load_player("champion", {0}).value();
    Checked checked;
    Checked unplayed;
    for (int seed = 0; checked.reasons < 3000; ++seed) {
        const Person person{{.tap_hz = 10 + seed % 15, .das = seed % 4 == 0, .reaction_frames = 18, .misdrops = 0.03},
                            0.2,
                            seed % 3 == 0 ? 0.04 : 0.12};
        const Rules rules{.start_level = seed % 15 > 11 ? 29 : std::array{18, 9, 19}[seed % 3],
                          .limits = person.hands,
                          .max_lines = 60};
        const GameRecord record = play_as(person, {rules, static_cast<std::uint64_t>(seed), judge.get()}).record;
        const std::vector<Situation> situations = situations_to_judge(record, rules);
        for (std::size_t turn = 0; turn < situations.size(); ++turn) {
            const Appraisal appraisal(situations[turn], {}, *judge);
            check(appraisal, record.turns[turn], checked);
            if (rules.start_level == 29 && record.turns[turn].next == Piece::I)
                check_every_move(appraisal, record.turns[turn], unplayed);
        }
    }
    checked.kinds.merge(unplayed.kinds);
    EXPECT_EQ(checked.kinds.size(), static_cast<std::size_t>(NextReopens) + 1) << "every kind of fact came up";
    EXPECT_LE(checked.words, 14 * checked.reasons);
}

}  // namespace
}  // namespace longbar
