#include "tracking/games/game_sorter.hpp"

#include <algorithm>

#include "core/notation.hpp"
#include "records/game_mode.hpp"
#include "tracking/cell_sets.hpp"
#include "tracking/games/continuity.hpp"
#include "tracking/games/counters.hpp"
#include "tracking/games/dark_levels.hpp"
#include "tracking/games/game_variant.hpp"

namespace longbar {

namespace {

using Keys = std::vector<std::uint64_t>;
using Kind = Continuity::Kind;

constexpr std::size_t kGamesRemembered = 3;
constexpr std::size_t kTurnsRemembered = 2000;
constexpr std::size_t kMostTurnsUnknown = 20;  // in a row within a replay, having fallen into a gap
constexpr std::size_t kLongestOpeningReplay = 25;
constexpr double kLongestInterlude = 30;  // seconds
constexpr std::size_t kTurnsThatProveAStack = 12;
constexpr std::size_t kTurnsThatProveAFloor = 4;
constexpr std::size_t kFewestTurns = 4;

// Of the latest turns, in order.
Keys keys_of(std::span<const Stretch> game) {
    Keys keys;
    for (auto stretch = game.rbegin(); stretch != game.rend() && keys.size() < kTurnsRemembered; ++stretch) {
        for (auto turn = stretch->turns.rbegin(); turn != stretch->turns.rend() && keys.size() < kTurnsRemembered;
             ++turn)
            keys.push_back(key_of(turn->board, turn->placement));
    }
    std::ranges::reverse(keys);
    return keys;
}

// How many of a stretch's first turns show a game's again. Only a replay that runs up to the present goes on for long.
std::size_t replayed_turns(const Stretch& stretch, const Keys& game, bool is_open) {
    std::size_t end = 0;
    std::size_t telling = 0;  // a nearly empty field may well come twice
    bool up_to_present = false;
    for (std::size_t i = 0; i < stretch.turns.size() && i < end + kMostTurnsUnknown && !up_to_present; ++i) {
        const std::uint64_t key = key_of(stretch.turns[i].board, stretch.turns[i].placement);
        const bool tells = stretch.turns[i].board.cell_count() >= 8;
        if ((!tells && i != end) || std::ranges::count(game, key) == 0) continue;
        end = i + 1;
        telling += tells ? 1 : 0;
        up_to_present = is_open && key == game.back();
    }
    if (up_to_present && (telling > 0 || end > 1)) return end;
    const std::size_t count = stretch.turns.size();
    return telling >= std::min<std::size_t>(count, 2) && count < end + kMostTurnsUnknown ? count : 0;
}

// A title screen that is left alone plays one recorded game, from level 0.
bool is_title_demo(const Stretch& stretch) {
    constexpr std::string_view kPieceLetters = "TJTSZJTSZJSZ";
    constexpr std::size_t kFewestThatTell = 4;
    const auto turns = std::span(stretch.turns).first(std::min(stretch.turns.size(), kPieceLetters.size()));
    const auto letter = [](const Turn& turn) { return letter_of(turn.placement.piece()); };
    return stretch.opens_game() && turns.size() >= kFewestThatTell && turns[0].level.value_or(0) == 0 &&
           std::ranges::equal(turns, kPieceLetters.substr(0, turns.size()), {}, letter);
}

// It began on an empty field, or has gone on through a clear for too long to stand on a misread stack.
bool is_confirmed(const Stretch& stretch) {
    const auto clears = [](const Turn& turn) { return rows_cleared(turn) > 0; };
    return stretch.starts_empty() ||
           (stretch.turns.size() >= kTurnsThatProveAStack && std::ranges::any_of(stretch.turns, clears));
}

// Pieces and lines leave an even number of blocks, so one of these is misread, unless the game began with some.
bool is_odd(const Stretch& stretch) {
    return stretch.turns.front().board.cell_count() % 2 != 0 && !stretch.counts_down && !stretch.has_odd_mode();
}

// Which of two stretches that cannot both be true is to go.
bool is_weaker(const Stretch& one, const Stretch& other) {
    if (is_odd(one) != is_odd(other)) return is_odd(one) && (!is_confirmed(one) || is_confirmed(other));
    return !is_confirmed(one) && (is_confirmed(other) || one.turns.size() <= other.turns.size());
}

// A piece that was only seen at rest may still have been slid away, unless it lay for as long as it takes to fall a
// row.
bool last_has_locked(const Stretch& stretch) {
    const Turn& last = stretch.turns.back();
    return !stretch.last_rest || !last.level || *stretch.last_rest > (gravity_at(*last.level).frames - 1) * kNtscFrame;
}

// The same, where the game is seen again later: unless rows were cleared meanwhile, the piece must still be there.
bool last_is_borne_out(const Stretch& stretch, const Stretch& later) {
    if (!stretch.last_rest || stretch.turns.size() == 1) return true;
    const Turn& last = stretch.turns.back();
    const Turn& first = later.turns.front();
    if (is_within(stretch.last_stack(), first.board) && last_has_locked(stretch)) return true;
    return last.level && last_has_locked(stretch) && *stretch.last_rest < 0.7 && last.lines != first.lines;
}

// A counter is held against the last stretch in which all were believed, so one that stays wrong stays in doubt.
void carry_doubts(std::span<const Stretch> game, Stretch& stretch) {
    const auto trusted = std::find_if(game.rbegin(), game.rend(),
                                      [](const Stretch& one) { return !one.doubts_lines && !one.doubts_score; });
    if (trusted == game.rend()) return;
    const Continuity continuity = continuity_of(*trusted, stretch);
    const bool astray = continuity.kind == Kind::OtherGame;
    stretch.doubts_lines = stretch.doubts_lines || (astray ? game.back().doubts_lines : continuity.doubts_lines);
    stretch.doubts_score = stretch.doubts_score || (astray ? game.back().doubts_score : continuity.doubts_score);
}

// Where a game that had just cleared its field gave way to the next, only the counters show a break. 0 if none does.
std::size_t unseen_restart(const Stretch& stretch) {
    const auto lines_at = [&](std::size_t turn) { return likeliest(stretch.evidence[turn].shown.lines); };
    for (std::size_t turn = 1; turn + 2 < stretch.turns.size(); ++turn) {
        if (rows_of(stretch.turns[turn].board) != 0) continue;
        const auto score = likeliest(stretch.evidence[turn + 1].shown.score);
        const bool unscored = score ? *score < clear_points(1, 0) : true;
        if (lines_at(turn + 1) == 0 && lines_at(turn + 2) == 0 && unscored) return turn;
    }
    return 0;
}

}  // namespace

// An instant replay shows turns that are known. Where it runs up to the present, the rest of the stretch is new.
bool GameSorter::drop_replayed(Stretch& stretch) {
    const bool of_interlude = replayed_turns(stretch, keys_of(interlude_), true) > 0;
    const std::vector<Stretch>& playing = of_interlude ? interlude_ : open_;
    const Keys known = keys_of(playing);
    std::size_t repeated = replayed_turns(stretch, known, true);
    if (stretch.opens_game() && repeated > 0) {
        // With a seed, two games can open alike.
        const Keys keys = keys_of({&stretch, 1});
        const auto [own, other] = std::ranges::mismatch(keys, known);
        const bool just_begun = known.size() <= kLongestOpeningReplay && !is_topped_out(playing.back().last_stack());
        if (!just_begun || (own == keys.end()) == (other == known.end())) repeated = 0;
    }
    if (repeated == 0 && !stretch.opens_game() &&
        (open_.empty() || continuity_of(open_.back(), stretch).kind == Kind::OtherGame)) {
        const auto shows = [&](const Keys& game) { return replayed_turns(stretch, game, false) > 0; };
        if (std::ranges::any_of(earlier_, shows)) repeated = stretch.turns.size();
    }
    if (is_title_demo(stretch)) repeated = stretch.turns.size();
    if (repeated == 0) return false;
    replays.push_back({stretch.from_seconds(), *stretch.turns[repeated - 1].seconds});
    stretch.drop_first(repeated);
    return stretch.turns.empty();
}

// False if the stretch is of another game.
bool GameSorter::join(std::vector<Stretch>& game, Stretch& stretch) {
    while (!game.empty()) {
        Stretch& last = game.back();
        const Continuity continuity = continuity_of(last, stretch);
        if (continuity.kind == Kind::OtherGame) return false;
        if (continuity.kind == Kind::Seamless) {
            last.append(std::move(stretch));
            settle_counters({&last, 1});
            return true;
        }
        if (last.last_rest && last.turns.size() > 1 && !last_is_borne_out(last, stretch)) {
            last.keep_first(last.turns.size() - 1);
            continue;
        }
        if (continuity.kind == Kind::Contradiction && is_weaker(stretch, last)) return true;
        if (continuity.kind == Kind::Contradiction && is_weaker(last, stretch)) {
            game.pop_back();
            continue;
        }
        carry_doubts(game, stretch);
        break;
    }
    game.push_back(std::move(stretch));
    return true;
}

void GameSorter::add(Stretch stretch) {
    while (const std::size_t turn = unseen_restart(stretch)) {
        Stretch first = stretch;
        first.keep_first(turn);
        first.evidence.back() = {};
        first.turns.back().next.reset();
        sort(std::move(first));
        stretch.drop_first(turn);
        stretch.evidence.front().shown = {};
    }
    sort(std::move(stretch));
}

void GameSorter::sort(Stretch stretch) {
    ++stretches_;
    settle_counters({&stretch, 1});
    for (Stretch& part : parts_in_full_sight(stretch)) {
        if (!drop_replayed(part)) give_to_a_game(std::move(part));
    }
}

void GameSorter::give_to_a_game(Stretch stretch) {
    // A banner can pass for a floor, but few pieces happen to land on it.
    const bool floored = stretch.turns.front().board.full_rows() != 0;
    const bool was_floored = !open_.empty() && open_.back().turns.back().board.full_rows() != 0;
    if (floored && !was_floored && stretch.turns.size() < kTurnsThatProveAFloor) return;
    if (stretch.opens_game()) a_type_ = !stretch.counts_down;
    if ((a_type_ || stretch.turns.front().lines > 0) && is_odd(stretch) && !is_confirmed(stretch)) return;
    const bool interrupted = !interlude_.empty();
    if (!interrupted || !join(interlude_, stretch)) {
        if (join(open_, stretch)) {
            if (interrupted) replays.push_back({interlude_.front().from_seconds(), interlude_.back().to_seconds()});
            interlude_.clear();
            return;
        }
        if (interrupted) {
            close_open_game();
            open_ = std::exchange(interlude_, {});
        }
        interlude_.push_back(std::move(stretch));
    }
    const bool lasts = interlude_.back().to_seconds() - interlude_.front().from_seconds() > kLongestInterlude;
    if (lasts || interlude_.front().opens_game()) {
        close_open_game();
        open_ = std::exchange(interlude_, {});
    }
}

void GameSorter::end_game() {
    close_open_game();
    open_ = std::exchange(interlude_, {});
    close_open_game();
}

void GameSorter::forget_since(double seconds) {
    for (std::vector<Stretch>* game : {&open_, &interlude_}) {
        for (Stretch& stretch : *game) {
            stretch.keep_first(
                std::ranges::count_if(stretch.turns, [&](const Turn& turn) { return turn.seconds < seconds; }));
        }
        std::erase_if(*game, [](const Stretch& stretch) { return stretch.turns.empty(); });
    }
}

void GameSorter::close_open_game() {
    std::vector<Stretch> game = std::exchange(open_, {});
    if (game.empty()) return;
    earlier_.push_back(keys_of(game));
    if (earlier_.size() > kGamesRemembered) earlier_.erase(earlier_.begin());
    mirrored_ = is_mirrored(game).value_or(mirrored_);
    if (mirrored_) std::ranges::for_each(game, unmirror);
    std::optional<std::int64_t> final_score = settle_counters(game);
    if (Stretch& last = game.back(); !last_has_locked(last) && last.turns.size() > 1) {
        final_score = last.turns.back().score;
        last.keep_first(last.turns.size() - 1);
    }
    // Scraps that never last may stand on misread stacks. They count only where nothing else was seen.
    const auto is_scrap = [](const Stretch& stretch) { return stretch.turns.size() < kFewestTurns; };
    if (std::ranges::all_of(game, is_scrap) && !game.front().starts_empty() && stretches_ > 1) return;

    SortedGame& sorted = games.emplace_back();
    sorted.mirrored = mirrored_;
    sorted.record = {.game = ++count_,
                     .final_score = final_score,
                     .pal = is_pal(game),
                     .b_type = std::ranges::any_of(game, &Stretch::counts_down)};
    for (Stretch& stretch : game) {
        const bool after_gap = stretch.turns.front().after_gap = !sorted.record.turns.empty();
        sorted.spans.push_back({{stretch.from_seconds(), stretch.to_seconds()}, after_gap, stretch.opens_game()});
        std::ranges::move(stretch.turns, std::back_inserter(sorted.record.turns));
    }
}

}  // namespace longbar
