#include "vision/finder.hpp"

#include <algorithm>
#include <cmath>

#include "draw/scene_painter.hpp"
#include "tracking/cell_sets.hpp"
#include "vision/cells.hpp"
#include "vision/next_box.hpp"
#include "vision/regions.hpp"

namespace longbar {

namespace {

constexpr int kOverlayRows = 4;  // at the top of a field, where a stream may put a panel
constexpr std::size_t kMaxCandidates = 120;

std::vector<Rect> best_apart(std::vector<Fit> fits) {
    std::ranges::stable_sort(fits, std::greater{}, &Fit::score);
    std::vector<Rect> fields;
    for (const Fit& fit : fits) {
        const bool apart = std::ranges::none_of(fields, [&](Rect other) { return overlap(other, fit.rect); });
        if (apart && fields.size() < kMaxFields) fields.push_back(fit.rect);
    }
    std::ranges::sort(fields, {}, reading_order);
    return fields;
}

std::vector<Rect> fields_among(const Frame& frame, std::vector<Rect> boxes, std::span<const Rect> known) {
    std::erase_if(boxes, [&](Rect box) {
        return !is_shaped_like_field(box) ||
               std::ranges::any_of(known, [&](Rect field) { return overlap(field, box); });
    });
    std::ranges::stable_sort(boxes, std::greater{}, area_of);
    boxes.resize(std::min(boxes.size(), kMaxCandidates));
    std::vector<Fit> fits;
    for (const Rect box : boxes) {
        const Rect field = fit_grid(frame, box);
        const Inspection inspection = inspect_field(frame, field);
        if (inspection.is_field()) fits.push_back({field, inspection.quality()});
    }
    return best_apart(std::move(fits));
}

Rect original_place(Rect panel, Rect field) { return carried(panel, place::kField, field); }

// Returns whether the counters stand as in the original.
bool fit_original_panels(const Frame& frame, FieldLayout& layout) {
    const auto fit = [&](Rect panel, int digits) {
        const Rect guess = original_place(panel, layout.field);
        return likeness(guess, frame.bounds()) > 0 ? fit_number(frame, {guess, digits}) : std::nullopt;
    };
    const auto level = fit(place::kLevel, kLevelDigits);
    const auto lines = fit(place::kLines, kLinesDigits);
    const auto score = fit(place::kScore, kScoreDigits);
    if (int{level.has_value()} + int{lines.has_value()} + int{score.has_value()} < 2) return false;
    if (level && layout.level.empty()) layout.level = {*level};
    if (lines && layout.lines.empty()) layout.lines = {*lines};
    if (score && layout.score.empty()) layout.score = {*score};
    if (!layout.next) layout.next = fit_next_box(frame, original_place(place::kNext, layout.field));
    return true;
}

// In widths of the field. Panels stand above and below their own field more often than far to its side.
float distance_between(Rect panel, Rect field) {
    const float across = (middle_x(panel) - middle_x(field)) / field.width;
    const float down = (middle_y(panel) - std::clamp(middle_y(panel), field.y, field.bottom())) / field.width;
    return std::hypot(across, down);
}

bool may_belong(Rect panel, const FieldLayout& owner, std::span<const FieldLayout> layouts, float tolerance) {
    return std::ranges::all_of(layouts, [&](const FieldLayout& layout) {
        const bool inside = shared_area(panel, layout.field) > 0.3F * area_of(panel);
        if (inside) return &layout == &owner && middle_y(panel) < part_of_cell(layout.field, kOverlayRows - 1, 0).y;
        return distance_between(panel, owner.field) <= distance_between(panel, layout.field) + tolerance;
    });
}

std::vector<NumberBox> nearest_numbers(std::vector<NumberBox> numbers, int digits, const FieldLayout& owner,
                                       std::span<const FieldLayout> layouts) {
    std::erase_if(numbers, [&](NumberBox number) {
        return std::min(number.digits, kScoreDigits) != digits || !may_belong(number.rect, owner, layouts, 0.3F);
    });
    // Of two scores one above the other, the original has the top score first.
    std::ranges::sort(numbers, {}, [&](NumberBox number) {
        return distance_between(number.rect, owner.field) - 0.2F * number.rect.y / owner.field.height;
    });
    numbers.resize(std::min<std::size_t>(numbers.size(), kReadingsPerCounter));
    return numbers;
}

// A piece inside the field is the falling one, unless its cells are smaller than the field's.
std::optional<Rect> nearest_next_box(std::vector<Rect> boxes, const FieldLayout& owner,
                                     std::span<const FieldLayout> layouts) {
    std::erase_if(boxes, [&](Rect box) {
        const bool falling = overlap(box, owner.field) && box.width > 0.85F * owner.field.width * 4 / kColumns;
        return falling || !may_belong(box, owner, layouts, 0);
    });
    if (boxes.empty()) return std::nullopt;
    return std::ranges::min(boxes, {}, [&](Rect box) { return distance_between(box, owner.field); });
}

// The counts of the seven pieces have three digits, as the lines do, but stand close together in a column.
std::vector<NumberBox> without_statistics(std::vector<NumberBox> numbers) {
    constexpr int kFewestInAColumn = 5;  // some may be hidden or illegible
    std::erase_if(numbers, [all = numbers](NumberBox number) {
        const auto in_its_column = [&](NumberBox other) {
            return other.digits == number.digits && std::abs(other.rect.x - number.rect.x) < number.rect.height &&
                   std::abs(other.rect.y - number.rect.y) < 2 * kPieceCount * number.rect.height;
        };
        return number.digits == kLinesDigits && std::ranges::count_if(all, in_its_column) >= kFewestInAColumn;
    });
    return numbers;
}

void find_loose_panels(const Frame& frame, std::span<FieldLayout> layouts, const std::vector<FieldLayout*>& lacking) {
    const std::vector<NumberBox> numbers = find_numbers(frame);

    std::vector<Rect> next_boxes = find_next_boxes(frame, lacking.front()->field);
    std::erase_if(next_boxes, [&](Rect box) {
        const Rect piece = part_of(box, 4, 4, {1, 1, 2, 2});
        return std::ranges::any_of(numbers, [&](NumberBox number) { return overlap(number.rect, piece); });
    });
    for (FieldLayout* layout : lacking) {
        if (layout->level.empty()) layout->level = nearest_numbers(numbers, kLevelDigits, *layout, layouts);
        if (layout->lines.empty())
            layout->lines = nearest_numbers(without_statistics(numbers), kLinesDigits, *layout, layouts);
        if (layout->score.empty()) layout->score = nearest_numbers(numbers, kScoreDigits, *layout, layouts);
        if (!layout->next) layout->next = nearest_next_box(next_boxes, *layout, layouts);
    }
}

void cover(FieldLayout& layout, Rect panel) {
    for (int row = 0; row < kRows; ++row) {
        for (int column = 0; column < kColumns; ++column) {
            const Rect sampled = part_of_cell(layout.field, row, column, {1, 1, 5, 5});
            if (shared_area(sampled, panel) > 0.05F * area_of(sampled)) layout.covered.fill(row, column);
        }
    }
}

}  // namespace

std::vector<Rect> find_fields(const Frame& frame, std::span<const Rect> known) {
    const Thumbnail glow(frame, Thumbnail::Of::Glow, kSearchRows);
    std::vector<Rect> boxes = dark_boxes(glow);
    boxes.push_back(frame.bounds());
    const std::vector<Rect> fields = fields_among(frame, std::move(boxes), known);
    return fields.empty() && known.empty() ? fields_among(frame, dark_shafts(glow), known) : fields;
}

std::vector<Rect> find_fields_by_counters(const Frame& frame) {
    std::vector<Fit> fits;
    for (const NumberBox score : find_numbers(frame)) {
        if (score.digits != kScoreDigits) continue;
        // Six digits give the scale only roughly; the level, far below, corrects the height.
        const Rect rough = carried(place::kField, place::kScore, score.rect);
        for (const float stretch : {1.0F, 0.94F, 1.06F, 0.88F, 1.12F}) {
            Rect guess = original_place(place::kLevel, rough);
            guess.y = score.rect.y + stretch * (guess.y - score.rect.y);
            const std::optional<NumberBox> level = fit_number(frame, {guess, kLevelDigits});
            if (!level) continue;
            const Rect span{score.rect.x, score.rect.y, score.rect.width, level->rect.bottom() - score.rect.y};
            FieldLayout layout{carried(place::kField, joined(place::kScore, place::kLevel), span)};
            if (fit_original_panels(frame, layout) && !layout.lines.empty())
                fits.push_back({layout.field, score.rect.y});
            break;
        }
    }
    return best_apart(std::move(fits));
}

void find_panels(const Frame& frame, std::span<FieldLayout> layouts) {
    std::vector<FieldLayout*> lacking;
    for (FieldLayout& layout : layouts) {
        const bool whole = layout.next && !layout.level.empty() && !layout.lines.empty() && !layout.score.empty();
        if (!whole && !fit_original_panels(frame, layout)) lacking.push_back(&layout);
    }
    if (!lacking.empty()) find_loose_panels(frame, layouts, lacking);
    std::ranges::for_each(layouts, mark_covered_cells);
}

void mark_covered_cells(FieldLayout& layout) {
    layout.covered = {};
    if (layout.next) cover(layout, part_of(*layout.next, 4, 4, {0, 1, 4, 2}));
    for (const auto* numbers : {&layout.level, &layout.lines, &layout.score}) {
        for (const NumberBox number : *numbers) cover(layout, number.rect);
    }
}

Board overlaid_cells(const Frame& frame, Rect field) {
    const Inspection inspection = inspect_field(frame, field);
    Board top;
    top.columns.fill(~(row_bit(kOverlayRows - 1) - 1));
    const Board loose =
        both(without(either(inspection.lit, inspection.junk), below_first_empty_row(inspection.blocks)), top);
    return cluster_of(loose, both(loose, inspection.junk));
}

}  // namespace longbar
