#include "vision/video_reader.hpp"

#include <algorithm>
#include <cmath>

#include "records/game_mode.hpp"
#include "tracking/cell_sets.hpp"
#include "vision/fields/finder.hpp"
#include "vision/fields/vacant_wells.hpp"
#include "vision/geometry/rects.hpp"
#include "vision/panels/panels.hpp"

namespace longbar {

namespace {

// In seconds. A search costs as much as decoding some frames, so it is frequent only while something is new or amiss.
constexpr double kShortestPatience = 0.45;  // every batch, so that a field is found while its first piece is in hand
constexpr double kUsualPatience = 0.9;
constexpr double kLongestPatience = 8;
constexpr std::array kPanelPatience{1.0, 2.0, 3.0, 6.0, 12.0, 25.0, 50.0};

constexpr double kLongestWipe = 0.7;  // seconds for which a stack may seem to have no floor
constexpr int kSceneColumns = 32;
constexpr int kSceneRows = 18;
constexpr double kChangeOfScene = 0.1;
constexpr float kSamePlace = 0.8F;
constexpr float kSameGrid = 0.95F;
constexpr std::size_t kMaxPlaces = 2 * kMaxFields;
constexpr std::size_t kMaxVacantWells = 10;
constexpr int kSearchesForAMirror = 3;
constexpr float kUsualStretch = 1.2F;

// The share of the picture that is clearly brighter or darker than it was.
double change_between(std::span<const float> a, std::span<const float> b) {
    if (a.size() != b.size()) return 1;
    int changed = 0;
    for (std::size_t i = 0; i < a.size(); ++i) changed += std::abs(a[i] - b[i]) > 30 ? 1 : 0;
    return changed / static_cast<double>(a.size());
}

// The layout on a newly fitted grid, with its panels carried along.
FieldLayout refitted(FieldLayout layout, const Grid& grid) {
    Quad corners = grid.warp(grid.field);
    if (layout.warp.mirrors()) corners = {corners[1], corners[0], corners[3], corners[2]};
    if (layout.warp == grid.warp) {
        layout.field = grid.field;
    } else {
        layout.warp = Warp::between(layout.field, corners);
    }
    return layout;
}

}  // namespace

std::vector<FieldView> VideoReader::watch(std::span<const TimedFrame> frames) {
    if (frames.empty()) return {};
    std::vector<FieldView> views;
    for (std::size_t i = places_.size(); i < given_.size(); ++i) {
        mark_covered_cells(given_[i]);
        places_.push_back({{given_[i], frames.back().frame}, next_id_++});
        places_.back().watcher.read(frames.last(1));
    }
    for (Place& place : places_) {
        if (!place.is_new) place.readings = place.watcher.read(frames);
    }
    if (given_.empty()) {
        drop_misplaced_grids(frames.back(), views);
        follow_scene(frames.back());
        const bool due = is_search_due(frames.back());
        for (const Grid& grid : due ? search(frames.back()) : look_into_vacant_wells(frames.back()))
            take_field(grid, frames, views);
    }
    look_for_panels(frames);
    for (Place& place : places_) {
        if (std::exchange(place.is_new, false)) {
            place.watcher.rewind(frames);
            place.readings = place.watcher.read(frames);
        }
        views.push_back(view_of(place, frames.back().frame));
    }
    for (const Well& well : vacant_) {
        if (!holds_a_game(well)) views.push_back(view_of_vacant(well, frames));
    }
    return views;
}

// Without walls, a grid is a guess until the stack reaches both its sides and its floor.
void VideoReader::drop_misplaced_grids(const TimedFrame& latest, std::vector<FieldView>& closed) {
    std::erase_if(places_, [&](Place& place) {
        const FieldLayout& layout = place.watcher.layout();
        const FieldCells& cells = place.watcher.cells();
        if (!place.is_a_guess || !cells.is_in_play()) return false;
        const bool floor_shows = (rows_of(cells.junk) & row_bit(kRows - 1)) == 0;  // or a banner hides it
        if (!(floor_shows && cells.floats()) && !has_blocks_outside({latest.frame, layout.warp}, layout.field)) {
            const Board stack = below_first_empty_row(cells.firm);
            place.is_a_guess = stack.height(0) == 0 || stack.height(kColumns - 1) == 0;
            place.misplaced_since.reset();
            return false;
        }
        if (!place.misplaced_since) place.misplaced_since = latest.moment.seconds;
        if (latest.moment.seconds < *place.misplaced_since + kLongestWipe) return false;
        closed.push_back({.id = place.id, .in_play = false, .retracts = place.id});
        return true;
    });
}

bool VideoReader::holds_a_game(const Well& well) const {
    return std::ranges::any_of(places_, [&](const Place& place) {
        return place.watcher.is_in_play() && overlap(place.watcher.layout().outline(), bounds_of(well.inside));
    });
}

FieldView VideoReader::view_of(Place& place, const Frame& frame) const {
    const FieldLayout& layout = place.watcher.layout();
    const float x = middle_x(layout.outline()) / frame.bounds().width;
    return {.id = place.id,
            .x = layout.warp.mirrors() ? 1 - x : x,
            .y = middle_y(layout.outline()) / frame.bounds().height,
            .in_play = place.watcher.is_in_play(),
            .cut_off = place.cut_off,
            .mirrored = layout.warp.mirrors(),
            .readings = std::move(place.readings),
            .retracts = std::exchange(place.turned_from, std::nullopt),
            .scene_since = scene_since_};
}

void VideoReader::follow_scene(const TimedFrame& latest) {
    scene_.resize(kSceneColumns * kSceneRows);
    FlatFrame{latest.frame}.luma(latest.frame.bounds(), kSceneColumns, scene_);
    if (change_between(scene_, opening_scene_) < kChangeOfScene) return;
    opening_scene_ = scene_;
    scene_since_ = latest.moment.seconds;
}

bool VideoReader::is_search_due(const TimedFrame& latest) {
    const double change = change_between(scene_, searched_scene_);
    bool none = true;
    bool amiss = false;
    for (const Place& place : places_) {
        const bool in_play = place.watcher.is_in_play();
        none = none && !in_play;
        amiss = amiss || (in_play ? !place.watcher.is_well_aimed() : place.was_in_play);
    }
    const double waited = std::abs(latest.moment.seconds - searched_at_);
    const double patience = none    ? kShortestPatience
                            : amiss ? (change > 0.15 ? 0 : std::min(kShortestPatience * (1 + quiet_searches_), 3.0))
                                    : std::min(kUsualPatience * (1 + quiet_searches_), kLongestPatience);
    if (waited < patience && change < 0.4) return false;
    searched_at_ = peeked_at_ = latest.moment.seconds;
    searched_scene_ = scene_;
    return true;
}

std::vector<Grid> VideoReader::search(const TimedFrame& latest) {
    std::vector<Rect> known;
    for (Place& place : places_) {
        place.was_in_play = place.watcher.is_in_play();
        if (place.was_in_play && place.watcher.is_well_aimed() && !place.cut_off)
            known.push_back(place.watcher.layout().outline());
    }
    // A grid that is a whole row off looks well aimed, so now and then the known fields are found afresh.
    const bool afresh = quiet_searches_ % 6 == 2;
    const bool thorough = known.empty() && quiet_searches_ % 4 == 0;
    FieldSearch found = find_fields(latest.frame, afresh ? std::vector<Rect>{} : known, thorough, searched_glow_);
    searched_glow_ = std::move(found.glow);
    // Walls of blocks leave no well, or too narrow a one.
    const auto is_walled = [](const Grid& grid) { return walls_of(grid.cells.lit) != Board{}; };
    const auto is_poor = [&](const Grid& grid) { return is_walled(grid) || grid.cells.centred < 0.8F; };
    if (thorough && std::ranges::all_of(found.fields, is_poor) && fields_in_play().empty()) {
        for (const FieldLayout& layout : find_fields_by_counters(latest.frame, kUsualStretch)) {
            const Grid grid = fit_grid(latest.frame, {corners_of(layout.field)});
            if (grid.cells.proves_a_field() && is_walled(grid)) found.fields = {grid};
        }
    }
    ++quiet_searches_;
    vacant_ = std::move(found.vacant);
    // Players' fields are alike in size.
    std::erase_if(vacant_, [&](const Well& well) {
        const Rect outline = bounds_of(well.inside);
        return std::ranges::none_of(
            known, [&](Rect field) { return likeness(centred(field, outline.width, outline.height), field) > 0.7F; });
    });
    vacant_.resize(std::min(vacant_.size(), kMaxVacantWells));
    return std::move(found.fields);
}

// Another player's game may start in a well that was empty, which hardly changes the picture.
std::vector<Grid> VideoReader::look_into_vacant_wells(const TimedFrame& latest) {
    std::vector<Grid> grids;
    if (std::abs(latest.moment.seconds - peeked_at_) < kUsualPatience) return grids;
    peeked_at_ = latest.moment.seconds;
    for (const Well& well : vacant_) {
        if (holds_a_game(well) || !may_be_a_field(latest.frame, well)) continue;
        if (const Grid grid = fit_grid(latest.frame, well); is_a_field(grid)) grids.push_back(grid);
    }
    return grids;
}

void VideoReader::take_field(const Grid& grid, std::span<const TimedFrame> frames, std::vector<FieldView>& closed) {
    const Frame& frame = frames.back().frame;
    FieldLayout layout{.field = grid.field, .warp = grid.warp};
    const auto same = std::ranges::find_if(places_, [&](const Place& place) {
        return likeness(place.watcher.layout().outline(), layout.outline()) > kSamePlace;
    });
    if (std::ranges::any_of(places_, [&](const Place& place) { return place.is_better_than(grid, frame); })) return;
    Place fresh{{same == places_.end() ? layout : refitted(same->watcher.layout(), grid), frames.back().frame},
                same == places_.end() ? next_id_++ : same->id,
                grid.is_cut_off(frame),
                same == places_.end() ? !grid.well.has_walls() : same->is_a_guess};
    fresh.watcher.read(frames.last(1));
    if (same != places_.end()) {
        fresh.panel_searches = std::min(same->panel_searches, kSearchesForAMirror);
        fresh.panels_due_at = std::min(same->panels_due_at, frames.back().moment.seconds + kPanelPatience[2]);
        *same = std::move(fresh);
        return;
    }
    quiet_searches_ = 0;
    // Up to the cut, the game is still in its old place.
    for (auto place = places_.begin(); place != places_.end();) {
        const bool crowded_out = places_.size() == kMaxPlaces && !place->watcher.is_in_play();
        if (!crowded_out && !overlap(place->watcher.layout().outline(), layout.outline())) {
            ++place;
            continue;
        }
        closed.push_back(view_of(*place, frame));
        closed.back().in_play = false;
        place = places_.erase(place);
    }
    if (places_.size() < kMaxPlaces) places_.push_back(std::move(fresh));
}

void VideoReader::look_for_panels(std::span<const TimedFrame> frames) {
    const auto& [frame, moment] = frames.back();
    std::vector<Place*> playing;
    std::vector<FieldLayout> layouts;
    bool due = false;
    bool may_mirror = true;
    for (Place& place : places_) {
        if (!place.watcher.is_in_play()) continue;
        if (!place.watcher.cells().is_in_play() && !place.is_new && std::ranges::none_of(places_, &Place::is_new))
            return;
        playing.push_back(&place);
        FieldLayout& layout = layouts.emplace_back(place.watcher.legible_layout());
        // The first frames of a game show little, so what is in doubt is looked for afresh.
        for (const Counter counter : kCounters) {
            if (!layout.sure_box(counter)) layout.boxes(counter).clear();
        }
        if (given_.empty() && (place.panel_searches == 2 || place.panel_searches == 4))
            layout = {.field = layout.field, .warp = layout.warp};
        const bool lost_one = place.watcher.legible_layout() != place.watcher.layout();
        due = due || moment.seconds >= place.panels_due_at - (lost_one ? 0.7 * place.patience() : 0);
        may_mirror = may_mirror && place.panel_searches < kSearchesForAMirror && !layout.warp.mirrors();
    }
    if (!due) return;
    // A field that flashes, or whose game is over, still has a claim to the panels beside it.
    for (const Place& place : places_) {
        if (!place.watcher.is_in_play() && place.watcher.is_on_screen(moment.seconds))
            layouts.push_back(place.watcher.layout());
    }
    find_panels(frame, layouts, may_mirror);
    for (std::size_t i = 0; i < playing.size(); ++i) {
        Place& place = *playing[i];
        FieldLayout& layout = layouts[i];
        const FieldLayout& old = place.watcher.layout();
        ++place.panel_searches;
        place.panels_due_at = moment.seconds + place.patience();
        if (layout.warp != old.warp) {
            if (!place.is_new && given_.empty()) place.turned_from = std::exchange(place.id, next_id_++);
            place.watcher = {layout, frame};
            place.is_new = true;
            continue;
        }
        if (!layout.next) layout.next = old.next;
        for (const Counter counter : kCounters) {
            const bool is_worse = old.sure_box(counter) && !layout.sure_box(counter);
            if (layout.boxes(counter).empty() || is_worse) layout.boxes(counter) = old.boxes(counter);
        }
        mark_covered_cells(layout);
        place.watcher.take_panels(layout);
    }
}

bool VideoReader::Place::is_better_than(const Grid& grid, const Frame& frame) const {
    const Rect own = watcher.layout().outline();
    const Rect other = bounds_of(grid.warp(grid.field));
    const FieldCells& cells = watcher.cells();
    if (!overlap(own, other) || (cut_off && !grid.is_cut_off(frame) && likeness(own, other) > kSameGrid)) return false;
    if (!cells.is_in_play()) return watcher.is_in_play();
    if (watcher.has_lost_its_walls()) return false;
    // A grid of half the width, or half the height, sees each block twice.
    if (other.width / other.height < 0.6F * own.width / own.height && own.height > 1.6F * own.width) return true;
    if (other.height / other.width < 0.6F * own.height / own.width && own.height < 2.4F * own.width) return true;
    return cells.quality() + (watcher.is_well_aimed() ? 2 + 0.05F * cells.quality() : 0.5F) > grid.cells.quality();
}

double VideoReader::Place::patience() const {
    return kPanelPatience[std::clamp<int>(panel_searches - 1, 0, kPanelPatience.size() - 1)];
}

std::vector<FieldLayout> VideoReader::fields_in_play() const {
    std::vector<FieldLayout> layouts;
    for (const Place& place : places_) {
        if (place.watcher.is_in_play()) layouts.push_back(place.watcher.layout());
    }
    if (given_.empty()) std::ranges::sort(layouts, {}, [](const FieldLayout& x) { return reading_order(x.outline()); });
    return layouts;
}

}  // namespace longbar
