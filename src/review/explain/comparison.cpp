#include "review/explain/comparison.hpp"

#include <algorithm>

#include "people/stack_shape.hpp"

namespace longbar {

namespace {

int hard_rows_in(const Situation& situation) {
    const int frames = situation.gravity().frames;
    return situation.rules.set != RuleSet::Nes || frames > 4 ? kRows : facts::kTopSpeedRows + 2 * (frames - 1);
}

int landing_height(Placement placement) { return kRows - placement.cells().front().row; }

}  // namespace

Comparison::Comparison(const Situation& situation, const Prospect& worse, const Prospect& best)
    : before(situation.board),
      next(best.follow_up ? situation.next : std::nullopt),
      played(worse),
      better(best),
      hard_rows(hard_rows_in(situation)) {}

std::optional<Placement> Comparison::lost_spot() const {
    if (!next || better.landing.cleared != 0 || played.landing.cleared != 0) return {};
    const std::optional<int> well = well_of(before);
    const Placement spot = *better.follow_up;
    const auto as_good = [&](Placement move) {
        return move.x == spot.x && move.orientation == spot.orientation && is_clean(played.landing.board, move, well);
    };
    if (!is_clean(better.landing.board, spot, well) || std::ranges::any_of(played.next_moves, as_good) ||
        landing_height(spot) > landing_height(played.follow_up.value_or(spot)) + 1)
        return {};
    return spot;
}

bool Comparison::was_there(Placement spot) const {
    return before.rests(spot) && is_clean(before, spot, well_of(before));
}

Telling Comparison::filled_gap() const {
    constexpr int kWidest = 3;
    const Board good = facts::cells_of(better.placement);
    const Board bad = facts::cells_of(played.placement);
    const std::optional<int> well = is_top_speed() ? std::nullopt : well_of(before);
    Telling gap;
    for (int first = 0; first < kColumns; ++first) {
        int floor = 0;
        bool entered = false;
        for (int last = first; last < std::min(first + kWidest, kColumns); ++last) {
            const Column cells = good.columns[last];
            const bool roofed = cells != 0 && std::countr_zero(cells) != before.height(last);
            if (last == well || bad.columns[last] != 0 || roofed) break;
            floor = std::max(floor, before.height(last));
            entered = entered || cells != 0;
            const int width = last - first + 1;
            const int depth = std::min(wall_height(before, first - 1), wall_height(before, last + 1)) - floor;
            if (entered && depth >= (width == kWidest || first == 0 ? 2 : 1))
                gap.offer(Fact{Fact::Kind::Fills, first, width, {}, good}, 6 + 8 * std::min(depth, 3) - 2 * width);
        }
    }
    return gap;
}

}  // namespace longbar
