#include "vision/video_reader.hpp"

#include <algorithm>
#include <cstdlib>

#include "tracking/cell_sets.hpp"
#include "vision/cells.hpp"
#include "vision/finder.hpp"

namespace longbar {

namespace {

constexpr double kSecondsBetweenPanelReads = 0.045;
constexpr double kSecondsBetweenScouts = 1.4;  // a game's first piece hangs for longer
constexpr double kShortestPatience = 0.9;      // seconds between searches of a picture that has hardly changed
constexpr double kLongestPatience = 10;
constexpr int kSceneRows = 18;
constexpr float kSamePlace = 0.85F;
constexpr float kFewestWholeRows = 19.45F;  // a grid that is off by less still reads its cells
constexpr int kMaxOverlaidCells = 20;
constexpr float kLooksRemembered = 20;
constexpr float kOverlaidShare = 0.3F;  // of those looks

// The share of the picture that is clearly brighter or darker than it was.
double change_between(const Thumbnail& a, const Thumbnail& b) {
    if (a.pixels.size() != b.pixels.size() || a.pixels.empty()) return 1;
    int changed = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) changed += std::abs(a.pixels[i] - b.pixels[i]) > 16 ? 1 : 0;
    return changed / static_cast<double>(a.pixels.size());
}

// Forgets the panels that can no longer be read, so that they are looked for again.
FieldLayout legible_part(const Frame& frame, FieldLayout layout) {
    const FieldReading reading = read_field(frame, layout);
    if (!reading.next) layout.next.reset();
    if (!reading.counters.level[0]) layout.level.clear();
    if (!reading.counters.lines[0]) layout.lines.clear();
    if (!reading.counters.score[0]) layout.score.clear();
    return layout;
}

void fill_in(FieldLayout& layout, const FieldLayout& old) {
    if (!layout.next) layout.next = old.next;
    if (layout.level.empty()) layout.level = old.level;
    if (layout.lines.empty()) layout.lines = old.lines;
    if (layout.score.empty()) layout.score = old.score;
    mark_covered_cells(layout);
}

}  // namespace

VideoReader::VideoReader(std::span<const FieldLayout> given) : fixed_(!given.empty()) {
    for (const FieldLayout& layout : given) seats_.push_back({layout, next_id_++});
}

std::vector<FieldView> VideoReader::watch(std::span<const TimedFrame> frames) {
    if (frames.empty()) return {};
    const Frame& latest = frames.back().frame;
    for (Seat& seat : seats_) look_at(seat, latest);
    for (const Finding& finding : is_search_due(frames.back()) ? search(latest) : std::vector<Finding>{}) {
        Seat& seat = seats_[finding.seat];
        seat.layout = finding.layout;
        if (!seat.in_play) look_at(seat, latest);
    }
    std::vector<FieldView> views;
    for (Seat& seat : seats_) {
        if (seat.in_play && !fixed_) count_rows(seat, latest);
        views.push_back(view_of(seat, frames));
    }
    std::erase_if(seats_, [](const Seat& seat) { return !seat.on_screen; });
    return views;
}

// Through a squeezed grid the pieces land in the wrong rows, and the rules cannot tell.
void VideoReader::count_rows(Seat& seat, const Frame& frame) {
    Rect& field = seat.layout.field;
    if (!seat.gauge.suits(field)) {
        seat.gauge = RowGauge(field);
        seat.row_height.reset();
        seat.cut_off = false;
    }
    if (!seat.row_height) seat.row_height = seat.gauge.measure(frame);
    if (!seat.row_height) return;
    const float row = *seat.row_height;
    const bool squeezed = field.height < kFewestWholeRows * row;
    // A row that is cropped off the top does no harm, since the floor still tells which row is which.
    const bool mendable = field.y < row && field.bottom() > (kFewestWholeRows - 1) * row &&
                          field.bottom() < frame.bounds().bottom() - row / 4;
    seat.cut_off = squeezed && !mendable;
    if (squeezed && mendable) field = {field.x, field.bottom() - kRows * row, field.width, kRows * row};
}

// Something that is not a block, and keeps turning up near the top, is an overlay.
void VideoReader::look_at(Seat& seat, const Frame& frame) {
    seat.in_play = seat.on_screen && inspect_field(frame, seat.layout.field).is_field();
    if (!seat.in_play) return;
    const Board overlaid = overlaid_cells(frame, seat.layout.field);
    seat.overlaid = {};
    for (int cell = 0; cell < kCells; ++cell) {
        const int row = cell / kColumns;
        const int column = cell % kColumns;
        float& share = seat.overlaid_share[cell];
        share += ((overlaid.filled(row, column) ? 1 : 0) - share) / std::min(seat.looks + 1.0F, kLooksRemembered);
        if (share > kOverlaidShare && seat.looks > 0) seat.overlaid.fill(row, column);
    }
    if (seat.overlaid.cell_count() > kMaxOverlaidCells) seat.overlaid = {};
    ++seat.looks;
}

FieldView VideoReader::view_of(Seat& seat, std::span<const TimedFrame> frames) {
    const FieldLayout& layout = seat.layout;
    const Rect bounds = frames.back().frame.bounds();
    FieldView view{seat.id, middle_x(layout.field) / bounds.width,
                   (layout.field.y + layout.field.height / 2) / bounds.height, seat.in_play, seat.cut_off};
    for (const auto& [frame, moment] : frames) {
        const bool with_panels = std::abs(moment.seconds - seat.panels_read_at) >= kSecondsBetweenPanelReads;
        if (with_panels) seat.panels_read_at = moment.seconds;
        FieldReading reading = read_field(frame, layout, with_panels);
        reading.moment = moment;
        reading.covered = either(reading.covered, seat.overlaid);
        reading.lit = without(reading.lit, reading.covered);
        view.readings.push_back(reading);
    }
    return view;
}

// A full search costs as much as decoding a second or so. It is frequent only while something is new or amiss.
bool VideoReader::is_search_due(const TimedFrame& latest) {
    Thumbnail scene(latest.frame, Thumbnail::Of::Luma, kSceneRows);
    const double change = change_between(scene, searched_scene_);
    const bool none = std::ranges::none_of(seats_, &Seat::in_play);
    const bool lost = std::ranges::any_of(seats_, [](const Seat& seat) { return seat.on_screen && !seat.in_play; });
    const double waited = std::abs(latest.moment.seconds - searched_at_);
    const double patience =
        none ? kShortestPatience : std::min(kShortestPatience * (1 + 2 * quiet_searches_), kLongestPatience);
    const bool cut = change > (none ? 0.01 : lost ? 0.1 : 0.4);
    if (!cut && waited < patience && !has_a_field_opened(latest)) return false;
    searched_at_ = scouted_at_ = latest.moment.seconds;
    searched_scene_ = std::move(scene);
    return true;
}

// Another player's game may start in a well that was empty, which hardly changes the picture.
bool VideoReader::has_a_field_opened(const TimedFrame& latest) {
    if (fixed_ || std::abs(latest.moment.seconds - scouted_at_) < kSecondsBetweenScouts) return false;
    scouted_at_ = latest.moment.seconds;
    std::vector<Rect> known;
    for (const Seat& seat : seats_) {
        if (seat.on_screen) known.push_back(seat.layout.field);
    }
    return !find_fields(latest.frame, known).empty();
}

std::vector<VideoReader::Finding> VideoReader::search(const Frame& frame) {
    ++quiet_searches_;
    std::vector<Finding> findings;
    std::vector<Rect> newcomers;
    for (const Rect field : fixed_ ? std::vector<Rect>{} : find_fields(frame)) {
        const auto seat = std::ranges::find_if(seats_, [&](const Seat& other) {
            return other.on_screen && (other.in_play ? overlap(other.layout.field, field)
                                                     : likeness(other.layout.field, field) > kSamePlace);
        });
        if (seat == seats_.end()) {
            newcomers.push_back(field);
            continue;
        }
        if (is_better_fit(frame, field, *seat)) seat->layout.field = field;
        seat->in_play = true;
    }
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
        // The first frames of a scene may have shown little, so its panels are looked for afresh a few times.
        const FieldLayout& layout = seats_[seat].layout;
        const bool afresh = !fixed_ && (quiet_searches_ <= 2 || quiet_searches_ % 16 == 4);
        if (seats_[seat].in_play)
            findings.push_back({seat, afresh ? FieldLayout{layout.field} : legible_part(frame, layout)});
    }
    const std::size_t staying = findings.size();
    seat_newcomers(frame, newcomers, findings);
    std::vector<FieldLayout> layouts(findings.size());
    std::ranges::transform(findings, layouts.begin(), &Finding::layout);
    find_panels(frame, layouts);
    for (std::size_t i = 0; i < findings.size(); ++i) {
        findings[i].layout = layouts[i];
        if (i < staying) fill_in(findings[i].layout, seats_[findings[i].seat].layout);
    }
    return findings;
}

bool VideoReader::is_better_fit(const Frame& frame, Rect field, const Seat& seat) {
    return !seat.in_play ||
           inspect_field(frame, field).quality() > inspect_field(frame, seat.layout.field).quality() + 0.02F;
}

void VideoReader::seat_newcomers(const Frame& /*frame*/, const std::vector<Rect>& fields,
                                 std::vector<Finding>& findings) {
    for (const Rect field : fields) {
        if (seats_.size() >= 2 * kMaxFields) break;
        for (Seat& other : seats_) other.on_screen = other.on_screen && !overlap(other.layout.field, field);
        findings.push_back({seats_.size(), {field}});
        seats_.push_back({{field}, next_id_++});
        quiet_searches_ = 0;
    }
}

std::vector<FieldLayout> VideoReader::fields_in_play() const {
    std::vector<FieldLayout> layouts;
    for (const Seat& seat : seats_) {
        if (!seat.in_play) continue;
        layouts.push_back(seat.layout);
        layouts.back().covered = either(seat.layout.covered, seat.overlaid);
    }
    if (!fixed_) std::ranges::sort(layouts, {}, [](const FieldLayout& layout) { return layout.field.x; });
    return layouts;
}

}  // namespace longbar
