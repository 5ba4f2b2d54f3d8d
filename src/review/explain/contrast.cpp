#include "review/explain/contrast.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "people/stack_shape.hpp"
#include "review/hands/skill.hpp"

namespace longbar {

namespace {

using Found = std::optional<Contrast>;

constexpr int kHighRows = 10;
constexpr int kOnlyAnIFits = 3;

// The column for which `measure` is greatest.
template <class Measure>
int column_of_most(Measure measure) {
    int most = 0;
    for (int column = 1; column < kColumns; ++column) {
        if (measure(column) > measure(most)) most = column;
    }
    return most;
}

// How the better move is played, where that is a burn: "burns a single and ".
std::string by_burning(const Comparison& boards) {
    if (boards.better.burnt <= boards.played.burnt) return "";
    return fmt::format("burns {} and ", name_of_burn(boards.better.burnt));
}

Found missed_tetris(const Comparison& boards) {
    if (!boards.better.tetris || boards.played.tetris) return {};
    if (boards.played.burnt == 0) return Contrast{Habit::MissedTetris, "passes up a tetris", "scores one"};
    return Contrast{Habit::NeedlessBurn, fmt::format("burns {}", name_of_burn(boards.played.burnt)), "scores a tetris"};
}

Found blocked_well(const Comparison& boards) {
    const auto well = well_of(boards.before);
    if (!well) return {};
    const Board& played = boards.played.board;
    const int floor = boards.before.height(*well);
    if (played.height(*well) <= floor || boards.better.board.height(*well) > floor) return {};
    const bool covers = covered_cells(played, *well) > covered_cells(boards.before, *well);
    if (!covers && (boards.played.burnt > 0 || depth_of(boards.before, *well) < 2)) return {};
    return Contrast{Habit::BlockedWell, fmt::format("{} the well in column {}", covers ? "covers" : "plugs", *well + 1),
                    by_burning(boards) + (is_tetris_ready(boards.better.board) && boards.better.burnt == 0
                                              ? "keeps the well ready for a tetris"
                                              : "keeps the well open")};
}

Found new_hole(const Comparison& boards) {
    const Board& played = boards.played.board;
    const Board& better = boards.better.board;
    const auto added = [&](const Board& board, int column) {
        return covered_cells(board, column) - covered_cells(boards.before, column);
    };
    const int column = column_of_most(
        [&](int at) { return std::min(added(played, at), 1) * (kRows + added(played, at) - added(better, at)); });
    if (added(played, column) <= 0 || covered_cells(played) <= covered_cells(better)) return {};
    const bool clean = added(better, column_of_most([&](int at) { return added(better, at); })) <= 0;
    return Contrast{
        Habit::Holes,
        fmt::format("leaves {} in column {}", has_overhang(played, column) ? "an overhang" : "a hole", column + 1),
        by_burning(boards) + (clean ? "covers nothing" : "covers fewer cells")};
}

Found needless_burn(const Comparison& boards) {
    if (boards.played.burnt <= boards.better.burnt) return {};
    const bool ready = is_tetris_ready(boards.better.board) && !is_tetris_ready(boards.played.board);
    std::string better = "saves those rows for a tetris";
    if (boards.played.burnt == 1) better = "saves that row for a tetris";
    if (boards.better.burnt > 0) better = fmt::format("burns only {}", name_of_burn(boards.better.burnt));
    if (ready) better = "leaves the stack tetris-ready";
    return Contrast{Habit::NeedlessBurn,
                    fmt::format("burns {} with the stack {} high", name_of_burn(boards.played.burnt),
                                counted(boards.before.max_height(), "row")),
                    better};
}

Found old_hole(const Comparison& boards) {
    const Board& before = boards.before;
    const Board& played = boards.played.board;
    const Board& better = boards.better.board;
    const auto gap_in = [&](int column) {
        return fmt::format("the {} in column {}", has_overhang(before, column) ? "overhang" : "hole", column + 1);
    };
    const auto mended = [&](int at) {
        return std::min(covered_cells(before, at), covered_cells(played, at)) - covered_cells(better, at);
    };
    if (const int column = column_of_most(mended);
        mended(column) > 0 && covered_cells(better) < covered_cells(played)) {
        const bool filled = boards.better.burnt == 0 && !boards.better.tetris;
        return Contrast{Habit::SlowDig, fmt::format("leaves {} covered", gap_in(column)),
                        by_burning(boards) + (filled ? "fills the gap" : "uncovers it")};
    }
    const auto heaped = [&](int at) {
        const int least = std::max(blocks_over_hole(before, at), blocks_over_hole(better, at));
        return covered_cells(before, at) == 0 || better.height(at) > before.height(at) || least > 4
                   ? 0
                   : blocks_over_hole(played, at) - least;
    };
    const int column = column_of_most(heaped);
    if (heaped(column) <= 0) return {};
    return Contrast{Habit::SlowDig, fmt::format("stacks on top of {}", gap_in(column)),
                    by_burning(boards) + "adds nothing to dig through there"};
}

Found dependency(const Comparison& boards) {
    const auto well = well_of(boards.better.board);
    const auto needs_bar = [&](const Board& board, int column) {
        return column != well && depth_of(board, column) >= kOnlyAnIFits;
    };
    int more = 0;
    std::optional<int> gap;
    for (int column = 0; column < kColumns; ++column) {
        const bool in_played = needs_bar(boards.played.board, column);
        const bool in_better = needs_bar(boards.better.board, column);
        more += static_cast<int>(in_played) - static_cast<int>(in_better);
        if (in_played && !in_better) gap = column;
    }
    if (more <= 0 || gap == well_of(boards.played.board)) return {};
    const bool filled = boards.better.board.height(*gap) > boards.before.height(*gap);
    return Contrast{
        Habit::Dependency,
        fmt::format("leaves a gap {} deep in column {} that needs an I", depth_of(boards.played.board, *gap), *gap + 1),
        by_burning(boards) + (filled ? "fills that column" : "leaves no such gap")};
}

Found not_ready(const Comparison& boards) {
    if (boards.played.tetris || !is_tetris_ready(boards.better.board) || is_tetris_ready(boards.played.board))
        return {};
    return Contrast{Habit::NotReady, "leaves the stack unready for an I", by_burning(boards) + "gets tetris-ready"};
}

Found late_burn(const Comparison& boards) {
    const int played = boards.played.board.max_height();
    const int better = boards.better.board.max_height();
    if (boards.better.burnt <= boards.played.burnt || better >= played || boards.played.tetris) return {};
    return Contrast{Habit::LateBurn, fmt::format("leaves the stack {} high", counted(played, "row")),
                    fmt::format("{}brings the stack down to {}", by_burning(boards), better)};
}

Found tower(const Comparison& boards) {
    const Board& played = boards.played.board;
    const int top = played.max_height();
    const int lower = boards.better.board.max_height();
    if (top <= boards.before.max_height() || top - lower < (top >= kHighRows ? 1 : 2) + (top < kHighRows + 3 ? 1 : 0)) {
        return {};
    }
    return Contrast{Habit::HighStack,
                    fmt::format("builds column {} up to {} rows",
                                column_of_most([&](int at) { return played.height(at); }) + 1, top),
                    fmt::format("keeps the stack at {}", lower)};
}

Found spire(const Comparison& boards) {
    const auto above_both = [](const Board& board, int at) {
        return at == 0 || at == kColumns - 1 ? 0
                                             : board.height(at) - std::max(board.height(at - 1), board.height(at + 1));
    };
    const Board& played = boards.played.board;
    const int column = column_of_most([&](int at) { return above_both(played, at); });
    if (above_both(played, column) < 3 || played.height(column) <= boards.before.height(column) ||
        above_both(boards.better.board, column_of_most([&](int at) { return above_both(boards.better.board, at); })) >=
            3) {
        return {};
    }
    return Contrast{Habit::HighStack,
                    fmt::format("raises a spire in column {}, {} rows above its neighbours", column + 1,
                                above_both(played, column)),
                    "builds none"};
}

Found high_tower(const Comparison& boards) {
    const int top = boards.played.board.max_height();
    return top >= kHighRows && top - boards.better.board.max_height() >= 3 ? tower(boards) : Found{};
}

Found low_left(const Comparison& boards) {
    const auto lag = [](const Board& board) {
        return std::max({board.height(2), board.height(3), board.height(4)}) - board.height(0);
    };
    const int played = lag(boards.played.board);
    if (played < 2 || played + boards.played.board.height(0) < boards.hard_rows ||
        lag(boards.better.board) > played - 2 || well_of(boards.before) == 0 ||
        boards.better.board.height(0) <= boards.played.board.height(0)) {
        return {};
    }
    return Contrast{Habit::LowLeft, fmt::format("leaves column 1 hard to reach, {} rows below the middle", played),
                    "builds the left up"};
}

// "an O", "an S or a Z".
std::string any_of_pieces(std::string_view letters) {
    std::string text;
    for (const char& letter : letters) {
        if (!text.empty()) text += &letter == &letters.back() ? " or " : ", ";
        text +=
            fmt::format("{} {}", std::string_view("OSLI").find(letter) == std::string_view::npos ? "a" : "an", letter);
    }
    return text;
}

Found no_spot(const Comparison& boards) {
    const auto well = well_of(boards.before);
    std::string lacking;
    int more = 0;
    for (const Piece piece : kPieces) {
        const bool in_played = has_clean_drop(boards.played.board, piece, well);
        const bool in_better = has_clean_drop(boards.better.board, piece, well);
        more += static_cast<int>(in_better) - static_cast<int>(in_played);
        if (in_better && !in_played) lacking += letter_of(piece);
    }
    if (more <= 0) return {};
    return Contrast{Habit::RoughSurface, fmt::format("leaves no clean spot for {}", any_of_pieces(lacking)),
                    lacking.size() == 1 ? "leaves one" : "leaves a spot for each"};
}

Found narrow_gap(const Comparison& boards) {
    const auto well = well_of(boards.before);
    const Board& played = boards.played.board;
    const auto worse_by = [&](int at) {
        const int better = std::max(depth_of(boards.better.board, at), 1);
        return at == well || at == well_of(played) ? 0 : depth_of(played, at) - better;
    };
    const int column = column_of_most(worse_by);
    if (worse_by(column) <= 0 || bumpiness(played, well) <= bumpiness(boards.better.board, well)) return {};
    const bool filled = boards.better.board.height(column) > played.height(column);
    return Contrast{depth_of(played, column) >= kOnlyAnIFits ? Habit::Dependency : Habit::RoughSurface,
                    fmt::format("leaves a narrow gap {} deep in column {}", depth_of(played, column), column + 1),
                    filled ? "fills that column" : "keeps the surface flatter"};
}

Found rough_surface(const Comparison& boards) {
    const auto well = well_of(boards.before);
    const Board& played = boards.played.board;
    const Board& better = boards.better.board;
    if (bumpiness(played, well) < bumpiness(better, well) + 2) return {};
    const auto step = [&](const Board& board, int at) {
        return at == 0 || at == well || at - 1 == well ? 0 : std::abs(board.height(at) - board.height(at - 1));
    };
    const int column = column_of_most([&](int at) { return step(played, at) - step(better, at); });
    return Contrast{Habit::RoughSurface,
                    fmt::format("leaves a step of {} between columns {} and {}", counted(step(played, column), "row"),
                                column, column + 1),
                    "keeps the surface flatter"};
}

Found far_from_ready(const Comparison& boards) {
    const auto well = well_of(boards.better.board);
    if (!well || covered_cells(boards.better.board) > 0) return {};
    const int played = cells_to_ready(boards.played.board, *well);
    const int better = cells_to_ready(boards.better.board, *well);
    if (better >= played || boards.played.tetris) return {};
    return Contrast{Habit::NotReady, fmt::format("leaves {} to fill before a tetris", counted(played, "cell")),
                    fmt::format("leaves {}", better)};
}

Found first_of(std::initializer_list<Found (*)(const Comparison&)> looks, const Comparison& boards) {
    for (const auto look : looks) {
        if (Found found = look(boards)) return found;
    }
    return {};
}

}  // namespace

Landing Landing::then(Placement placement) const {
    Landing after = *this;
    const int rows = after.board.lock(placement);
    after.tetris = tetris || rows == 4;
    if (rows < 4) after.burnt += rows;
    return after;
}

std::optional<Contrast> plain_contrast(const Comparison& boards) {
    return first_of(
        {missed_tetris, blocked_well, new_hole, needless_burn, high_tower, old_hole, dependency, not_ready, late_burn},
        boards);
}

std::optional<Contrast> fine_contrast(const Comparison& boards) {
    return first_of({spire, tower, low_left, narrow_gap, no_spot, rough_surface, far_from_ready}, boards);
}

Contrast ground_contrast(const Comparison& boards, Placement played, Placement better) {
    const auto floor_of = [](Placement placement) { return placement.cells().back().row; };
    if (floor_of(better) > floor_of(played)) {
        return {Habit::RoughSurface, "adds to the higher ground in " + columns_of(played),
                by_burning(boards) + "fills the lower ground first"};
    }
    const auto [left, right] = std::ranges::minmax(played.cells(), {}, &Cell::column);
    const auto is_shared = [from = left.column, to = right.column](Cell cell) {
        return cell.column >= from && cell.column <= to;
    };
    if (std::ranges::any_of(better.cells(), is_shared)) {
        return {Habit::RoughSurface, "leaves a surface in " + columns_of(played) + " that is harder to build on",
                by_burning(boards) + "suits the coming pieces better"};
    }
    return {Habit::RoughSurface, fmt::format("uses up the spot in {}", columns_of(played)),
            by_burning(boards) + "keeps that spot for another piece"};
}

std::string_view name_of_burn(int lines) {
    return lines == 1 ? "a single" : lines == 2 ? "a double" : lines == 3 ? "a triple" : "several lines";
}

std::string columns_of(Placement placement) {
    const auto [left, right] = std::ranges::minmax(placement.cells(), {}, &Cell::column);
    if (left.column == right.column) return fmt::format("column {}", left.column + 1);
    return fmt::format("columns {}-{}", left.column + 1, right.column + 1);
}

std::string place_of(const Board& board, Placement placement, std::optional<Placement> beside) {
    const std::string columns = columns_of(placement);
    switch (approach_of({.board = board}, placement).way) {
        case Approach::Way::Tuck: return "tucked into " + columns;
        case Approach::Way::Spin: return "spun into " + columns;
        case Approach::Way::Trick: return "worked into " + columns;
        case Approach::Way::Drop: break;
    }
    const Piece piece = placement.piece();
    const int turns = index_of(placement.orientation) - index_of(first_orientation(piece));
    if (piece == Piece::O) return "in " + columns;
    if (piece == Piece::T)
        return fmt::format("pointing {} in {}", std::array{"up", "right", "down", "left"}[turns], columns);
    const Cells cells = placement.cells();
    const bool upright = cells.back().row - cells.front().row >= 2;
    const std::string_view pose = upright ? "upright" : "flat";
    if (orientation_count(piece) == 2 || (beside && columns_of(*beside) != columns))
        return fmt::format("{} in {}", pose, columns);
    // The hook is the short arm of a J or an L.
    const bool hook_up = upright == (cells[0].row == cells[1].row);
    return fmt::format("{} with the hook {} in {}", pose, hook_up ? "up" : "down", columns);
}

}  // namespace longbar
