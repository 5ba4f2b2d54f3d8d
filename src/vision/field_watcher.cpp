#include "vision/field_watcher.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <tuple>

#include "tracking/cell_sets.hpp"
#include "vision/fields/grid.hpp"
#include "vision/geometry/rects.hpp"
#include "vision/panels/next_box.hpp"

namespace longbar {

namespace {

constexpr double kSecondsBetweenPanelReads = 0.045;
constexpr double kSecondsBetweenWallChecks = 0.2;  // while nothing has moved
constexpr double kSecondsBetweenNudges = 0.4;
constexpr double kSecondsToFreshRead = 3;
constexpr double kSecondsToLoseAPanel = 2;
constexpr float kDrift = 0.15F;  // cells

}  // namespace

FieldWatcher::FieldWatcher(FieldLayout layout, const Frame& frame)
    : layout_(std::move(layout)), walls_({frame, layout_.warp}, layout_.field), drifting_(layout_.warp.m[1] != 0) {}

void FieldWatcher::rewind(std::span<const TimedFrame> frames) {
    for (const TimedFrame& timed : std::views::reverse(frames)) follow_walls(timed);
    walls_in_sight_ = true;
    cells_ = {};
    sights_.reset();
}

void FieldWatcher::follow_walls(const TimedFrame& timed) {
    if (!walls_.has_walls()) return;
    if (!drifting_ && std::abs(timed.moment.seconds - walls_seen_at_) < kSecondsBetweenWallChecks) return;
    walls_seen_at_ = timed.moment.seconds;
    const auto drift = walls_.measure(timed.frame);
    walls_in_sight_ = drift.has_value();
    const bool moved = drift && drift->cells > (drifting_ ? kDrift / 6 : kDrift);
    // One check may be misled, as by the flash of a tetris.
    if (!std::exchange(suspect_, moved) && !drifting_ && !(moved && drift->cells > 2 * kDrift)) return;
    if (!moved) return;
    drifting_ = true;
    walls_.take(*drift);
    layout_.warp = drift->move.after(layout_.warp);
}

FieldReading FieldWatcher::read_cells(const FlatFrame& screen) {
    const CellReadings& readings = reader_.read(screen, layout_.field);
    if (reader_.has_changed() || !sights_) {
        cells_ = FieldCells(readings);
        sights_ = std::make_shared<CellSights>(cells_.sights);
    }
    if (cells_.is_something_else() || cells_.curtain_rows > 0) return {.covered = whole_rows(kVisibleRows)};
    return {.lit = without(cells_.lit, layout_.covered), .covered = layout_.covered, .sights = sights_};
}

bool FieldWatcher::Panel::has_changed(const FlatFrame& screen, Rect area, int columns, Notable bounds, double seconds) {
    constexpr int kSampledRows = 4;
    constexpr float kNotable = 0.22F;  // of the panel's contrast
    std::vector<float> now(columns * kSampledRows);
    screen.luma(area, columns, now);
    const auto [least, most] = std::ranges::minmax(now);
    const float notable = std::clamp(kNotable * (most - least), bounds.least, bounds.most);
    const auto is_alike = [&](float a, float b) { return std::abs(a - b) < notable; };
    const double patience = value ? kSecondsToFreshRead : kSecondsToFreshRead / 10;
    if (std::abs(seconds - read_at) < patience && std::ranges::equal(now, look, is_alike)) return false;
    look = std::move(now);
    read_at = seconds;
    return true;
}

void FieldWatcher::read_panels(const FlatFrame& screen, FieldReading& reading) {
    constexpr Notable kInLettering{7, 255};
    constexpr Notable kInPreview{2.5F, 8};  // a dark blue piece has little luma, and a bright wall may be beside it
    if (layout_.next) {
        if (next_.has_changed(screen, part_of(*layout_.next, 4, 4, {0, 1, 4, 2}), 8, kInPreview, now_)) {
            const auto preview = read_preview(screen, *layout_.next);
            next_.value = preview ? std::optional(static_cast<int>(preview->piece)) : std::nullopt;
        }
        if (next_.value)
            std::tie(reading.next, next_.legible_at) = std::pair(static_cast<Piece>(*next_.value), playing_seconds_);
    }
    const std::array shown{&reading.counters.level, &reading.counters.lines, &reading.counters.score};
    for (const Counter counter : kCounters) {
        const std::vector<NumberBox>& boxes = layout_.boxes(counter);
        // The first reading is kept for a box that is beyond doubt.
        std::size_t slot = layout_.sure_box(counter) ? 0 : 1;
        for (auto box = boxes.begin(); box != boxes.end() && slot < kReadingsPerCounter; ++box, ++slot) {
            Panel& panel = counters_[static_cast<int>(counter)][box - boxes.begin()];
            if (panel.has_changed(screen, box->line().band, 4 * box->digits, kInLettering, now_))
                panel.value = read_number(screen, *box, counter, reading.counters.lines[0]);
            if (panel.value) panel.legible_at = playing_seconds_;
            (*shown[static_cast<int>(counter)])[slot] = panel.value;
        }
    }
}

std::vector<FieldReading> FieldWatcher::read(std::span<const TimedFrame> frames) {
    std::vector<FieldReading> readings;
    // While the place shows something else, every cell changes all the time, and reading them all would be dear.
    if (cells_.is_something_else() && !is_in_play() && !frames.empty()) {
        for (const TimedFrame& timed : frames) follow_walls(timed);
        if (walls_in_sight_) read_cells({frames.back().frame, layout_.warp});
        if (cells_.is_something_else()) return {{.moment = frames.back().moment, .covered = whole_rows(kVisibleRows)}};
        rewind(frames);
    }
    for (const TimedFrame& timed : frames) {
        const double passed = std::clamp(timed.moment.seconds - now_, 0.0, 0.2);
        if (cells_.is_in_play()) playing_seconds_ += passed;
        now_ = timed.moment.seconds;
        follow_walls(timed);
        const FlatFrame screen{timed.frame, layout_.warp};
        FieldReading& reading = readings.emplace_back(read_cells(screen));
        reading.moment = timed.moment;
        if (cells_.is_in_play()) played_at_ = now_;
        if (cells_.is_something_else()) continue;
        if (std::abs(now_ - panels_read_at_) >= kSecondsBetweenPanelReads) {
            panels_read_at_ = now_;
            read_panels(screen, reading);
        }
        if (std::abs(now_ - nudged_at_) >= kSecondsBetweenNudges && cells_.is_in_play() && cells_.centred > 0.4F) {
            nudged_at_ = now_;
            nudge_grid(layout_, reader_.readings());
        }
    }
    return readings;
}

void FieldWatcher::take_panels(const FieldLayout& layout) {
    if (layout.next != layout_.next) next_ = {.legible_at = playing_seconds_};
    for (const Counter counter : kCounters) {
        if (layout.boxes(counter) != layout_.boxes(counter))
            counters_[static_cast<int>(counter)].fill({.legible_at = playing_seconds_});
    }
    layout_ = layout;
}

FieldLayout FieldWatcher::legible_layout() const {
    const auto is_lost = [&](const Panel& panel) { return playing_seconds_ - panel.legible_at > kSecondsToLoseAPanel; };
    FieldLayout layout = layout_;
    if (is_lost(next_)) layout.next.reset();
    for (const Counter counter : kCounters) {
        if (is_lost(counters_[static_cast<int>(counter)][0])) layout.boxes(counter).clear();
    }
    return layout;
}

bool FieldWatcher::is_in_play() const {
    constexpr double kLongestFlash = 0.5;  // seconds
    if (!walls_in_sight_) return cells_.proves_a_field();
    return cells_.is_in_play() || (cells_.curtain_rows == 0 && now_ - played_at_ < kLongestFlash);
}

bool FieldWatcher::is_on_screen(double seconds) const {
    constexpr double kMoment = 1;
    return (walls_.has_walls() && walls_in_sight_) || seconds - played_at_ < kMoment;
}

bool FieldWatcher::is_well_aimed() const {
    constexpr int kFewestPairs = 12;
    if (!cells_.is_in_play()) return is_in_play();
    return walls_in_sight_ && cells_.centred > 0.6F && !cells_.floats() &&
           std::abs(row_height_error(reader_.readings(), kFewestPairs).value_or(0)) < 0.035F;
}

}  // namespace longbar
