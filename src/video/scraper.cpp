#include "video/scraper.hpp"

#include <algorithm>
#include <filesystem>

#include "host/record_files.hpp"
#include "video/decoder.hpp"
#include "vision/activity.hpp"
#include "vision/annotation.hpp"

namespace longbar {

namespace {

constexpr double kBatchSeconds = 0.5;
constexpr std::size_t kBatchBytes = 64 * kMegabyte;
constexpr std::size_t kBatchFrames = 120;
constexpr double kActivitySeconds = 60;
constexpr double kActivityStepSeconds = 0.06;
constexpr std::string_view kCutOff = "a field has some of its 20 rows cropped or covered";

// Keeps the frame that shows the most: fields first, then panels, then a stack of middling height.
class Highlight {
public:
    void offer(const DecodedFrame& frame, std::vector<FieldLayout> layouts) {
        constexpr int kFullEnough = 50;
        int merit = 0;
        for (const FieldLayout& layout : layouts) {
            const FieldReading reading = read_field(frame.timed.frame, layout);
            const ShownCounters& shown = reading.counters;
            const int panels = int{reading.next.has_value()} + int{shown.level[0].has_value()} +
                               int{shown.lines[0].has_value()} + int{shown.score[0].has_value()};
            merit += 1000 + 100 * panels + std::min(reading.lit.cell_count(), kFullEnough);
        }
        if (frame_ && merit <= merit_) return;
        frame_ = frame;
        layouts_ = std::move(layouts);
        merit_ = merit;
    }

    void describe(Scraped& scraped, bool with_preview) const {
        for (const FieldLayout& layout : layouts_)
            scraped.fields.push_back(read_still_field(frame_->timed.frame, layout));
        if (with_preview) scraped.preview = annotated(frame_->timed.frame, scraped.fields);
    }

private:
    std::optional<DecodedFrame> frame_;
    std::vector<FieldLayout> layouts_;
    int merit_ = 0;
};

Scraped scrape_still(const Frame& frame, const ScrapeOptions& options) {
    Scraped scraped{.is_still = true, .fields = read_still(frame, options.layout)};
    if (options.with_preview) scraped.preview = annotated(frame, scraped.fields);
    return scraped;
}

// Fills the batch up. Returns false when the video, or the part that was asked for, is over.
bool fill(std::vector<DecodedFrame>& batch, VideoDecoder& reader, const ScrapeOptions& options) {
    while (batch.empty() ||
           (batch.back().timed.moment.seconds - batch.front().timed.moment.seconds < kBatchSeconds - 0.02 &&
            batch.size() * batch.back().bytes < kBatchBytes && batch.size() < kBatchFrames)) {
        std::optional<DecodedFrame> frame = reader.next();
        if (!frame || (options.to_seconds && frame->timed.moment.seconds > *options.to_seconds)) return false;
        batch.push_back(std::move(*frame));
    }
    return true;
}

Scraped scrape_video(std::vector<DecodedFrame> batch, VideoDecoder& reader, const ScrapeOptions& options) {
    const double length = reader.length_seconds().value_or(options.to_seconds.value_or(0));
    const double span = std::min(length, options.to_seconds.value_or(length)) - options.from_seconds;
    Scraped scraped;
    VideoReader video_reader(options.layout);
    Highlight highlight;
    for (bool more = true; more && !scraped.games.stopped; batch.clear()) {
        more = fill(batch, reader, options);
        if (batch.empty()) break;
        std::vector<TimedFrame> frames(batch.size());
        std::ranges::transform(batch, frames.begin(), &DecodedFrame::timed);
        video_reader.watch(frames);
        highlight.offer(batch.back(), video_reader.fields_in_play());
        const double seconds = std::max(frames.back().moment.seconds - options.from_seconds, 0.0);
        const ScrapeProgress progress{span > 0 ? std::min(seconds / span, 1.0) : 0, frames.back().moment.seconds,
                                      video_reader.placements()};
        scraped.games.stopped = options.on_progress && !options.on_progress(progress);
    }
    scraped.games.records = video_reader.games();
    scraped.cut_off = video_reader.saw_cut_off_field();
    highlight.describe(scraped, options.with_preview);
    return scraped;
}

// Watches the first minute for fields without walls.
std::vector<FieldLayout> fields_by_activity(const std::string& path, const ScrapeOptions& options) {
    const auto reader = VideoDecoder::open(path, options.threads);
    if (!reader) return {};
    (*reader)->start_at(options.from_seconds);
    const double end = std::min(options.from_seconds + kActivitySeconds, options.to_seconds.value_or(1e9));
    Activity activity;
    double due = 0;
    for (std::optional<DecodedFrame> frame; (frame = (*reader)->next()) && frame->timed.moment.seconds < end;) {
        if (frame->timed.moment.seconds < due) continue;
        due = frame->timed.moment.seconds + kActivityStepSeconds;
        activity.add(frame->timed.frame);
        if (options.on_progress && !options.on_progress({.video_seconds = due})) return {};
    }
    std::vector<FieldLayout> layouts;
    for (const Rect field : activity.fields()) layouts.push_back({field});
    return layouts;
}

Result<Scraped> scrape_once(const std::string& path, const ScrapeOptions& options) {
    LONGBAR_TRY(reader, VideoDecoder::open(path, options.threads));
    reader->start_at(options.from_seconds);
    std::optional<DecodedFrame> first = reader->next();
    if (!first && options.from_seconds > 0)
        return fail("{}: it has no picture from {} s on", path, options.from_seconds);
    if (!first) LONGBAR_CHECK(at(path, reader->check_picture_size()));
    if (!first)
        return fail("{}: no picture of it could be decoded{}", path,
                    path == "-" ? "; an MP4 with its index at the end cannot come through a pipe" : "");
    LONGBAR_CHECK(at(path, check_layout_fits(options.layout, first->timed.frame)));
    std::vector<DecodedFrame> batch{*std::exchange(first, std::nullopt)};
    if (std::optional<DecodedFrame> second = reader->next(); second) batch.push_back(std::move(*second));
    Scraped scraped = batch.size() == 1 ? scrape_still(batch[0].timed.frame, options)
                                        : scrape_video(std::move(batch), *reader, options);
    for (GameRecord& record : scraped.games.records) record.origin = origin_of(path);
    if (scraped.cut_off && !scraped.games.records.empty())
        scraped.games.warnings.push_back(fmt::format("{}: {}, and was passed over", path, kCutOff));
    if (const auto damage = reader->damage(); damage)
        scraped.games.warnings.push_back(fmt::format("{}: {}", path, *damage));
    return scraped;
}

}  // namespace

Result<Scraped> scrape(const std::string& path, const ScrapeOptions& options) {
    LONGBAR_TRY(scraped, scrape_once(path, options));
    const bool fruitless =
        !scraped.is_still && !scraped.cut_off && !scraped.games.stopped && scraped.games.records.empty();
    std::error_code missing;
    if (!fruitless || !options.layout.empty() || path == "-" || !std::filesystem::is_regular_file(path, missing))
        return std::move(scraped);
    ScrapeOptions again = options;
    again.layout = fields_by_activity(path, options);
    return again.layout.empty() ? std::move(scraped) : scrape_once(path, again);
}

Result<std::vector<StillField>> fields_in_still(const std::string& path) {
    LONGBAR_TRY(scraped, scrape(path, {.threads = 1, .on_progress = [](const ScrapeProgress&) { return false; }}));
    if (!scraped.is_still) return fail("{}: it is a video; expected a single picture", path);
    LONGBAR_CHECK(check_found(path, scraped));
    return std::move(scraped.fields);
}

Status check_found(const std::string& path, const Scraped& scraped) {
    if (scraped.games.stopped || !scraped.games.records.empty() || (scraped.is_still && !scraped.fields.empty()))
        return {};
    const std::string damage =
        scraped.games.warnings.empty() ? "" : ", and" + scraped.games.warnings[0].substr(path.size() + 1);
    if (scraped.cut_off) return fail("{}: {}, so it cannot be read{}", path, kCutOff, damage);
    if (scraped.fields.empty())
        return fail("{}: no Tetris field was found in it{}; if there is one, give its place to `scrape --layout`", path,
                    damage);
    return fail("{}: it shows a Tetris field, but no placement could be followed{}", path, damage);
}

}  // namespace longbar
