#include "vision/still.hpp"

#include <algorithm>
#include <numeric>

#include "tracking/cell_sets.hpp"
#include "tracking/decode/look.hpp"
#include "tracking/games/counters.hpp"
#include "vision/fields/finder.hpp"
#include "vision/geometry/rects.hpp"
#include "vision/panels/next_box.hpp"
#include "vision/panels/panels.hpp"

namespace longbar {

namespace {

constexpr int kHighestStart = 39;  // the level

std::vector<FieldLayout> layouts_in(const Frame& frame) {
    const FieldSearch search = find_fields(frame);
    std::vector<FieldLayout> layouts;
    layouts.reserve(search.fields.size());
    for (const Grid& grid : search.fields) layouts.push_back({.field = grid.field, .warp = grid.warp});
    std::vector<FieldLayout> by_counters;
    for (const float stretch : {1.1F, 1.7F, 2.6F}) {
        if (by_counters.empty() && layouts.empty()) by_counters = find_fields_by_counters(frame, stretch);
    }
    if (!layouts.empty() && layouts.size() < 4)
        by_counters = find_fields_by_counters(frame, 2 * layouts[0].field.width / layouts[0].field.height);
    for (const FieldLayout& layout : by_counters) {
        const auto is_known = [&](const FieldLayout& other) { return overlap(other.outline(), layout.field); };
        if (std::ranges::any_of(layouts, is_known)) continue;
        const Grid grid = fit_grid(frame, {corners_of(layout.field)});
        if (!grid.cells.is_something_else()) layouts.emplace_back(layout).field = grid.field;
    }
    std::ranges::stable_sort(layouts, {}, [](const FieldLayout& layout) { return reading_order(layout.outline()); });
    return layouts;
}

// A ghost shows where the falling piece would land. Real blocks of that shape would be as bright as the piece.
Board without_ghost(const Board& lit, const CellSights& sights) {
    constexpr float kBrightestGhost = 0.75F;  // as a share of the dimmest block
    const auto [stack, piece] = take_falling_piece(lit);
    if (!piece) return lit;
    const auto brightness = [&](int cell) {
        return std::accumulate(sights[cell].look.begin(), sights[cell].look.end(), 0.0F);
    };
    for (Placement landing = *piece; Board().fits(landing); landing = landing.moved(0, 1)) {
        const Board ghost = cells_of(landing);
        if (!is_within(ghost, stack)) continue;
        float brightest = 0;
        for_each_cell(ghost, [&](int cell) { brightest = std::max(brightest, brightness(cell)); });
        bool dim = true;
        for_each_cell(without(lit, ghost),
                      [&](int cell) { dim = dim && brightest < kBrightestGhost * brightness(cell); });
        if (dim) return without(lit, ghost);
    }
    return lit;
}

// The picture's own sure blocks tell what the doubtful ones are. Scraps in the air are lettering or a panel's,
// and faint ones are part of a picture behind the field.
std::optional<Board> blocks_in(const FieldCells& cells, const Board& covered) {
    if (cells.curtain_rows > 0) return std::nullopt;
    const Evidence seen =
        Look().weigh({.lit = cells.lit, .covered = covered, .sights = std::make_shared<CellSights>(cells.sights)});
    Board likely;
    for_each_cell(without(whole_rows(kVisibleRows), covered), [&](int cell) {
        const CellSight& sight = cells.sights[cell];
        const bool doubtful = seen.weights[cell] < 0.5F;
        if (doubtful ? sight.block > 127 : has_cell(seen.lit, cell)) add_cell(likely, cell);
    });
    const Board scraps = without(seen.lit, either(likely, cells.grain));
    const Board stack = cluster_of(either(likely, scraps), below_first_empty_row(likely));
    const Board aloft_in_corners = both(aloft(either(cells.lit, cells.junk)), kPanelCorners);
    const Board panels = cluster_of(aloft_in_corners, both(cells.junk, kPanelCorners));
    return without_ghost(without(either(likely, stack), panels), cells.sights);
}

// Counters that cannot all be true are left out, since there is no telling which is another number.
void drop_contradictions(StillField& field) {
    constexpr int kPushDownPointsPerLine = 50;
    if (!field.lines || !field.score || *field.score == kMaxoutScore) return;
    const std::int64_t lines = *field.lines;
    const std::int64_t level = std::max<std::int64_t>(field.level.value_or(kHighestStart), lines / 10);
    const std::int64_t most = lines * (300 * (level + 1) + kPushDownPointsPerLine) + 1000;
    constexpr int kLinesBeforeAnyWrap = 200;
    if (*field.score <= most && (*field.score >= 40 * lines || lines > kLinesBeforeAnyWrap)) return;
    field.lines.reset();
    field.score.reset();
}

// The cells joined to the seed by their sides.
Board touching(const Board& cells, Board seed) {
    for (Board before; before != seed;) {
        before = seed;
        for (int x = 0; x < kColumns; ++x) {
            const Column beside = seed.columns[std::max(x - 1, 0)] | seed.columns[std::min(x + 1, kColumns - 1)];
            seed.columns[x] |= (beside | seed.columns[x] << 1 | seed.columns[x] >> 1) & cells.columns[x];
        }
    }
    return seed;
}

}  // namespace

StillField read_still_field(const Frame& frame, const FieldLayout& layout) {
    const FlatFrame screen{frame, layout.warp};
    const auto read = [&](Counter counter, std::optional<int> lines = {}) {
        const std::optional<NumberBox> box = layout.sure_box(counter);
        return box ? read_number_carefully(screen, *box, counter, lines) : std::nullopt;
    };
    StillField field{.layout = layout, .lines = read(Counter::Lines)};
    field.score = read(Counter::Score, field.lines);
    if (const auto digits = read(Counter::Level); digits) field.level = level_shown_as(*digits, field.lines);
    if (const auto preview = layout.next ? read_preview(screen, *layout.next) : std::nullopt; preview)
        field.next = preview->piece;
    field.board = blocks_in(FieldCells(read_cells(screen, layout.field)), layout.covered);
    return field;
}

std::vector<StillField> read_still(const Frame& frame, std::span<const FieldLayout> given) {
    std::vector<FieldLayout> layouts = given.empty() ? layouts_in(frame) : std::vector(given.begin(), given.end());
    find_panels(frame, layouts, true);
    if (given.empty() && !layouts.empty() && layouts[0].warp.mirrors()) std::ranges::reverse(layouts);
    std::vector<StillField> fields;
    for (const FieldLayout& layout : layouts) {
        StillField& field = fields.emplace_back(read_still_field(frame, layout));
        const auto is_bare = [&](Counter counter) {
            return std::ranges::any_of(layout.boxes(counter), &NumberBox::bare);
        };
        if (is_bare(Counter::Level) && field.level > std::max(kHighestStart, field.lines.value_or(0) / 10 + 10))
            field.level.reset();
        if (is_bare(Counter::Lines) || is_bare(Counter::Score)) drop_contradictions(field);
    }
    return fields;
}

StackAndPiece take_falling_piece(const Board& lit) {
    for (int cell = 0; cell < kCells; ++cell) {
        if (!has_cell(lit, cell)) continue;
        Board seed;
        add_cell(seed, cell);
        const Board stack = without(lit, touching(lit, seed));
        const FrameFit fit = Evidence({.lit = lit}).fit(stack);
        if (fit.piece && fit.airborne) return {stack, fit.piece};
    }
    return {lit, std::nullopt};
}

}  // namespace longbar
