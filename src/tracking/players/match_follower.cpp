#include "tracking/players/match_follower.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <tuple>

#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

constexpr std::size_t kMaxPlayers = 16;
constexpr int kFewestToKeepSeat = 3;  // placements
constexpr std::size_t kPlacesRemembered = 16;
constexpr float kSamePlace = 0.03F;
constexpr double kFamiliar = 0.15;

// What speaks for a view being a player's.
constexpr double kOwnStack = 200;
constexpr double kOwnCounters = 40;
constexpr double kOwnView = 30;
constexpr double kOwnPlace = 25;
constexpr double kOwnRank = 10;
constexpr double kClearLead = 20;
constexpr double kLongestDoubt = 45;  // seconds

// 1 where a view's counters can follow a player's in the time between, -1 where they cannot, and 0 if it is open.
int counters_follow(const Follower& follower, const FieldView& view) {
    CounterVotes votes;
    for (const FieldReading& reading : view.readings) votes.add(reading.counters);
    const ShownCounters now = votes.winners();
    const auto [before, seconds] = follower.last_counters();
    if (view.readings.empty() || now.lines[0].value_or(0) + now.score[0].value_or(0) == 0) return 0;
    const double most_lines = 5 + 1.2 * (view.readings.back().moment.seconds - seconds);
    const bool lines_known = now.lines[0] && before.lines[0];
    const bool score_known = now.score[0] && before.score[0];
    if (score_known && *now.score[0] < *before.score[0]) return -1;
    if (!lines_known) return 0;
    const int lines = *now.lines[0] - *before.lines[0];
    const bool unpaid = score_known && *now.score[0] != kMaxoutScore && *now.score[0] - *before.score[0] < 40 * lines;
    return lines < 0 || lines > most_lines || unpaid ? -1 : 1;
}

double familiarity(const Follower& follower, const FieldView& view) {
    if (view.readings.empty()) return 0;
    return std::max(follower.familiarity(view.readings.back()),
                    follower.familiarity(view.readings[view.readings.size() / 2]));
}

// A low stack may have changed in the frames before a cut, which the follower is yet to see.
double resemblance_across_cut(const FieldView& left, const FieldView& view) {
    double best = 0;
    for (const FieldReading& before : left.readings) {
        const Board stack = below_first_empty_row(before.lit);
        for (const FieldReading& reading : view.readings) {
            if (reading.moment.frame > before.moment.frame)
                best = std::max(best, resemblance(Evidence(reading), stack));
        }
    }
    return best;
}

const FieldView* view_with(std::span<const FieldView> views, std::optional<int> id) {
    const auto view = std::ranges::find(views, id, [](const FieldView& one) { return std::optional(one.id); });
    return view == views.end() ? nullptr : &*view;
}

// It counts as in play for a moment longer, as it would through the flash of a tetris.
bool has_just_vanished(const FieldView* view) {
    if (view->readings.empty()) return false;
    const auto junk_in = [](const FieldReading& reading) {
        if (!reading.sights) return std::ptrdiff_t{reading.covered.cell_count()};
        return std::ranges::count_if(*reading.sights, [](const CellSight& sight) { return sight.junk > 127; });
    };
    const FieldReading& last = view->readings.back();
    return last.covered.cell_count() == kCells || junk_in(last) > junk_in(view->readings[0]) + kColumns ||
           (rows_of(last.lit) == 0 && rows_of(view->readings[0].lit) != 0);
}

}  // namespace

MatchFollower::MatchFollower(std::size_t given_fields, const Prices& prices)
    : fixed_(given_fields > 0), prices_(prices) {
    for (std::size_t i = 0; i < given_fields; ++i)
        seats_.push_back({.follower = Follower(prices), .number = static_cast<int>(i) + 1});
}

bool MatchFollower::Place::is_near(Place other) const { return std::hypot(x - other.x, y - other.y) < kSamePlace; }

bool MatchFollower::Seat::has_been_at(Place place) const {
    return std::ranges::any_of(places, [&](Place own) { return own.is_near(place); });
}

bool MatchFollower::Seat::has_been_at(const FieldView& field) const {
    return view == field.id || has_been_at(Place{field.x, field.y});
}

double MatchFollower::Seat::claim_to(const FieldView& field, const FieldView* left) const {
    // A low stack proves little, but one misread counter must not take a game from whoever is following it.
    const bool goes_on = view == field.id && !field.readings.empty() && follower.goes_on_in(field.readings.front());
    const double across = left != nullptr && !left->in_play ? resemblance_across_cut(*left, field) : 0;
    return kOwnStack * std::max(familiarity(follower, field), across) +
           kOwnCounters * (goes_on ? 1 : counters_follow(follower, field)) + (view == field.id ? kOwnView : 0) +
           (has_been_at(field) ? kOwnPlace : 0);
}

// For each seat, the view in play that is theirs. Seats are added for newcomers.
std::vector<const FieldView*> MatchFollower::views_by_seat(std::span<const FieldView> views) {
    std::vector<const FieldView*> seated(seats_.size());
    std::vector<const FieldView*> open;
    for (const FieldView& view : views) {
        if (view.in_play && !(close_up_ && close_up_->view.id == view.id)) open.push_back(&view);
    }
    std::ranges::sort(open, {}, [](const FieldView* view) { return Place{view->x, view->y}.rank(); });
    const std::vector<const FieldView*> ranked = open;
    const auto holder = [&](const FieldView* view) {
        return static_cast<std::size_t>(std::ranges::find(seats_, view->id, &Seat::view) - seats_.begin());
    };
    const auto held = static_cast<std::size_t>(
        std::ranges::count_if(open, [&](const FieldView* view) { return holder(view) < seats_.size(); }));
    if (held == seats_.size() && held == open.size()) {
        // Everyone is where they were, unless two have changed places.
        const auto strangers = std::ranges::count_if(
            open, [&](const FieldView* view) { return familiarity(seats_[holder(view)].follower, *view) < kFamiliar; });
        for (const FieldView* view : open) seated[holder(view)] = view;
        if (strangers < 2) return seated;
        std::ranges::fill(seated, nullptr);
    }
    struct Claim {
        double strength;
        std::size_t seat;
        const FieldView* view;
    };
    std::vector<Claim> claims;
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
        const auto rank =
            std::ranges::count_if(seats_, [&](const Seat& other) { return other.rank < seats_[seat].rank; });
        for (std::size_t i = 0; i < ranked.size(); ++i) {
            const double in_order = kOwnRank / static_cast<double>(1 + std::abs(rank - static_cast<std::ptrdiff_t>(i)));
            const double strength = seats_[seat].claim_to(*ranked[i], view_with(views, seats_[seat].view));
            // While the scene stays, a field in a new place is a newcomer's unless something says otherwise.
            if (held == 0 || strength >= kOwnCounters || seats_[seat].has_been_at(*ranked[i]))
                claims.push_back({strength + in_order, seat, ranked[i]});
        }
    }
    std::ranges::stable_sort(claims, std::greater(), &Claim::strength);
    if (held == 0 && ranked.size() == 1 && claims.size() > 1 &&
        waits_in_doubt(*ranked[0], claims[0].seat, claims[0].strength - claims[1].strength))
        return seated;
    for (const auto& [strength, seat, view] : claims) {
        if (seated[seat] == nullptr && std::erase(open, view) > 0) seated[seat] = view;
    }
    // What turns up as a field vanishes may be that player's, which the next frames will tell.
    if (held > 0 && std::ranges::any_of(ranked, has_just_vanished)) return seated;
    for (const FieldView* view : open) {
        // In a long recording, things that looked like a field for a moment would take up all the seats.
        std::size_t seat = seats_.size() < kMaxPlayers ? seats_.size() : 0;
        while (seat < seats_.size() &&
               (seated[seat] != nullptr || seats_[seat].follower.placements() >= kFewestToKeepSeat))
            ++seat;
        if (seat == kMaxPlayers) break;
        seats_.resize(std::max(seats_.size(), seat + 1));
        seated.resize(seats_.size());
        seats_[seat] = {Follower(prices_)};
        if (view->scene_since && !view->readings.empty())
            seats_[seat].follower.note_unwatched({*view->scene_since, view->readings.front().moment.seconds});
        seated[seat] = view;
    }
    return seated;
}

bool MatchFollower::waits_in_doubt(const FieldView& view, std::size_t seat, double lead) {
    const auto is_playing = [](const Seat& one) { return one.follower.placements() >= kFewestToKeepSeat; };
    if (lead >= kClearLead || close_up_ || view.readings.empty() || std::ranges::count_if(seats_, is_playing) < 2 ||
        std::ranges::any_of(seats_, [&](const Seat& one) { return one.has_been_at(view); }))
        return false;
    close_up_ = {view, seat};
    return true;
}

// Its game is known again in the place of the player whose it is.
void MatchFollower::settle_close_up(std::span<const FieldView> views) {
    std::vector<FieldReading>& readings = close_up_->view.readings;
    const FieldView* own = view_with(views, close_up_->view.id);
    if (own != nullptr) readings.insert(readings.end(), own->readings.begin(), own->readings.end());
    const auto is_other = [&](const FieldView& view) { return view.in_play && &view != own; };
    const bool patient = readings.back().moment.seconds < readings.front().moment.seconds + kLongestDoubt;
    if (own != nullptr && patient && std::ranges::none_of(views, is_other)) return;
    Follower trial(prices_);
    for (const FieldReading& reading : readings) trial.see(reading);
    std::size_t seat = close_up_->likeliest_seat;
    double best = kFamiliar / 4;
    for (const FieldView& view : views | std::views::filter(is_other)) {
        const auto there = std::ranges::find_if(seats_, [&](const Seat& one) { return one.has_been_at(view); });
        if (const double likeness = familiarity(trial, view); there != seats_.end() && likeness > best)
            std::tie(seat, best) = std::pair(there - seats_.begin(), likeness);
    }
    // The frames in hand are followed as usual.
    if (own != nullptr) readings.resize(readings.size() - own->readings.size());
    take_place(seats_[seat], close_up_->view, 1);
    follow(seats_[seat], nullptr, close_up_->view);
    close_up_.reset();
}

void MatchFollower::take_place(Seat& seat, const FieldView& view, std::size_t crowd) {
    if (seat.view != view.id) {
        if (seat.places.size() == kPlacesRemembered) seat.places.erase(seat.places.begin() + 1);
        seat.places.push_back({view.x, view.y});
        seat.view = view.id;
        seat.follower.forget_look();
        seat.view_since = view.readings.empty() ? 0 : view.readings.front().moment.seconds;
    }
    if (crowd > seat.crowd) std::tie(seat.crowd, seat.rank) = std::pair(crowd, Place{view.x, view.y}.rank());
}

// Up to the cut, the game is still in the place that it `left`.
void MatchFollower::follow(Seat& seat, const FieldView* left, const FieldView& view) {
    if (view.cut_off) return seat.follower.see_cropped(view.readings, seat.view_since);
    seat.mirrored = seat.mirrored || (view.mirrored && view.in_play);
    auto reading = view.readings.begin();
    for (const FieldReading& old :
         left != nullptr && !left->cut_off ? std::span(left->readings) : std::span<const FieldReading>()) {
        while (reading != view.readings.end() && reading->moment.frame < old.moment.frame) ++reading;
        if (reading == view.readings.end() || seat.follower.familiarity(old) <= seat.follower.familiarity(*reading))
            break;
        seat.follower.see(old);
        if (reading->moment.frame == old.moment.frame) ++reading;
    }
    for (; reading != view.readings.end(); ++reading) seat.follower.see(*reading);
}

void MatchFollower::see(std::span<const FieldView> views) {
    if (fixed_) {
        for (Seat& seat : seats_) {
            if (const FieldView* view = view_with(views, seat.number - 1); view != nullptr)
                follow(seat, nullptr, *view);
        }
        return;
    }
    for (Seat& seat : seats_) {
        if (seat.view && std::ranges::count(views, seat.view, &FieldView::retracts) > 0)
            seat.follower.forget_since(seat.view_since);
    }
    if (close_up_) settle_close_up(views);
    const std::vector<const FieldView*> seated = views_by_seat(views);
    const auto crowd = static_cast<std::size_t>(std::ranges::count_if(views, &FieldView::in_play));
    for (std::size_t i = 0; i < seats_.size(); ++i) {
        Seat& seat = seats_[i];
        const FieldView* before = view_with(views, seat.view);
        if (seated[i] != nullptr) {
            take_place(seat, *seated[i], crowd);
            follow(seat, before == seated[i] ? nullptr : before, *seated[i]);
        } else if (before != nullptr && before->in_play) {
            seat.view.reset();  // another player has it now
        } else if (before != nullptr && !close_up_) {
            follow(seat, nullptr, *before);
        } else if (before != nullptr && !before->cut_off) {
            // Only up to the cut, so that the close-up can still come after it.
            for (const FieldReading& reading : before->readings) {
                if (seat.follower.familiarity(reading) < kFamiliar / 4) break;
                seat.follower.see(reading);
            }
        }
    }
    for (const FieldView& view : views) {
        if (view.vacant) watch_vacancy(view, crowd);
    }
}

void MatchFollower::watch_vacancy(const FieldView& view, std::size_t crowd) {
    const Place place{view.x, view.y};
    auto vacancy = std::ranges::find_if(vacancies_, [&](const Vacancy& known) { return known.place.is_near(place); });
    if (vacancy == vacancies_.end()) vacancy = vacancies_.insert(vacancy, {place});
    for (const FieldReading& reading : view.readings) {
        if (reading.moment.seconds <= vacancy->seen_until) continue;
        vacancy->seen_until = reading.moment.seconds;
        vacancy->signs.see(reading);
    }
    vacancy->crowd = std::max(vacancy->crowd, crowd);
}

// Where all the known players were in sight elsewhere, pieces that fell in a well were one more player's.
void MatchFollower::seat_unread_players(std::vector<Followed>& followed, std::vector<bool>& playing) {
    const auto known = static_cast<std::size_t>(std::ranges::count(playing, true));
    for (const Vacancy& vacancy : vacancies_) {
        const auto was_there = [&](const Seat& seat) { return seat.has_been_at(vacancy.place); };
        std::vector<UnreadPart> unread = vacancy.signs.unread({}, {});
        if (unread.empty() || vacancy.crowd < known || std::ranges::any_of(seats_, was_there)) continue;
        seats_.push_back({.places = {vacancy.place}, .rank = vacancy.place.rank()});
        followed.push_back({.unread = std::move(unread)});
        playing.push_back(true);
    }
}

std::int64_t MatchFollower::placements() const {
    std::int64_t count = 0;
    for (const Seat& seat : seats_) count += seat.follower.placements();
    return count;
}

void MatchFollower::number_players(const std::vector<bool>& playing) {
    std::vector<std::size_t> order(seats_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t seat) { return seats_[seat].rank; });
    int last = 0;
    for (const Seat& seat : seats_) last = std::max(last, seat.number);
    for (const std::size_t seat : order) {
        if (playing[seat] && seats_[seat].number == 0) seats_[seat].number = ++last;
    }
}

GameNews MatchFollower::take_news() {
    GameNews news;
    for (Seat& seat : seats_) {
        std::vector<GameRecord> games = seat.follower.take_ended();
        const std::size_t ended = games.size();
        std::ranges::move(seat.follower.take_progress(), std::back_inserter(games));
        if (!games.empty() && seat.number == 0) number_players(std::vector<bool>(seats_.size(), true));
        for (GameRecord& game : games) {
            game.player = seat.number;
            for (const Turn& turn : game.turns) {
                // The time of a lock is told more exactly once the next piece has been seen.
                constexpr double kLeastSecondsBetweenLocks = 0.16;
                if (*turn.seconds < seat.told_until + kLeastSecondsBetweenLocks || turn.board == seat.told_board)
                    continue;
                news.turns.push_back({seat.number, game.game, turn});
                std::tie(seat.told_until, seat.told_board) = std::pair(*turn.seconds, turn.board);
            }
        }
        std::move(games.begin(), games.begin() + static_cast<std::ptrdiff_t>(ended), std::back_inserter(news.ended));
    }
    return news;
}

GamesRead MatchFollower::finish() {
    if (close_up_) settle_close_up({});
    std::vector<Followed> followed;
    std::vector<bool> playing;
    for (Seat& seat : seats_) {
        followed.push_back(seat.follower.finish());
        playing.push_back(!followed.back().games.empty() || !followed.back().unread.empty());
    }
    seat_unread_players(followed, playing);
    number_players(playing);
    GamesRead games;
    for (int player = 1; player <= std::ssize(seats_); ++player) {
        const auto seat = std::ranges::find(seats_, player, &Seat::number);
        if (seat == seats_.end()) continue;
        Followed& own = followed[seat - seats_.begin()];
        own.mirrored = own.mirrored || seat->mirrored;
        add_player(games, player, std::move(own));
    }
    return games;
}

}  // namespace longbar
