#include "tracking/players/follower.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/text.hpp"
#include "records/game_mode.hpp"
#include "records/games_read.hpp"
#include "tracking/cell_sets.hpp"
#include "tracking/games/continuity.hpp"

namespace longbar {

namespace {

constexpr std::size_t kStacksRemembered = 48;
constexpr int kMostCellsCovered = 160;
constexpr double kStillnessThatEnds = 3;  // seconds, at the top
constexpr double kLongestFrameStep = 0.25;
constexpr float kMostErrorsInALesson = 2.5F;

// Where there are no pixels, the curtain is rows of blocks.
bool shows_curtain(const FieldReading& reading) { return (reading.lit.full_rows() & row_bit(0)) != 0; }

}  // namespace

void add_player(GamesRead& games, int player, Followed followed) {
    for (GameRecord& record : followed.games) record.player = player;
    for (UnreadPart& part : followed.unread) part.player = player;
    if (followed.mirrored && !followed.games.empty())
        games.warnings.push_back(fmt::format("the picture of player {} is mirrored, and was turned round", player));
    if (const auto count = std::ssize(followed.replays); count > 0) {
        games.warnings.push_back(fmt::format("{} of player {} left out, {} {}", counted(count, "replay"), player,
                                             count == 1 ? "at" : "the first at", clock_time(followed.replays[0].from)));
    }
    std::ranges::move(followed.games, std::back_inserter(games.records));
    std::ranges::move(followed.unread, std::back_inserter(games.unread));
}

void Follower::see(const FieldReading& reading) {
    const auto [frame, seconds] = reading.moment;
    if (last_moment_ && (seconds < last_moment_->seconds || frame < last_moment_->frame)) return;
    const double step = last_moment_ ? seconds - last_moment_->seconds : 0;
    last_moment_ = reading.moment;
    if (reading.covered.cell_count() <= kMostCellsCovered && !shows_curtain(reading)) {
        if (step > 0 && step < kLongestFrameStep) {
            frame_steps_ += step;
            ++steps_;
        }
        const Evidence seen = look_.weigh(reading);
        if (const auto track = decoder_.see(seen); track) pass_on(*track);
        const Decoder::Hypothesis& best = decoder_.best();
        const bool masked = rows_of(best.mask) != 0;
        signs_.see(seen, masked);
        if (!masked && best.fit.errors - best.fit.strays < kMostErrorsInALesson) {
            const bool kept_its_place = best.track.arrival && best.filled == best.track.stack;
            look_.learn(seen, best.track.stack, kept_its_place ? cells_of(*best.track.arrival) : Board{}, best.fit);
        }
    }
    if (has_topped_out(seconds)) {
        flush();
        sorter_.end_game();
    }
    collect();
}

// A live picture should not have to wait for the next game to learn that this one is over.
bool Follower::has_topped_out(double seconds) {
    if (const PieceTrack& track = decoder_.best().track;
        track.arrival && !track.flight.empty() && rows_of(decoder_.best().mask) == 0) {
        const bool blocked = is_topped_out(track.rest ? either(track.stack, track.flight.back().cells) : track.stack);
        blocked_since_ = blocked ? std::optional(track.flight.back().seconds) : std::nullopt;
    } else if (track.piece.value && rows_of(track.stack) == 0) {
        blocked_since_.reset();  // the next game is here already
    }
    return blocked_since_ && seconds > *blocked_since_ + kStillnessThatEnds;
}

void Follower::forget_since(double since_seconds) {
    flush();
    sorter_.forget_since(since_seconds);
    std::erase_if(ended_, [&](const GameRecord& game) { return game.turns.front().seconds >= since_seconds; });
    std::erase_if(read_, [&](const ReadSpan& span) { return span.time.from >= since_seconds; });
}

void Follower::see_cropped(std::span<const FieldReading> readings, double since_seconds) {
    if (readings.empty()) return;
    forget_since(since_seconds);
    for (const FieldReading& reading : readings) signs_.see(reading);
    signs_.note_cropped({since_seconds, readings.back().moment.seconds});
}

void Follower::pass_on(const DecodedTrack& decoded) {
    if (decoded.track->arrival) {
        ++settled_placements_;
        last_settled_ = decoded.track;
        recent_stacks_.push_back(decoded.track->stack);
        if (recent_stacks_.size() > kStacksRemembered) recent_stacks_.pop_front();
    }
    if (std::optional<Stretch> stretch = builder_.add(decoded); stretch) sorter_.add(std::move(*stretch));
}

void Follower::flush() {
    for (const DecodedTrack& decoded : decoder_.unsettled()) pass_on(decoded);
    if (std::optional<Stretch> stretch = builder_.close(true); stretch) sorter_.add(std::move(*stretch));
    decoder_ = Decoder(prices_);
    blocked_since_.reset();
}

void Follower::collect() {
    for (SortedGame& game : sorter_.games) {
        if (steps_ > 0) game.record.frame_seconds = frame_steps_ / static_cast<double>(steps_);
        ended_.push_back(std::move(game.record));
        read_.insert(read_.end(), game.spans.begin(), game.spans.end());
        mirrored_ = mirrored_ || game.mirrored;
    }
    sorter_.games.clear();
}

std::int64_t Follower::placements() const {
    const auto& past = decoder_.best().past;
    const bool unsettled_arrival = !past.empty() && past.front().track->arrival;
    return settled_placements_ + int{unsettled_arrival} + std::ranges::count_if(past, &Decoder::Step::key);
}

const PieceTrack* Follower::last_followed() const {
    const auto is_followed = [](const PieceTrack& track) { return track.arrival && track.spawn; };
    if (is_followed(decoder_.best().track)) return &decoder_.best().track;
    for (const Decoder::Step& step : std::views::reverse(decoder_.best().past)) {
        if (is_followed(*step.track)) return step.track.get();
    }
    return last_settled_.get();
}

std::pair<ShownCounters, double> Follower::last_counters() const {
    const PieceTrack* track = last_followed();
    return track != nullptr ? std::pair(track->shown(), track->last_seen.seconds) : std::pair(ShownCounters{}, 0.0);
}

double Follower::familiarity(const FieldReading& reading) const {
    const Evidence seen(reading);
    double best = 0;
    const auto compare = [&](const Board& stack) { best = std::max(best, resemblance(seen, stack)); };
    const auto compare_track = [&](const PieceTrack& track) {
        compare(track.stack);
        if (Board locked = track.stack; track.rest) {
            lock_above_floor(locked, track.rest->placement);
            compare(locked);
        }
    };
    if (decoder_.best().track.arrival || placements() == 0) compare_track(decoder_.best().track);
    for (const Decoder::Step& step : decoder_.best().past) {
        if (step.track->arrival) compare_track(*step.track);
    }
    std::ranges::for_each(recent_stacks_, compare);
    return best;
}

bool Follower::goes_on_in(const FieldReading& reading) const {
    const PieceTrack& track = decoder_.best().track;
    return track.arrival && rows_of(track.stack) != 0 && Evidence(reading).fit(track.stack).errors == 0;
}

std::vector<GameRecord> Follower::take_progress() {
    const std::vector<DecodedTrack> unsettled = decoder_.unsettled();
    const PieceTrack& present = *unsettled.back().track;
    const int proof = int{present.spawn.has_value()} + int{present.wipe_seen} + int{present.least_errors < 1} +
                      static_cast<int>(std::ranges::count_if(unsettled, &DecodedTrack::sure));
    if (std::exchange(progress_taken_, {placements(), proof}) == std::pair(placements(), proof)) return {};
    StretchBuilder builder = builder_;
    GameSorter sorter = sorter_;
    const auto sort = [&](std::optional<Stretch> stretch) {
        if (stretch) sorter.add(std::move(*stretch));
    };
    for (const DecodedTrack& decoded : unsettled) sort(builder.add(decoded));
    sort(builder.close(false));
    sorter.end_game();
    std::vector<GameRecord> games;
    games.reserve(sorter.games.size());
    for (SortedGame& game : sorter.games) games.push_back(std::move(game.record));
    return games;
}

std::vector<GameRecord> Follower::take_ended() { return std::exchange(ended_, {}); }

Followed Follower::finish() {
    flush();
    sorter_.end_game();
    collect();
    return {take_ended(), signs_.unread(read_, sorter_.replays), sorter_.replays, mirrored_};
}

}  // namespace longbar
