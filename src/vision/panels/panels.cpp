#include "vision/panels/panels.hpp"

#include <algorithm>
#include <cmath>

#include "draw/scene_painter.hpp"
#include "tracking/cell_sets.hpp"
#include "vision/geometry/rects.hpp"
#include "vision/panels/captions.hpp"
#include "vision/panels/loose_panels.hpp"
#include "vision/panels/next_box.hpp"

namespace longbar {

namespace {

struct OriginalPlace {
    Counter counter;
    Rect rect;
    int digits;
};

constexpr std::array<OriginalPlace, 3> kOriginalPlaces{
    {{Counter::Lines, place::kLines, 3}, {Counter::Level, place::kLevel, 2}, {Counter::Score, place::kScore, 6}}};

std::optional<NumberBox> number_near(const FlatFrame& screen, const OriginalPlace& original, Rect field) {
    const NumberBox guess{carried(original.rect, place::kField, field), original.digits};
    const TextLine line = guess.line();
    for (const float shift : {0.0F, -0.45F, 0.45F}) {
        const TextLine fitted = fitted_to_ink(screen, {part_of(line.band, 1, 1, {0, shift, 1, 1}), line.stretch});
        if (std::abs(fitted.band.height / line.band.height - 1) > 0.25F) continue;
        NumberBox box = guess;
        box.rect.y = middle_y(fitted.band) - line.band.height / 2;
        const std::optional<Word> word = word_in(screen, box);
        const int more = word ? static_cast<int>(word->glyphs.size()) - original.digits : -1;
        if (more < 0 || more > 1 || !value_of(*word, original.counter)) continue;
        if (more == 0) box.rect.x = middle_x(word->rect) - box.rect.width * (0.5F - 1 / 16.0F / box.digits);
        if (std::abs(box.rect.x - guess.rect.x) < 1.3F * guess.rect.width / guess.digits) return box;
    }
    return std::nullopt;
}

// Whether a word that the original has is in its place.
bool has_caption(const FlatFrame& screen, Rect field, Rect place, Caption caption) {
    const TextLine guess = NumberBox{carried(place, place::kField, field), 5}.line();
    TextLine line = fitted_to_ink(screen, guess);
    line.band = centred(line.band, 1.3F * line.band.width, line.band.height);
    return std::ranges::count(read_words(screen, line), caption, caption_in) > 0;
}

// Returns whether the panels stand as in the original.
bool take_original_panels(const Frame& frame, FieldLayout& layout) {
    const FlatFrame screen{frame, layout.warp};
    FieldLayout found = layout;
    int count = 0;
    for (const OriginalPlace& original : kOriginalPlaces) {
        const std::optional<NumberBox> box = number_near(screen, original, layout.field);
        if (box && found.boxes(original.counter).empty()) found.boxes(original.counter) = {*box};
        count += box ? 1 : 0;
    }
    if (count == 1) {
        count += int{has_caption(screen, layout.field, {104, 24, 40, 8}, Caption::Lines) &&
                     has_caption(screen, layout.field, {192, 160, 40, 8}, Caption::Level)};
    }
    if (count < 2) return false;
    const Rect box = carried(place::kNext, place::kField, layout.field);
    std::optional<Preview> preview = read_preview(screen, box);
    if (!preview) {
        const Thumbnail glow(screen, box.grown(box.width / 4), 1, Thumbnail::Of::Glow);
        if (const auto near = find_previews(screen, glow, layout.field); near.size() == 1) preview = near[0];
    }
    if (!preview) preview = find_inset_preview(screen, layout.field);
    if (preview && !found.next) found.next = preview->box;
    layout = found;
    return true;
}

FieldLayout in_mirror(const Frame& frame, const FieldLayout& layout) {
    const float width = frame.bounds().width;
    // The dark line of each cell goes back to its right.
    const Rect field = bounds_of(Warp::mirror(width)(cells_at(layout.field, {-0.125F, 0, kColumns, kRows})));
    return {.field = field, .warp = layout.warp.after(Warp::mirror(width))};
}

bool lacks_panels(const FieldLayout& layout) {
    return !layout.next || std::ranges::any_of(layout.counters, std::ranges::empty);
}

}  // namespace

void find_panels(const Frame& frame, std::span<FieldLayout> layouts, bool may_mirror) {
    std::vector<std::size_t> lacking;
    const bool mirrored = std::ranges::any_of(layouts, [](const FieldLayout& layout) { return layout.warp.mirrors(); });
    for (FieldLayout& layout : layouts) {
        if (!lacks_panels(layout) || take_original_panels(frame, layout)) continue;
        if (mirrored && !layout.warp.mirrors()) layout = in_mirror(frame, layout);  // it is the same picture
        if (FieldLayout turned = in_mirror(frame, layout); may_mirror && take_original_panels(frame, turned)) {
            layout = turned;
        } else {
            lacking.push_back(&layout - layouts.data());
        }
    }
    constexpr int kFewGlyphs = 8;  // for each field, in captions and counters
    const int glyphs = lacking.empty() ? 0 : find_loose_panels(frame, layouts, lacking);
    if (may_mirror && glyphs < kFewGlyphs * std::ssize(lacking)) {
        std::vector<FieldLayout> turned;
        for (const FieldLayout& layout : layouts) turned.push_back(in_mirror(frame, layout));
        if (find_loose_panels(frame, turned, lacking) > glyphs + std::max(glyphs, 3)) {
            for (const std::size_t i : lacking) layouts[i] = turned[i];
        }
    }
    std::ranges::for_each(layouts, mark_covered_cells);
}

std::vector<FieldLayout> find_fields_by_counters(const Frame& frame, float stretch) {
    const FlatFrame screen{frame};
    const Thumbnail luma(screen, frame.bounds(), shrink_to(frame, kMostRowsOfText), Thumbnail::Of::Luma);
    std::vector<FieldLayout> layouts;
    auto numbers = captioned_numbers(screen, find_words(screen, luma, stretch, frame.bounds().height / 12));
    // The first pair that fits takes the place, so those with captions go first.
    std::ranges::stable_partition(numbers,
                                  [](const CaptionedNumber& number) { return number.caption != Caption::None; });
    for (const CaptionedNumber& lines : numbers) {
        for (const CaptionedNumber& level : numbers) {
            if (lines.word.glyphs.size() != 3 || level.word.glyphs.size() != 2) continue;
            if (lines.caption != Caption::Lines && level.caption != Caption::Level) continue;
            const Rect from = lines.word.rect;
            const Rect to = level.word.rect;
            const Rect span{from.right(), from.y, to.right() - from.right(), to.y - from.y};
            const Rect original{place::kLines.right() - 0.5F, place::kLines.y,
                                place::kLevel.right() - place::kLines.right(), place::kLevel.y - place::kLines.y};
            FieldLayout layout{carried(place::kField, original, span)};
            const bool to_scale = std::abs(layout.field.width / kColumns / (from.width / 3) - 1) < 0.2F &&
                                  std::abs(layout.field.height / kRows / from.height - 1.1F) < 0.4F;
            const auto is_known = [&](const FieldLayout& other) { return overlap(other.field, layout.field); };
            if (to_scale && std::ranges::none_of(layouts, is_known) && take_original_panels(frame, layout))
                layouts.push_back(layout);
        }
    }
    return layouts;
}

void mark_covered_cells(FieldLayout& layout) {
    std::vector<Rect> panels;
    if (layout.next) panels.push_back(part_of(*layout.next, 4, 4, {0, 1, 4, 2}));
    for (const Counter counter : kCounters) {
        for (const NumberBox& box : layout.boxes(counter)) panels.push_back(box.line().band);
    }
    layout.covered = {};
    for (int cell = 0; cell < kCells; ++cell) {
        const Rect body = part_of(tile_at(layout.field, cell), 8, 8, {1, 1, 5, 5});
        const auto covers = [&](Rect panel) { return shared_area(body, panel) > 0.1F * area_of(body); };
        if (std::ranges::any_of(panels, covers) || layout.warp(Point{middle_x(body), middle_y(body)}).y < 0)
            add_cell(layout.covered, cell);
    }
}

}  // namespace longbar
