#include "jobs/files/scraper.hpp"

#include <algorithm>
#include <filesystem>

#include "api/read_video.hpp"
#include "host/paths.hpp"
#include "video/decoder.hpp"
#include "vision/annotation.hpp"
#include "vision/fields/activity.hpp"

namespace longbar {

namespace {

constexpr double kActivitySeconds = 60;
constexpr double kActivityStepSeconds = 0.06;

// Keeps the frame that shows the most: fields first, then panels, then a stack of middling height.
class Highlight {
public:
    void offer(const HeldFrame& frame, std::vector<FieldLayout> layouts) {
        constexpr int kFullEnough = 30;
        int merit = 0;
        for (const FieldLayout& layout : layouts) {
            merit += layout.next ? 1100 : 1000;
            for (const Counter counter : kCounters) merit += layout.boxes(counter).empty() ? 0 : 100;
        }
        if (frame_ && merit + kFullEnough <= merit_) return;
        if (!layouts.empty()) {
            const FieldCells cells(read_cells({frame.timed.frame, layouts[0].warp}, layouts[0].field));
            merit += std::min(cells.lit.cell_count(), kFullEnough);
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
    std::optional<HeldFrame> frame_;
    std::vector<FieldLayout> layouts_;
    int merit_ = 0;
};

Scraped scrape_still(const std::string& path, const Frame& frame, const ScrapeOptions& options) {
    Scraped scraped{.is_still = true, .fields = read_still(frame, options.layout)};
    if (scraped.fields.empty()) scraped.found = api::no_field_in(path);
    if (options.with_preview) scraped.preview = annotated(frame, scraped.fields);
    return scraped;
}

Scraped scrape_video(const std::string& path, HeldFrame first, HeldFrame second, VideoDecoder& decoder,
                     const ScrapeOptions& options) {
    const double length = decoder.length_seconds().value_or(options.to_seconds.value_or(0));
    const double span = std::min(length, options.to_seconds.value_or(length)) - options.from_seconds;
    api::GameReader reader({path, options.layout});
    Highlight highlight;
    HeldFrame last = std::move(first);
    reader.add(last);
    bool stopped = false;
    for (std::optional frame = std::move(second); frame && !stopped; frame = decoder.next()) {
        const double seconds = frame->timed.moment.seconds;
        if (seconds > options.to_seconds.value_or(seconds)) break;
        last = std::move(*frame);
        if (!reader.add(last)) continue;
        highlight.offer(last, reader.fields());
        const double done = span > 0 ? std::clamp((seconds - options.from_seconds) / span, 0.0, 1.0) : 0;
        stopped = options.on_progress && !options.on_progress({done, seconds, reader.placements()});
    }
    Scraped scraped;
    if (Result<GamesRead> games = reader.finish(decoder.damage()); games) {
        scraped.games = std::move(*games);
    } else if (!stopped) {
        scraped.found = tl::unexpected(games.error());
    }
    scraped.games.stopped = stopped;
    scraped.cut_off = reader.saw_cut_off_field();
    highlight.offer(last, reader.fields());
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
    for (std::optional<HeldFrame> frame; (frame = (*reader)->next()) && frame->timed.moment.seconds < end;) {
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
    std::optional<HeldFrame> first = reader->next();
    if (!first && options.from_seconds > 0)
        return fail("{}: it has no picture from {} s on", path, options.from_seconds);
    if (!first) LONGBAR_CHECK(at(path, reader->check_picture_size()));
    if (!first)
        return fail("{}: no picture of it could be decoded{}", path,
                    path == "-" ? "; an MP4 with its index at the end cannot come through a pipe" : "");
    LONGBAR_CHECK(at(path, check_layout_fits(options.layout, first->timed.frame)));
    std::optional<HeldFrame> second = reader->next();
    if (!second) return scrape_still(path, first->timed.frame, options);
    return scrape_video(path, std::move(*first), std::move(*second), *reader, options);
}

}  // namespace

Result<Scraped> scrape(const std::string& path, const ScrapeOptions& options) {
    LONGBAR_TRY(scraped, scrape_once(path, options));
    const bool fruitless = !scraped.is_still && !scraped.found && !scraped.cut_off;
    std::error_code missing;
    if (!fruitless || !options.layout.empty() || path == "-" ||
        !std::filesystem::is_regular_file(native_path(path), missing))
        return std::move(scraped);
    ScrapeOptions again = options;
    again.layout = fields_by_activity(path, options);
    if (again.layout.empty()) return std::move(scraped);
    LONGBAR_TRY(unwalled, scrape_once(path, again));
    return unwalled.found || scraped.fields.empty() ? std::move(unwalled) : std::move(scraped);
}

Result<std::vector<StillField>> fields_in_still(const std::string& path) {
    LONGBAR_TRY(scraped, scrape(path, {.threads = 1, .on_progress = [](const ScrapeProgress&) { return false; }}));
    if (!scraped.is_still) return fail("{}: it is a video; expected a single picture", path);
    LONGBAR_CHECK(scraped.found);
    return std::move(scraped.fields);
}

}  // namespace longbar
