#include "tracking/recording.hpp"

#include <algorithm>
#include <deque>

#include "support/boards.hpp"
#include "tracking/cell_sets.hpp"

namespace longbar {

namespace {

bool is_same(const Turn& a, const Turn& b) { return a.placement == b.placement && look_alike(a.board, b.board); }

template <class T>
void count_counter(std::optional<T> read, std::optional<T> truth, Tally& tally) {
    tally.counters += read ? 1 : 0;
    tally.wrong_counters += read && read != truth ? 1 : 0;
}

// Opaque, and read as nothing, as blocks, or as what it is.
void add_banner(Recording& recording, Random& random, double from) {
    const int kind = random.below(3);
    const Column rows = ((Column{1} << random.between(2, 4)) - 1) << (random.chance(0.6) ? 0 : random.between(8, 12));
    const Board pattern = random_board(random, kRows);
    recording.spoil(from, from + 2 + 2 * random.uniform(), [&](FieldReading& reading) {
        for (int x = 0; x < kColumns; ++x) {
            reading.lit.columns[x] = (reading.lit.columns[x] & ~rows) | (kind == 1 ? pattern.columns[x] & rows : 0);
            reading.covered.columns[x] = kind == 2 ? rows : 0;
        }
    });
}

}  // namespace

PlayedGame styled_game(const Style& style, std::uint64_t seed) {
    static const auto kPlayer = load_player("dt10").value();
    Console console = Console::start(style.rules, seed, style.start);
    Bot bot(*kPlayer, style.rules);
    Scorekeeper keeper(style.rules, style.start.lines);
    PlayedGame played;
    Random random(seed);
    for (int closing = 0; closing < 5;) {
        played.scenes.push_back(scene_of(console));
        const bool done = played.turns.size() >= style.pieces;
        if (console.game_over() || (done && !style.tops_out)) ++closing;
        if (console.game_over()) continue;
        const bool falls = console.state == PlayState::Control;
        Buttons buttons = done ? Buttons{0} : bot.press(console);
        if (done && random.chance(0.05)) buttons = random.chance(0.5) ? button::kA : button::kLeft;
        const bool aimed = done || (bot.target() && inputs_between(console.falling, *bot.target()) == 0);
        if (style.pushes_down && falls && aimed && buttons == 0 && console.falling.y > 0) buttons = button::kDown;
        console.step(buttons);
        if (const auto turn = keeper.watch(console); turn) played.turns.push_back(*turn);
    }
    if (console.game_over()) played.scenes.resize(played.scenes.size() + 60, played.scenes.back());
    return played;
}

const PlayedGame& steady_game() {
    static const PlayedGame kGame = played_game(18, 1, 60);
    return kGame;
}

FieldReading reading_of(const Scene& scene) {
    FieldReading reading{.next = scene.next};
    for (int cell = 0; cell < kCells; ++cell) {
        if (scene.blocks[cell] != 0) reading.lit.fill(cell / kColumns, cell % kColumns);
    }
    reading.counters = {{level_digits(scene.level)}, {static_cast<int>(scene.lines)}, {static_cast<int>(scene.score)}};
    return reading;
}

Recording& Recording::play(const PlayedGame& game, std::size_t from, std::size_t to) {
    const bool goes_on = std::exchange(playing_, &game) == &game && from > 0;
    if (!goes_on) games.emplace_back();
    to = std::min(to, game.scenes.size());
    for (Turn turn : game.turns) {
        if (goes_on && std::cmp_less(turn.frame, from) && std::cmp_greater_equal(turn.frame, played_to_))
            cut_out.emplace_back(turn).seconds = seconds();
        if (std::cmp_less(turn.frame, from) || std::cmp_greater_equal(turn.frame, to)) continue;
        turn.seconds = seconds() + static_cast<double>(turn.frame - static_cast<std::int64_t>(from)) / 60;
        games.back().push_back(turn);
    }
    played_to_ = to;
    for (std::size_t frame = from; frame < to; ++frame) frames_.push_back(reading_of(game.scenes[frame]));
    return *this;
}

Recording& Recording::hold(const FieldReading& reading, double seconds) {
    frames_.insert(frames_.end(), static_cast<std::size_t>(60 * seconds), reading);
    return *this;
}

Recording& Recording::pause(double seconds) {
    FieldReading lettering;
    for (int column = 3; column < 8; ++column) lettering.lit.fill(9, column);
    return hold(lettering, seconds);
}

Recording& Recording::curtain() {
    FieldReading reading = frames_.back();
    for (int row = 0; row < kRows; ++row) {
        for (int column = 0; column < kColumns; ++column) reading.lit.fill(row, column);
        hold(reading, 4.1 / 60);
    }
    return hold(reading, 1);
}

// Lettering where the field was, a blinking cursor, and cells on the edge of being read as lit.
Recording& Recording::menu(double seconds) {
    const Board lettering = random_board(random_, 14);
    for (int frame = 0; frame < 60 * seconds; ++frame) {
        FieldReading& reading = frames_.emplace_back(FieldReading{.lit = lettering});
        if (frame / 4 % 2 == 0) reading.lit.columns[frame / 30 % 8] |= row_bit(3) | row_bit(4);
        reading.lit.columns[random_.below(kColumns)] ^= row_bit(random_.between(10, kRows - 1));
    }
    return *this;
}

Recording& Recording::replay(double from, double to, int slowness) {
    for (auto frame = static_cast<std::size_t>(60 * from); frame < static_cast<std::size_t>(60 * to); ++frame) {
        const FieldReading reading = frames_[frame];
        frames_.insert(frames_.end(), slowness, reading);
    }
    return *this;
}

Recording& Recording::spoil(double from, double to, const std::function<void(FieldReading&)>& change) {
    const auto end = static_cast<std::size_t>(60 * std::min(to, seconds()));
    for (auto frame = static_cast<std::size_t>(60 * from); frame < end; ++frame) change(frames_[frame]);
    return *this;
}

FieldReadings Recording::filmed(double rate, double speed) const {
    FieldReadings readings;
    for (std::int64_t frame = 0;; ++frame) {
        const double seconds = static_cast<double>(frame) / rate;
        const auto shown = static_cast<std::size_t>(60 * speed * seconds + 1e-6);
        if (shown >= frames_.size()) return readings;
        readings.emplace_back(frames_[shown]).moment = {frame, seconds};
    }
}

Followed followed(const FieldReadings& readings) {
    Follower follower;
    for (const FieldReading& reading : readings) follower.see(reading);
    return follower.finish();
}

Tally tally(const Recording& recording, const Followed& read) {
    const auto in = [](const std::vector<Turn>& turns, const Turn& turn) {
        return std::ranges::find_if(turns, [&](const Turn& other) {
            // A pause or a replay between a lock and the next spawn leaves the time of the lock open.
            const double slack = turn.board.cell_count() == 0 ? 2 : 20;
            return std::abs(*turn.seconds - *other.seconds) < slack && is_same(turn, other);
        });
    };
    Tally tally;
    for (const GameRecord& record : read.games) {
        for (const Turn& turn : record.turns)
            tally.wrong += in(recording.cut_out, turn) == recording.cut_out.end() ? 1 : 0;
    }
    for (std::size_t game = 0; game < recording.games.size(); ++game) {
        const std::vector<Turn>& turns = recording.games[game];
        for (const Turn& truth : turns) {
            ++tally.placements;
            const auto record =
                std::ranges::find_if(read.games, [&](auto& one) { return in(one.turns, truth) != one.turns.end(); });
            if (record == read.games.end()) {
                const auto tells = [&](const UnreadPart& part) {
                    return part.from - 1 < truth.seconds && truth.seconds < part.to + 1;
                };
                // Nothing bears out a piece that the picture is cut just after or before, or that locks out of sight.
                const bool at_an_end = &truth == &turns.back() || &truth == &turns.front();
                tally.lost_in_silence += at_an_end || std::ranges::any_of(read.unread, tells) ? 0 : 1;
                continue;
            }
            const Turn& found = *in(record->turns, truth);
            --tally.wrong;
            tally.found += std::cmp_equal(record->game, game + 1) ? 1 : 0;
            count_counter(found.level, truth.level, tally);
            count_counter(found.lines, truth.lines, tally);
            count_counter(found.score, truth.score, tally);
            tally.wrong_next += found.next && found.next != truth.next ? 1 : 0;
        }
    }
    return tally;
}

Recording evening(std::uint64_t seed) {
    Random random(seed);
    Recording recording;
    std::deque<PlayedGame> games;
    for (int count = random.between(10, 12); count > 0; --count) {
        const int level = std::array{5, 9, 12, 15, 18, 18, 18, 19, 19, 29}[random.below(10)];
        const Style style{.rules = {.start_level = level, .limits = {.tap_hz = level < 29 ? 12 : 30}},
                          .pieces = static_cast<std::size_t>(random.between(30, 90)),
                          .tops_out = random.chance(0.6),
                          .pushes_down = level < 10 || random.chance(0.2)};
        const PlayedGame& game = games.emplace_back(styled_game(style, random.next()));
        const std::size_t event = game.scenes.size() * random.between(40, 80) / 100;
        const double start = recording.seconds();
        recording.play(game, 0, event);
        const double now = recording.seconds();
        const int kind = random.below(8);
        if (kind <= 1) recording.pause(1 + 5 * random.uniform());
        if (kind == 2) recording.replay(std::max(now - 7, start + 2), now, random.between(1, 2));
        const std::size_t end = game.scenes.size() - (style.tops_out ? 0 : random.below(60));
        recording.play(game, kind == 3 ? event + random.between(5, 150) : event, end);
        if (kind == 4) add_banner(recording, random, now - 3);
        const double over = recording.seconds();
        if (style.tops_out) recording.curtain();
        if (style.tops_out && random.chance(0.2)) recording.replay(over - 7, over);
        if (style.tops_out || random.chance(0.6)) recording.menu(1 + 6 * random.uniform());
    }
    return recording;
}

}  // namespace longbar
