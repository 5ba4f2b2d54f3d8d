#include "vision/panels/loose_panels.hpp"

#include <algorithm>
#include <cmath>

#include "tracking/field_reading.hpp"
#include "vision/cells/cells.hpp"
#include "vision/geometry/rects.hpp"
#include "vision/panels/captions.hpp"
#include "vision/panels/next_box.hpp"

namespace longbar {

namespace {

// Distances are in widths of a field.
constexpr float kFarthestCaptioned = 2.2F;
constexpr float kFarthestBare = 0.65F;
constexpr float kTooCloseToCall = 0.07F;
constexpr float kBare = 1;      // what the lack of a caption adds to a distance
constexpr float kNamed = 0.7F;  // and a word that may be the caption of something else
constexpr float kNever = 99;

bool is_inside(Rect panel, Rect field) { return shared_area(panel, field) > 0.5F * area_of(panel); }

// Panels stand above their own field more often than beside it, and seldom below it.
float distance_between(Rect panel, Rect field) {
    if (is_inside(panel, field)) return middle_y(panel) < cells_at(field, {0, kPanelRows, 1, 1}).y ? 0 : kNever;
    const float across = std::max(-shared_width(panel, field), 0.0F) / field.width;
    const float down = std::max(-shared_height(panel, field), 0.0F) / field.height * 2;
    const float beside = std::max(std::abs(middle_x(panel) - middle_x(field)) / field.width - 0.5F, 0.0F);
    return std::hypot(across, down) + 0.3F * std::min(beside, 0.3F) + (panel.y > field.bottom() ? 0.25F : 0);
}

// Something that may be a certain panel of some field.
struct Candidate {
    Rect rect;
    float handicap = 0;
    float reach = kFarthestBare;
    std::size_t index = 0;  // among the numbers or previews
};

// Gives each field its nearest candidate, where that is beyond doubt: no other field that is still without one is as
// near to it, and no other candidate is as near to the field.
std::vector<const Candidate*> share_out(std::span<const Candidate> candidates, std::span<const Rect> fields) {
    std::vector<const Candidate*> given(fields.size());
    const auto cost = [&](const Candidate& candidate, std::size_t field) {
        const float distance = distance_between(candidate.rect, fields[field]);
        const auto is_nearer = [&](Rect other) {
            // Where a player's own number is illegible, the one over their neighbour's field may be the nearest.
            const bool over_other = candidate.handicap >= kBare && shared_width(candidate.rect, fields[field]) <= 0 &&
                                    shared_width(candidate.rect, other) > 0.9F * candidate.rect.width &&
                                    distance_between(candidate.rect, other) < distance;
            return over_other || is_inside(candidate.rect, other)
                       ? other != fields[field]
                       : distance_between(candidate.rect, other) < distance - 3 * kTooCloseToCall;
        };
        const bool free = std::ranges::count(given, &candidate) == 0 && std::ranges::none_of(fields, is_nearer);
        return free && distance < candidate.reach ? distance + candidate.handicap : kNever;
    };
    for (std::size_t round = 0; round < fields.size(); ++round) {
        for (std::size_t field = 0; field < fields.size(); ++field) {
            if (given[field] != nullptr || candidates.empty()) continue;
            const Candidate& best =
                *std::ranges::min_element(candidates, {}, [&](const Candidate& x) { return cost(x, field); });
            const float limit = cost(best, field) + kTooCloseToCall;
            bool clear =
                limit < kNever &&
                std::ranges::count_if(candidates, [&](const Candidate& x) { return cost(x, field) < limit; }) == 1;
            for (std::size_t rival = 0; clear && rival < fields.size(); ++rival) {
                const auto will_do = [&](const Candidate& x) {
                    return &x != &best && cost(x, rival) < limit + kTooCloseToCall;
                };
                clear = rival == field || given[rival] != nullptr || cost(best, rival) > limit ||
                        (std::ranges::any_of(candidates, will_do) &&
                         std::ranges::count_if(candidates, [&](const Candidate& x) {
                             return cost(x, field) < limit + 2 * kTooCloseToCall;
                         }) == 1);
            }
            if (clear) given[field] = &best;
        }
    }
    return given;
}

// Players' counters are alike, so one of another size than most is something else, such as a team's total.
std::vector<Candidate> of_the_usual_size(std::vector<Candidate> candidates, std::span<const Rect> fields) {
    std::vector<float> sizes;
    const std::vector<const Candidate*> given = share_out(candidates, fields);
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (given[i] != nullptr) sizes.push_back(given[i]->rect.height);
    }
    const auto [narrowest, widest] = std::ranges::minmax(fields, {}, &Rect::width);
    if (sizes.size() < 2 || widest.width > 1.1F * narrowest.width) return candidates;
    std::ranges::sort(sizes);
    std::erase_if(candidates, [usual = sizes[(sizes.size() - 1) / 2]](const Candidate& candidate) {
        return candidate.handicap >= kBare && std::abs(std::log(candidate.rect.height / usual)) > 0.2F;
    });
    return candidates;
}

Caption caption_of(Counter counter) {
    return counter == Counter::Level ? Caption::Level : counter == Counter::Lines ? Caption::Lines : Caption::Score;
}

// The counts of the seven pieces have three digits, as the lines do, but stand close together in a column.
bool is_in_a_table(const CaptionedNumber& number, std::span<const CaptionedNumber> numbers) {
    constexpr int kFewestRows = 4;  // some may be hidden or illegible
    const Rect rect = number.word.rect;
    return kFewestRows <= std::ranges::count_if(numbers, [&](const CaptionedNumber& other) {
               return other.caption == Caption::None && other.word.glyphs.size() == number.word.glyphs.size() &&
                      std::abs(other.word.rect.right() - rect.right()) < rect.height &&
                      std::abs(other.word.rect.y - rect.y) < 2.4F * kFewestRows * rect.height;
           });
}

std::vector<Candidate> candidates_for(Counter counter, std::span<const CaptionedNumber> numbers) {
    std::vector<Candidate> candidates;
    for (const CaptionedNumber& number : numbers) {
        const auto digits = static_cast<int>(number.word.glyphs.size());
        const auto index = static_cast<std::size_t>(&number - numbers.data());
        const bool score = counter == Counter::Score;
        const int usual = counter == Counter::Level ? 2 : 3;
        if (number.word.marked || digits > (score ? 8 : usual + 1)) continue;
        if (number.caption == caption_of(counter)) {
            candidates.push_back({number.word.rect, number.coloured ? 0.3F : 0, kFarthestCaptioned, index});
        } else if (number.caption == Caption::None && !number.coloured &&
                   (score ? digits >= (value_of(number.word, counter) ? 4 : 6) : digits == usual) &&
                   !(number.word.dashed && counter != Counter::Lines) && !is_in_a_table(number, numbers)) {
            candidates.push_back(
                {number.word.rect, kBare + (number.named && !score ? kNamed : 0), kFarthestBare, index});
        } else if (score && number.caption == Caption::None && !number.coloured && number.word.text() == "0") {
            candidates.push_back({number.word.rect, kBare + kNamed, kFarthestBare, index});  // as a game begins
        }
    }
    return candidates;
}

// The fields of one screen, and what stands round them.
class Surroundings {
public:
    Surroundings(const FlatFrame& screen, std::span<FieldLayout> layouts, std::vector<std::size_t> own)
        : screen_(screen), layouts_(layouts), own_(std::move(own)) {
        const Warp back = screen.warp.inverse();
        for (const FieldLayout& layout : layouts)
            fields_.push_back(layout.warp == screen.warp ? layout.field
                                                         : bounds_of(back.after(layout.warp)(layout.field)));
        first_ = area_ = fields_[own_[0]];
        for (const std::size_t i : own_) area_ = joined(area_, cells_at(fields_[i], {-24, -12, 58, 40}));
        stretch_ = 2 * first_.width / first_.height;
    }

    int take_counters() {
        const Thumbnail luma(screen_, area_, shrink_to(screen_.frame, kMostRowsOfText), Thumbnail::Of::Luma);
        words_ = find_words(screen_, luma, stretch_, 3 * first_.height / kRows);
        std::erase_if(words_, [&](const Word& word) {
            return std::ranges::any_of(fields_,
                                       [&](Rect field) { return distance_between(word.rect, field) == kNever; });
        });
        const std::vector<CaptionedNumber> numbers = captioned_numbers(screen_, words_);
        int glyphs = 0;
        for (const Word& word : words_)
            glyphs += caption_in(word) == Caption::None ? 0 : static_cast<int>(word.glyphs.size());
        for (const Counter counter : kCounters) {
            const std::vector<Candidate> candidates = of_the_usual_size(candidates_for(counter, numbers), fields_);
            const std::vector<const Candidate*> given = share_out(candidates, fields_);
            for (const std::size_t i : own_) {
                std::vector<NumberBox>& boxes = layouts_[i].boxes(counter);
                if (boxes.empty()) boxes = boxes_for(i, given, candidates, numbers);
                if (!boxes.empty() && read_number(screen_, boxes[0], counter)) glyphs += boxes[0].digits;
            }
        }
        return glyphs;
    }

    void take_previews() {
        for (const std::size_t i : own_) {
            if (layouts_[i].next) continue;
            if (const auto inset = find_inset_preview(screen_, fields_[i]); inset) layouts_[i].next = inset->box;
        }
        if (std::ranges::all_of(own_, [&](std::size_t i) { return layouts_[i].next.has_value(); })) return;
        const int shrink = std::max(static_cast<int>(first_.height / kRows / 17), 1);
        const auto previews = find_previews(screen_, Thumbnail(screen_, area_, shrink, Thumbnail::Of::Glow), first_);
        std::vector<std::vector<std::array<float, 3>>> palettes(fields_.size());
        for (const std::size_t i : own_) palettes[i] = colours_of_blocks(fields_[i]);
        std::vector<Candidate> candidates;
        for (const Preview& preview : previews) {
            const Rect piece = part_of(preview.box, 4, 4, {1, 1.5F, 2, 1});
            if (std::ranges::any_of(fields_, [&](Rect field) { return is_inside(piece, field); })) continue;
            const auto nearest =
                std::ranges::min_element(fields_, {}, [&](Rect field) { return distance_between(piece, field); });
            if (looks_like_a_block(preview.block, palettes[nearest - fields_.begin()]))
                candidates.push_back({piece, 0, 1.6F, static_cast<std::size_t>(&preview - previews.data())});
        }
        const std::vector<const Candidate*> given = share_out(candidates, fields_);
        for (const std::size_t i : own_) {
            if (given[i] != nullptr && !layouts_[i].next) layouts_[i].next = previews[given[i]->index].box;
        }
    }

private:
    // The one that is beyond doubt, if any, and then those that the placements may yet bear out.
    std::vector<NumberBox> boxes_for(std::size_t field, std::span<const Candidate* const> given,
                                     std::span<const Candidate> candidates,
                                     std::span<const CaptionedNumber> numbers) const {
        if (given[field] != nullptr && given[field]->handicap < kBare)
            return {box_of(numbers[given[field]->index].word, stretch_)};
        std::vector<const Candidate*> order;
        const auto distance = [&](const Candidate* candidate) {
            return candidate == given[field] ? -1 : distance_between(candidate->rect, fields_[field]);
        };
        for (const Candidate& candidate : candidates) {
            const bool free = &candidate == given[field] || std::ranges::count(given, &candidate) == 0;
            if (free && distance(&candidate) < (given[field] == nullptr ? 1.5F : kFarthestBare))
                order.push_back(&candidate);
        }
        std::ranges::sort(order, {}, distance);
        order.resize(std::min<std::size_t>(order.size(), kReadingsPerCounter - (given[field] == nullptr ? 1 : 0)));
        std::vector<NumberBox> boxes;
        for (const Candidate* candidate : order) {
            NumberBox& box = boxes.emplace_back(box_of(numbers[candidate->index].word, stretch_));
            box.sure = candidate == given[field] && candidate->handicap == kBare;
            box.bare = true;
        }
        return boxes;
    }

    std::array<float, 3> colour_of(Rect tile) const {
        return screen_.mean_colour(part_of(tile, 8, 8, {0.5F, 0.5F, 6, 6}));
    }

    std::vector<std::array<float, 3>> colours_of_blocks(Rect field) const {
        const CellReadings readings = read_cells(screen_, field);
        std::vector<std::array<float, 3>> colours;
        for (int cell = 0; cell < kCells; ++cell) {
            if (readings[cell].block > 0.9F) colours.push_back(colour_of(tile_at(field, cell)));
        }
        return colours;
    }

    // Wallpapers have pieces too, but dull ones. A field with few blocks may lack the preview's colour.
    bool looks_like_a_block(Rect tile, std::span<const std::array<float, 3>> palette) const {
        constexpr float kSameColour = 36;
        constexpr float kVivid = 150;
        const auto [luma, blue, red] = colour_of(tile);
        const auto is_alike = [y = luma, u = blue, v = red](const std::array<float, 3>& other) {
            return std::hypot(0.7F * (y - other[0]), u - other[1], v - other[2]) < kSameColour;
        };
        const bool captioned = std::ranges::any_of(words_, [&](const Word& word) {
            return word.text() == "NEXT" && shared_area(word.rect, tile.grown(4 * tile.height)) > 0;
        });
        return captioned || std::ranges::any_of(palette, is_alike) ||
               luma + 1.1F * length_of({blue, red}) > kVivid + 15;
    }

    FlatFrame screen_;
    std::span<FieldLayout> layouts_;
    std::vector<std::size_t> own_;  // the layouts that have this screen's warp, and lack something
    std::vector<Rect> fields_;      // of all the layouts, on this screen
    Rect first_;
    Rect area_;
    float stretch_ = 1;
    std::vector<Word> words_;
};

}  // namespace

int find_loose_panels(const Frame& frame, std::span<FieldLayout> layouts, std::span<const std::size_t> lacking) {
    int glyphs = 0;
    for (std::vector left(lacking.begin(), lacking.end()); !left.empty();) {
        const Warp warp = layouts[left[0]].warp;
        const auto own = std::ranges::partition(left, [&](std::size_t i) { return layouts[i].warp != warp; });
        Surroundings surroundings({frame, warp}, layouts, {own.begin(), own.end()});
        glyphs += surroundings.take_counters();
        surroundings.take_previews();
        left.erase(own.begin(), own.end());
    }
    return glyphs;
}

}  // namespace longbar
