#include "players/linear/kernels.hpp"

#include <algorithm>

#include "core/text.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "players/linear/kernels.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include "players/linear/sums_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace longbar::HWY_NAMESPACE {

namespace {

template <class W>
using Lanes = std::array<typename W::Lane, W::kLanes>;

template <class W>
HWY_INLINE Row<W> in_every_lane(const Stack& stack) {
    Row<W> columns;
    LONGBAR_EACH_COLUMN(x) columns[x] = static_cast<int>(stack.columns[x] >> (32 - W::kBits));
    return columns;
}

// The cell at a height, from 1. Multiplying it by a Drop's cells shifts them there, by another count in each lane.
template <class W>
HWY_INLINE W cell_at(W height) {
    return two_to((W(W::kBits) - height).at_least(0));
}

// One vector of any moves.
template <class W>
void rate_some_moves(const LaneWeights& weights, const Stack& stack, int height, std::span<const Move> moves,
                     std::int32_t* out) {
    std::array<Lanes<W>, kColumns> cells{};
    Lanes<W> bottoms{};
    Lanes<W> tops{};
    Lanes<W> added{};
    for (int place = 0; place < std::ssize(moves); ++place) {
        const int lane = Sums<W>::lane_at(place);
        const Cells landed = moves[place].placement.cells();
        for (const Cell cell : landed) {
            if (cell.row < 0) continue;
            cells[cell.column][lane] |= 1U << (W::kBits - kRows + cell.row);
            ++added[lane];
        }
        bottoms[lane] = kRows - 1 - landed.back().row;
        tops[lane] = kRows - 1 - landed.front().row;
    }
    Field<W> field;
    field.columns = in_every_lane<W>(stack);
    Landed<W> piece{};
    LONGBAR_EACH_COLUMN(x) {
        field.columns[x] |= W::load(cells[x].data());
        piece[x % piece.size()] |= W::load(cells[x].data());  // no piece reaches two columns that are four apart
    }
    field.measure_heights();
    field.piece_bottom = W::load(bottoms.data());
    field.piece_top = W::load(tops.data());
    field.cells = W::load(added.data()) + stack.cell_count();
    field.height = height;
    Sums<W> sums;
    weigh(weights, piece, field, sums);
    std::array<std::int32_t, W::kLanes> stored;
    sums.store(stored.data());
    std::copy_n(stored.begin(), moves.size(), out);
}

// The drops of a piece, a vector at a time. A lane that is left over holds a drop that always loses.
template <class W>
struct DropTable {
    struct Vector {
        std::array<Lanes<W>, kColumns> reach;      // far below the floor in a column that the piece does not touch
        std::array<Lanes<W>, kColumns> below_top;  // likewise
        std::array<Lanes<W>, kColumns> cells;
        Landed<Lanes<W>> own_cells;
        Lanes<W> rows;
    };
    std::array<Vector, (kMaxDrops + W::kLanes - 1) / W::kLanes> vectors{};
    int size = 0;

    void fill(std::span<const Drop> drops) {
        size = (static_cast<int>(drops.size()) + W::kLanes - 1) / W::kLanes;
        for (int index = 0; index < size * W::kLanes; ++index) {
            Vector& vector = vectors[index / W::kLanes];
            const int lane = Sums<W>::lane_at(index % W::kLanes);
            for (Lanes<W>& reach : vector.reach) reach[lane] = index < std::ssize(drops) ? -2 * kRows : 2 * kRows;
            for (Lanes<W>& below_top : vector.below_top) below_top[lane] = 4 * kRows;
            if (index >= std::ssize(drops)) continue;
            const Drop& drop = drops[index];
            vector.rows[lane] = drop.rows;
            for (int x = 0; x < drop.width; ++x) {
                vector.reach[drop.left + x][lane] = drop.reach[x];
                vector.below_top[drop.left + x][lane] = drop.below_top[x];
                vector.cells[drop.left + x][lane] = vector.own_cells[x][lane] = drop.cells[x];
            }
        }
    }
};

template <class W>
HWY_NOINLINE PerPiece<DropTable<W>> make_drop_tables() {
    PerPiece<DropTable<W>> tables;
    for (const Piece piece : kPieces) tables[index_of(piece)].fill(drops_of(piece));
    return tables;
}

HWY_INLINE int first_of_highest(const DropSums& sums, int size) {
    Wide highest = kLosingDrop;
    for (int index = 0; index < size; index += Wide::kLanes) highest = highest.at_least(Wide::load(&sums[index]));
    highest = hn::MaxOfLanes(Wide::Tag(), highest.lanes);
    Wide indices = hn::Iota(Wide::Tag(), 0);
    Wide first = size;
    for (int index = 0; index < size; index += Wide::kLanes, indices += Wide::kLanes) {
        first = first.at_most(indices.where(Wide::load(&sums[index]) == highest, size));
    }
    return hn::GetLane(hn::MinOfLanes(Wide::Tag(), first.lanes));
}

template <class W>
int rate_drops_in(const LaneWeights& weights, const Stack& stack, int height, Piece falling, DropSums& out) {
    static const PerPiece<DropTable<W>> tables = make_drop_tables<W>();
    const DropTable<W>& table = tables[index_of(falling)];
    const Row<W> before = in_every_lane<W>(stack);
    Row<W> heights;
    LONGBAR_EACH_COLUMN(x) heights[x] = stack.height(x);
    const W cells = stack.cell_count() + 4;
    for (int index = 0; index < table.size; ++index) {
        const auto& drops = table.vectors[index];
        W top = 1;
        LONGBAR_EACH_COLUMN(x) top = top.at_least(heights[x] + W::load(drops.reach[x].data()));
        const W top_cell = cell_at(top);
        Field<W> field;
        LONGBAR_EACH_COLUMN(x) {
            field.columns[x] = before[x] | top_cell * W::load(drops.cells[x].data());
            field.heights[x] = heights[x].at_least(top - W::load(drops.below_top[x].data()));
        }
        Landed<W> piece;
#pragma GCC unroll 4
        for (int x = 0; x < 4; ++x) piece[x] = top_cell * W::load(drops.own_cells[x].data());
        field.piece_bottom = top - W::load(drops.rows.data());
        field.piece_top = top - 1;
        field.cells = cells;
        field.height = height;
        Sums<W> sums;
        weigh(weights, piece, field, sums);
        sums.lose_without(W(height) - top);
        sums.store(&out[index * W::kLanes]);
    }
    return first_of_highest(out, table.size * W::kLanes);
}

// Each lane plays its best drop. Returns the lines cleared, or -1 where there was no drop, and the board is emptied.
template <class W>
HWY_INLINE W play_in_every_lane(const LaneWeights& weights, int height, Piece falling, Row<W>& columns) {
    Row<W> heights;
    LONGBAR_EACH_COLUMN(x) heights[x] = height_of_top(columns[x]);
    Tally<W> filled;
    LONGBAR_EACH_COLUMN(x) filled.add(columns[x]);
    const W cells = filled.total() + 4;
    Row<W> best_columns{};
    W best_lines = -1;
    Sums<W> best;
    best.halves[0] = best.halves.back() = kLosingDrop;
    for (const Drop& drop : drops_of(falling)) {
        W top = 0;
        for (int x = 0; x < drop.width; ++x) top = top.at_least(heights[drop.left + x] + drop.reach[x]);
        const W top_cell = cell_at(top);
        Field<W> field;
        LONGBAR_EACH_COLUMN(x) {
            field.columns[x] = columns[x];
            field.heights[x] = heights[x];
        }
        Landed<W> piece{0, 0, 0, 0};
        for (int x = 0; x < drop.width; ++x) {
            piece[x] = top_cell * static_cast<int>(drop.cells[x]);
            field.columns[drop.left + x] = columns[drop.left + x] | piece[x];
            field.heights[drop.left + x] = top - drop.below_top[x];
        }
        field.piece_bottom = top - drop.rows;
        field.piece_top = top - 1;
        field.cells = cells;
        field.height = height;
        Sums<W> sums;
        weigh(weights, piece, field, sums);
        sums.lose_without(W(height) - top);
        const auto better = best.raise_to(sums);
        LONGBAR_EACH_COLUMN(x) best_columns[x] = field.columns[x].where(better, best_columns[x]);
        best_lines = field.lines.where(better, best_lines);
    }
    columns = best_columns;
    return best_lines;
}

// One vector of players.
void play_some(std::span<const WholeWeights> team, int height, std::span<const Piece> pieces, Tallies* tallies) {
    constexpr std::size_t kPiecesPerCount = 4096;  // a narrow lane can count their lines
    LaneWeights weights(team.front());
    for (int lane = 1; lane < std::ssize(team); ++lane) weights.set(lane, team[lane]);
    std::fill_n(tallies, team.size(), Tallies{});
    Row<Narrow> columns{};
    for (std::size_t done = 0; done < pieces.size(); done += kPiecesPerCount) {
        Narrow lines = 0;
        Narrow deaths = 0;
        for (const Piece piece : pieces.subspan(done, std::min(kPiecesPerCount, pieces.size() - done))) {
            const Narrow cleared = play_in_every_lane(weights, height, piece, columns);
            lines += cleared.at_least(0);
            deaths += -cleared.at_most(0);
        }
        Lanes<Narrow> lane_lines;
        Lanes<Narrow> lane_deaths;
        lines.store(lane_lines.data());
        deaths.store(lane_deaths.data());
        for (std::size_t lane = 0; lane < team.size(); ++lane) {
            tallies[lane].lines += lane_lines[lane];
            tallies[lane].deaths += lane_deaths[lane];
        }
    }
}

template <class W>
void rate_moves_in(const LaneWeights& weights, const Stack& stack, int height, std::span<const Move> moves,
                   std::span<std::int32_t> sums) {
    for (std::size_t done = 0; done < moves.size(); done += W::kLanes) {
        const auto some = moves.subspan(done, std::min<std::size_t>(W::kLanes, moves.size() - done));
        rate_some_moves<W>(weights, stack, height, some, &sums[done]);
    }
}

}  // namespace

void rate_moves_here(const LaneWeights& weights, const Board& board, int height, std::span<const Move> moves,
                     std::span<std::int32_t> sums) {
    const Stack stack(board);
    int top = stack.max_height();
    for (const Move move : moves) top = std::max(top, kRows - move.placement.cells().front().row);
    if (top <= Narrow::kBits) return rate_moves_in<Narrow>(weights, stack, height, moves, sums);
    rate_moves_in<Wide>(weights, stack, height, moves, sums);
}

int rate_drops_here(const LaneWeights& weights, const Stack& stack, int height, Piece piece, DropSums& sums) {
    const int reach = std::min(height, stack.max_height() + (piece == Piece::I ? 4 : 3));
    if (reach <= Narrow::kBits) return rate_drops_in<Narrow>(weights, stack, height, piece, sums);
    return rate_drops_in<Wide>(weights, stack, height, piece, sums);
}

void play_team_here(std::span<const WholeWeights> team, int height, std::span<const Piece> pieces,
                    std::span<Tallies> tallies) {
    for (std::size_t done = 0; done < team.size(); done += Narrow::kLanes) {
        const auto some = team.subspan(done, std::min<std::size_t>(Narrow::kLanes, team.size() - done));
        play_some(some, height, pieces, &tallies[done]);
    }
}

std::string_view instruction_set_here() { return hwy::TargetName(HWY_TARGET); }

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longbar {

HWY_EXPORT(rate_moves_here);
HWY_EXPORT(rate_drops_here);
HWY_EXPORT(play_team_here);
HWY_EXPORT(instruction_set_here);

LaneWeights::LaneWeights(const WholeWeights& all_lanes) {
    for (int lane = 0; lane < kTeamSize; ++lane) set(lane, all_lanes);
}

void LaneWeights::set(int lane, const WholeWeights& weights) {
    for (int feature = 0; feature < kMaxFeatures; ++feature) {
        const std::uint32_t bits = static_cast<std::uint16_t>(weights.of[feature]);
        of[feature][lane % 2][lane / 2] = static_cast<std::int32_t>(bits << (lane % 2 * 16));
        if (bits == 0) continue;
        used[feature] = true;
        end = std::max(end, feature + 1);
    }
}

void rate_moves(const LaneWeights& weights, const Board& board, int height, std::span<const Move> moves,
                std::span<std::int32_t> sums) {
    HWY_DYNAMIC_DISPATCH(rate_moves_here)(weights, board, height, moves, sums);
}

int rate_drops(const LaneWeights& weights, const Stack& stack, int height, Piece piece, DropSums& sums) {
    return HWY_DYNAMIC_DISPATCH(rate_drops_here)(weights, stack, height, piece, sums);
}

void play_team(std::span<const WholeWeights> team, int height, std::span<const Piece> pieces,
               std::span<Tallies> tallies) {
    HWY_DYNAMIC_DISPATCH(play_team_here)(team, height, pieces, tallies);
}

std::string_view instruction_set() { return HWY_DYNAMIC_DISPATCH(instruction_set_here)(); }

Status use_instruction_set(std::string_view name) {
    std::string names;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        if (lower_case(hwy::TargetName(target)) == lower_case(name)) {
            hwy::DisableTargets(target - 1);  // a better one has a lower bit
            return {};
        }
        names += fmt::format(" {}", hwy::TargetName(target));
    }
    return fail("the instruction set is {}; expected one that this CPU has:{}", in_quotes(name), names);
}

}  // namespace longbar
#endif
