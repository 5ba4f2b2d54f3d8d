#include "tracking/players/follower.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "records/games_read.hpp"
#include "tracking/cell_sets.hpp"
#include "tracking/games/continuity.hpp"

namespace longbar {

namespace {

constexpr std::size_t kStacksRemembered = 48;
constexpr int kMostCellsCovered = 160;
constexpr double kStillnessThatEnds = 3;  // seconds, at the top
constexpr double kLongestFrameStep = 0.25;

bool shows_curtain(const FieldReading& reading) {
    return (either(reading.lit, reading.covered).full_rows() & rows_of(reading.lit) & row_bit(0)) != 0;
}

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
        FieldReading shown = reading;
        shown.lit = without(reading.lit, reading.covered);
        signs_.see(shown);
        if (const StackFollower::Track track = stacks_.see(shown); track) pass_on(*track);
        if (is_much_covered(shown.covered) || stacks_.present().masked) signs_.note_covered(seconds);
    }
    if (has_topped_out(seconds)) {
        flush();
        sorter_.end_game();
    }
    collect();
}

// A live picture should not have to wait for the next game to learn that this one is over.
bool Follower::has_topped_out(double seconds) {
    if (const PieceTrack& track = stacks_.present(); track.arrival && !track.flight.empty() && !track.masked) {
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

void Follower::pass_on(const PieceTrack& track) {
    if (track.arrival) {
        ++settled_placements_;
        last_settled_ = track;
        recent_stacks_.push_back(track.stack);
        if (recent_stacks_.size() > kStacksRemembered) recent_stacks_.pop_front();
    }
    if (std::optional<Stretch> stretch = builder_.add(track); stretch) sorter_.add(std::move(*stretch));
}

void Follower::flush() {
    for (const StackFollower::Track& track : stacks_.past()) pass_on(*track);
    pass_on(stacks_.present());
    if (std::optional<Stretch> stretch = builder_.close(true); stretch) sorter_.add(std::move(*stretch));
    stacks_ = {};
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
    return settled_placements_ + (stacks_.present().arrival ? 1 : 0) +
           std::ranges::count_if(stacks_.past(), [](const auto& track) { return track->arrival.has_value(); });
}

const PieceTrack* Follower::last_followed() const {
    if (stacks_.present().arrival && stacks_.present().spawn) return &stacks_.present();
    const auto& past = stacks_.past();
    const auto track =
        std::find_if(past.rbegin(), past.rend(), [](const auto& one) { return one->arrival && one->spawn; });
    return track != past.rend() ? track->get() : last_settled_ ? &*last_settled_ : nullptr;
}

std::pair<ShownCounters, double> Follower::last_counters() const {
    const PieceTrack* track = last_followed();
    return track != nullptr ? std::pair(track->shown(), track->last_seen.seconds) : std::pair(ShownCounters{}, 0.0);
}

double Follower::familiarity(const FieldReading& reading) const {
    double best = 0;
    const auto compare = [&](const Board& stack) { best = std::max(best, resemblance(reading, stack)); };
    const auto compare_track = [&](const PieceTrack& track) {
        compare(track.stack);
        if (Board locked = track.stack; track.rest) {
            lock_piece(locked, track.rest->placement, RuleSet::Nes);
            compare(locked);
        }
    };
    if (stacks_.present().arrival || placements() == 0) compare_track(stacks_.present());
    for (const StackFollower::Track& track : stacks_.past()) {
        if (track->arrival) compare_track(*track);
    }
    std::ranges::for_each(recent_stacks_, compare);
    return best;
}

bool Follower::goes_on_in(const FieldReading& reading) const {
    const PieceTrack& track = stacks_.present();
    return track.arrival && rows_of(track.stack) != 0 && fit_to(reading, track.stack).errors == 0;
}

std::vector<GameRecord> Follower::take_progress() {
    const PieceTrack& present = stacks_.present();
    const int proof =
        int{present.spawn.has_value()} + int{present.flight_seen} + int{present.seen_exactly} + int{present.wipe_seen};
    if (std::exchange(progress_taken_, {placements(), proof}) == std::pair(placements(), proof)) return {};
    StretchBuilder builder = builder_;
    GameSorter sorter = sorter_;
    const auto sort = [&](std::optional<Stretch> stretch) {
        if (stretch) sorter.add(std::move(*stretch));
    };
    for (const StackFollower::Track& track : stacks_.past()) sort(builder.add(*track));
    sort(builder.add(present));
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
