#include "api/read_video.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "records/games_read.hpp"

namespace longbar::api {

namespace {

constexpr std::size_t kBatchBytes = std::size_t{64} << 20;
constexpr std::size_t kBatchFrames = 120;
constexpr double kFrameSlack = 0.02;

std::string describe(const VideoDamage& damage) {
    if (!damage.cut_off) return "it is damaged or cut off at " + clock_time(damage.seconds);
    if (!damage.length) return "it is cut off at " + clock_time(damage.seconds);
    return fmt::format("it is cut off at {} of {}", clock_time(damage.seconds), clock_time(*damage.length));
}

}  // namespace

GameReader::GameReader(ReadVideoRequest request)
    : request_(std::move(request)), video_(request_.layout), match_(request_.layout.size()) {}

bool GameReader::add(HeldFrame frame) {
    batch_.push_back(std::move(frame));
    const double span = batch_.back().timed.moment.seconds - batch_.front().timed.moment.seconds;
    const bool full = span >= request_.batch_seconds - kFrameSlack || batch_.size() >= kBatchFrames ||
                      batch_.size() * batch_.back().bytes >= kBatchBytes;
    if (full) read_batch();
    return full;
}

void GameReader::read_batch() {
    if (batch_.empty()) return;
    std::vector<TimedFrame> frames(batch_.size());
    std::ranges::transform(batch_, frames.begin(), &HeldFrame::timed);
    const std::vector<FieldView> views = video_.watch(frames);
    saw_field_ = saw_field_ || std::ranges::any_of(views, &FieldView::in_play);
    saw_cut_off_field_ = saw_cut_off_field_ || std::ranges::any_of(views, &FieldView::cut_off);
    match_.see(views);
    batch_.clear();
}

GameNews GameReader::take_news() {
    GameNews news = match_.take_news();
    for (GameRecord& record : news.ended) record.origin = short_name(request_.path);
    gave_news_ = gave_news_ || !news.ended.empty();
    return news;
}

Result<GamesRead> GameReader::finish(std::optional<VideoDamage> damage) {
    read_batch();
    GamesRead games = match_.finish();
    if (games.records.empty() && !gave_news_) {
        const std::string also = damage ? ", and " + describe(*damage) : "";
        if (saw_cut_off_field_) {
            return fail("{}: a field has some of its 20 rows cropped or covered, so it cannot be read{}", request_.path,
                        also);
        }
        if (!saw_field_) return no_field_in(request_.path, also);
        return fail("{}: it shows a Tetris field, but no placement could be followed{}", request_.path, also);
    }
    if (damage) games.warnings.insert(games.warnings.begin(), describe(*damage));
    for (GameRecord& record : games.records) record.origin = short_name(request_.path);
    return as_read_from(request_.path, std::move(games));
}

tl::unexpected<Error> no_field_in(const std::string& path, std::string_view also) {
    return fail(ErrorCode::NoField, {{"file", path}, {"also", std::string(also)}},
                "{}: no Tetris field was found in it{}; if there is one, give its place to `scrape --layout`", path,
                also);
}

}  // namespace longbar::api
