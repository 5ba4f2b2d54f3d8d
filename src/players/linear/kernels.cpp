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
    const auto rate = [&](int first, const Landed<W>& piece, Field<W>& field, W room) HWY_ATTR {
        Sums<W> sums;
        weigh(weights, piece, field, sums);
        sums.lose_without(room);
        sums.store(&out[first]);
    };
    return first_of_highest(out, land_drops<W, Sums<W>>(stack, height, falling, rate));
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

// One vector of games. A stack that is too high for its lane is played alone.
void play_some_games(const LaneWeights& weights, int height, Piece piece, std::span<Stack* const> stacks,
                     std::optional<int>* lines) {
    constexpr int kUnusedBits = 32 - Narrow::kBits;
    std::array<Lanes<Narrow>, kColumns> lanes{};
    for (std::size_t lane = 0; lane < stacks.size(); ++lane) {
        LONGBAR_EACH_COLUMN(x) lanes[x][lane] = static_cast<Narrow::Lane>(stacks[lane]->columns[x] >> kUnusedBits);
    }
    Row<Narrow> columns;
    Narrow rows = 0;
    LONGBAR_EACH_COLUMN(x) rows |= columns[x] = Narrow::load(lanes[x].data());
    const bool any_high = height > Narrow::kBits && (rows & 15).any();
    Lanes<Narrow> cleared;
    play_in_every_lane(weights, height, piece, columns).store(cleared.data());
    LONGBAR_EACH_COLUMN(x) columns[x].store(lanes[x].data());
    for (std::size_t lane = 0; lane < stacks.size(); ++lane) {
        Stack& stack = *stacks[lane];
        if (any_high && !fits_narrow_lanes(stack, height, piece)) {
            DropSums sums;
            const int best = rate_drops_in<Wide>(weights, stack, height, piece, sums);
            lines[lane] = sums[best] == kLosingDrop ? std::nullopt : std::optional(stack.play(drops_of(piece)[best]));
        } else if (cleared[lane] < 0) {
            lines[lane].reset();
        } else {
            LONGBAR_EACH_COLUMN(x) stack.columns[x] = static_cast<std::uint32_t>(lanes[x][lane]) << kUnusedBits;
            lines[lane] = cleared[lane];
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
    if (fits_narrow_lanes(stack, height, piece)) return rate_drops_in<Narrow>(weights, stack, height, piece, sums);
    return rate_drops_in<Wide>(weights, stack, height, piece, sums);
}

void play_team_here(std::span<const WholeWeights> team, int height, std::span<const Piece> pieces,
                    std::span<Tallies> tallies) {
    for (std::size_t done = 0; done < team.size(); done += Narrow::kLanes) {
        const auto some = team.subspan(done, std::min<std::size_t>(Narrow::kLanes, team.size() - done));
        play_some(some, height, pieces, &tallies[done]);
    }
}

void play_best_drops_here(const LaneWeights& weights, int height, Piece piece, std::span<Stack* const> stacks,
                          std::span<std::optional<int>> lines) {
    for (std::size_t done = 0; done < stacks.size(); done += Narrow::kLanes) {
        const auto some = stacks.subspan(done, std::min<std::size_t>(Narrow::kLanes, stacks.size() - done));
        play_some_games(weights, height, piece, some, &lines[done]);
    }
}

int game_lanes_here() { return Narrow::kLanes; }

std::string_view instruction_set_here() { return hwy::TargetName(HWY_TARGET); }

}  // namespace longbar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longbar {

HWY_EXPORT(rate_moves_here);
HWY_EXPORT(rate_drops_here);
HWY_EXPORT(play_team_here);
HWY_EXPORT(play_best_drops_here);
HWY_EXPORT(game_lanes_here);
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

void play_best_drops(const LaneWeights& weights, int height, Piece piece, std::span<Stack* const> stacks,
                     std::span<std::optional<int>> lines) {
    HWY_DYNAMIC_DISPATCH(play_best_drops_here)(weights, height, piece, stacks, lines);
}

int game_lanes() { return HWY_DYNAMIC_DISPATCH(game_lanes_here)(); }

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
