#include "tracking/games/unread.hpp"

#include <algorithm>
#include <cmath>

#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

constexpr int kStepsOfAFall = 4;
constexpr int kLongestStepRows = 5;
constexpr double kLongestStepSeconds = 1.2;
constexpr double kSteadyPreviewSeconds = 0.2;
constexpr double kLongestLull = 4;  // seconds between the signs of one part
constexpr double kSecondsToFindAField = 1.5;
constexpr double kSecondsToTakeUpAGame = 2.5;

// One fall is the piece that was in the air when the picture changed. A top-out changes the preview up to three times.
constexpr int kFewestFalls = 2;
constexpr int kFewestPreviews = 5;

int extent_of(unsigned bits) { return static_cast<int>(std::bit_width(bits)) - std::countr_zero(bits); }

// No more than one piece, smeared or not.
bool is_piece_sized(const Board& cells) {
    const Column rows = rows_of(cells);
    return rows != 0 && cells.cell_count() <= 6 && extent_of(rows) <= 5 && extent_of(columns_of(cells)) <= 5;
}

double seconds_shared(TimeSpan time, std::span<const TimeSpan> spans) {
    double seconds = 0;
    for (const TimeSpan span : spans)
        seconds += std::max(std::min(time.to, span.to) - std::max(time.from, span.from), 0.0);
    return seconds;
}

void extend(std::vector<TimeSpan>& spans, TimeSpan time) {
    if (spans.empty() || time.from > spans.back().to + 1) spans.push_back(time);
    spans.back().to = time.to;
}

double in_hundredths(double seconds) { return std::round(100 * seconds) / 100; }

}  // namespace

void SignsOfPlay::see_cells(const FieldReading& reading) {
    const Board covered = either(reading.covered, last_.covered);
    const Board gained = without(without(reading.lit, last_.lit), covered);
    const Board lost = without(without(last_.lit, reading.lit), covered);
    if (!is_piece_sized(gained) || !is_piece_sized(lost)) return;
    const int row = lowest_row_of(gained);
    const unsigned columns = columns_of(gained);
    if (row <= lowest_row_of(lost) || row == fall_row_ || (columns & columns_of(lost)) == 0) return;
    if (gained.cell_count() == 1 && row - lowest_row_of(lost) != 4) return;  // only an upright I gains just one cell
    const bool beside = ((columns | columns << 1 | columns >> 1) & std::exchange(fall_columns_, columns)) != 0;
    const double seconds = reading.moment.seconds;
    if (!beside || row < fall_row_ || row > fall_row_ + kLongestStepRows || seconds > fall_.to + kLongestStepSeconds) {
        fall_.from = seconds;
        fall_steps_ = 0;
    }
    fall_.to = seconds;
    fall_row_ = row;
    if (++fall_steps_ == kStepsOfAFall) signs_.push_back({fall_, true, is_piece_sized(reading.lit)});
}

void SignsOfPlay::see_preview(const FieldReading& reading) {
    if (!reading.next) return;
    if (std::exchange(coming_preview_, reading.next) != reading.next) coming_since_ = reading.moment.seconds;
    if (reading.next == preview_ || reading.moment.seconds < coming_since_ + kSteadyPreviewSeconds) return;
    if (std::exchange(preview_, reading.next)) signs_.push_back({{coming_since_, reading.moment.seconds}});
}

void SignsOfPlay::see(const FieldReading& reading, bool masked) {
    // Blocks that cannot be made out pass for junk too, but they come a piece at a time.
    constexpr double kCellsASecond = 8;
    const int covered = reading.covered.cell_count();
    junk_ =
        std::min<double>(covered, junk_ + kCellsASecond * std::min(reading.moment.seconds - last_.moment.seconds, 0.2));
    under_cover_ = is_much_covered(reading.covered) && (under_cover_ || covered > junk_ + kColumns);
    if (masked || under_cover_) extend(covered_, {reading.moment.seconds, reading.moment.seconds});
    see_cells(reading);
    see_preview(reading);
    if (reading.lit != last_.lit) extend(stirring_, {reading.moment.seconds, reading.moment.seconds});
    last_ = reading;
}

void SignsOfPlay::note_cropped(TimeSpan time) { extend(cropped_, time); }

const char* SignsOfPlay::reason_for(TimeSpan time, bool play_showed, std::span<const TimeSpan> replays) const {
    const double much = (time.to - time.from) / 4;
    if (seconds_shared(time, cropped_) > much) return "some rows of the field are cropped or covered";
    if (seconds_shared(time, replays) > much) return "a replay or another game took its place";
    if (seconds_shared(time, covered_) > much) return "something covers the field";
    return play_showed ? "the field could not be made out" : "the picture skips, or shows something else";
}

// Its field was found late, or its cells were changing all the while and made no sense.
std::optional<double> SignsOfPlay::on_screen_before(const ReadSpan& first, std::span<const TimeSpan> replays) const {
    if (first.from_empty) return std::nullopt;
    if (unwatched_.to > unwatched_.from + kSecondsToFindAField && first.time.from < unwatched_.to + kLongestLull)
        return unwatched_.from;
    const auto stir = std::ranges::lower_bound(stirring_, first.time.from, {}, &TimeSpan::to);
    if (stir == stirring_.end() || stir->from > first.time.from - kSecondsToTakeUpAGame) return std::nullopt;
    return seconds_shared({stir->from, first.time.from}, replays) == 0 ? std::optional(stir->from) : std::nullopt;
}

std::vector<UnreadPart> SignsOfPlay::unread(std::span<const ReadSpan> read, std::span<const TimeSpan> replays) const {
    std::vector<UnreadPart> parts;
    const auto report = [&](TimeSpan time, bool play_showed) {
        parts.push_back({.from = in_hundredths(time.from),
                         .to = in_hundredths(std::max(time.to, time.from)),
                         .reason = reason_for(time, play_showed, replays)});
    };
    // A dark patch that was taken for a field may have a neighbour's preview.
    if (read.empty() && std::ranges::none_of(signs_, &Sign::fall)) return parts;
    auto sign = signs_.begin();
    for (std::size_t i = 0; i <= read.size(); ++i) {
        const TimeSpan between{i > 0 ? read[i - 1].time.to : -1, i < read.size() ? read[i].time.from : 1e18};
        std::vector<Sign> signs;
        for (; sign != signs_.end() && sign->time.to < between.to; ++sign) {
            const TimeSpan round{sign->time.from - 0.5, sign->time.to + 0.5};
            if (sign->time.from > between.from && seconds_shared(round, replays) == 0) signs.push_back(*sign);
        }
        if (const auto since = i == 0 && !read.empty() ? on_screen_before(read[0], replays) : std::nullopt; since) {
            report({*since, between.to}, true);
            continue;
        }
        if (i < read.size() && read[i].after_gap) {
            report(between, std::ranges::count_if(signs, &Sign::fall) >= kFewestFalls);
            continue;
        }
        for (auto first = signs.begin(), end = first; first != signs.end(); first = end) {
            for (++end; end != signs.end() && end->time.from < end[-1].time.to + kLongestLull;) ++end;
            const auto falls = std::count_if(first, end, [](const Sign& one) { return one.fall; });
            TimeSpan time{first->time.from, end[-1].time.to};
            const bool leads_in = i < read.size() && !read[i].from_empty && time.to > between.to - kLongestLull;
            const bool opens = leads_in && std::any_of(first, end, [](const Sign& one) { return one.first_piece; });
            if (!opens && falls < kFewestFalls && end - first - falls < kFewestPreviews) continue;
            if (i > 0 && time.from < between.from + kLongestLull) time.from = between.from;
            if (leads_in) time.to = between.to;
            report(time, true);
        }
    }
    return parts;
}

}  // namespace longbar
