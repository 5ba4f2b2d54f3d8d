#include <atomic>
#include <cmath>
#include <nlohmann/json.hpp>

#include "arena/arena.hpp"
#include "arena/statistics.hpp"
#include "core/text.hpp"
#include "game_flags.hpp"
#include "host/progress.hpp"
#include "host/record_files.hpp"
#include "long_run.hpp"

namespace longbar::cli {

namespace {

struct Entry {
    std::string name;
    SeriesResult series;
    double seconds = 0;
};

std::string with_interval(Estimate estimate) {
    if (std::abs(estimate.mean) < 1000) return fmt::format("{:.1f} ± {:.1f}", estimate.mean, estimate.ci95);
    return fmt::format("{} ± {}", with_commas(std::llround(estimate.mean)), with_commas(std::llround(estimate.ci95)));
}

Json json_of(const Entry& entry, const Entry& first, RuleSet set) {
    const Summary summary = summarize(entry.series.games, set);
    Json json{{"player", entry.name},
              {"games", summary.games},
              {"pieces", summary.pieces},
              {"mean_score", summary.score.mean},
              {"score_ci95", summary.score.ci95},
              {"mean_lines", summary.lines.mean},
              {"lines_ci95", summary.lines.ci95},
              {"tetris_rate", summary.tetris_rate},
              {"maxout_rate", summary.maxout_rate},
              {"topout_rate", summary.topout_rate},
              {"seconds", entry.seconds}};
    if (&entry == &first) return json;
    for (const auto& [name, measure] :
         {std::pair("score", &GameResult::score), std::pair("lines", &GameResult::lines)}) {
        const Estimate difference = paired_difference(entry.series.games, first.series.games, measure);
        json[fmt::format("{}_difference", name)] = difference.mean;
        json[fmt::format("{}_difference_ci95", name)] = difference.ci95;
    }
    return json;
}

void print_table(const std::vector<Entry>& entries, const Series& series) {
    constexpr std::string_view kRow = "{:<14} {:>24} {:>24} {:>8} {:>8} {:>8}\n";
    const RuleSet set = series.rules.set;
    const auto percent = [](double rate) { return fmt::format("{:.1f}%", 100 * rate); };
    print(fmt::format("{} games, {}; means with 95% intervals\n", with_commas(static_cast<std::int64_t>(series.games)),
                      describe(series.rules)));
    print(fmt::format(kRow, "player", "score", "lines", "tetris", "max-out", "top-out"));
    for (const Entry& entry : entries) {
        const Summary summary = summarize(entry.series.games, set);
        print(fmt::format(kRow, entry.name, set == RuleSet::Research ? "-" : with_interval(summary.score),
                          with_interval(summary.lines), percent(summary.tetris_rate), percent(summary.maxout_rate),
                          percent(summary.topout_rate)));
    }
    for (const Entry& entry : std::span(entries).subspan(1)) {
        const Estimate difference =
            paired_difference(entry.series.games, entries.front().series.games, &GameResult::score);
        print(fmt::format("{} minus {}, on the same {}: {} {}\n", entry.name, entries.front().name,
                          series.on_console ? "seeds" : "pieces", with_interval(difference),
                          set == RuleSet::Research ? "lines" : "points"));
    }
}

std::vector<GameRecord> take_records(std::vector<Entry>& entries, std::uint64_t seed) {
    std::vector<GameRecord> records;
    for (Entry& entry : entries) {
        for (GameRecord& record : entry.series.records) {
            record.origin = fmt::format("{}, seed {}", entry.name, seed);
            record.player = static_cast<int>(&entry - entries.data()) + 1;
            record.final_score = entry.series.games[record.game - 1].score;
            records.push_back(std::move(record));
        }
    }
    return records;
}

// Lets a run stop itself.
struct Stoppable : Executor {
    explicit Stoppable(Executor& executor) : inner(executor) {}
    void for_each(std::size_t count, const Task& task) override { inner.for_each(count, task); }
    int threads() const override { return inner.threads(); }
    bool stopping() const override { return stopped || inner.stopping(); }

    Executor& inner;
    std::atomic<bool> stopped = false;
};

template <class Entries, class State>
void transfer(Entries& entries, State& state) {
    for (auto& entry : entries) {
        state(entry.seconds);
        state.size_of(entry.series.games);
        for (auto& game : entry.series.games) {
            state(game.score, game.lines, game.pieces, game.tetrises, game.level, game.ending);
        }
    }
}

class ArenaCommand : public Command {
public:
    Flags flags() override {
        return game_.flags() +
               Flags{
                   {"--games", &games_, "Games for each player", Range{1, kMaxGames}},
                   {"--console", &console_, "Play frame by frame, with the NES's own piece generator"},
                   record_flag(record_path_),
               } +
               run_.flags() + Flags{json_flag(json_)};
    }

    Status run() override {
        LONGBAR_TRY(rules, game_.rules());
        if (console_ && rules.set != RuleSet::Nes) return fail("--console needs nes rules");
        LONGBAR_CHECK(check_record_output(record_path_));
        LONGBAR_TRY(players, game_.load_players(rules));

        const Series series{rules, game_.seed, static_cast<std::size_t>(games_), console_, !record_path_.empty()};
        LONGBAR_CHECK(run_.begin(identity(players, series)));
        if (series.record && run_.has_checkpoint()) return fail("--record needs one rank and no checkpoint");
        LONGBAR_TRY(entries, play(players, series));
        LONGBAR_CHECK(run_.finish("; the games that end first are the short ones, so there is no fair mean"));
        if (!run_.leads()) return {};
        if (series.record) LONGBAR_CHECK(write_records(record_path_, take_records(entries, series.seed)));
        if (json_) {
            Json listed = Json::array();
            for (const Entry& entry : entries) listed.push_back(json_of(entry, entries.front(), rules.set));
            print_json({{"rules", describe(rules)}, {"seed", series.seed}, {"players", listed}});
        } else {
            print_table(entries, series);
        }
        return {};
    }

private:
    RunIdentity identity(const std::vector<NamedPlayer>& players, const Series& series) const {
        RunIdentity known = identity_of("arena", players, game_);
        known.settings.emplace_back("--rules", describe(series.rules));
        known.settings.emplace_back("--games", std::to_string(series.games));
        known.settings.emplace_back("--console", console_ ? "given" : "not given");
        return known;
    }

    Result<std::vector<Entry>> play(const std::vector<NamedPlayer>& players, const Series& series) {
        std::vector<Entry> entries;
        entries.reserve(players.size());
        for (const NamedPlayer& named : players) entries.push_back({named.name});
        LONGBAR_CHECK(run_.resume([&](StateReader& reader) {
            transfer(entries, reader);
            for (const Entry& entry : entries) reader.expect(entry.series.games.size() <= series.games);
            return reader.finish();
        }));
        const auto save = [&] { return run_.save([&](StateWriter& writer) { transfer(entries, writer); }); };
        for (std::size_t index = 0; index < players.size(); ++index) {
            while (entries[index].series.games.size() < series.games && run_.goes_on()) {
                if (run_.save_due()) LONGBAR_CHECK(save());
                LONGBAR_CHECK(play_round(*players[index].player, series, entries[index]));
            }
        }
        LONGBAR_CHECK(save());
        return entries;
    }

    // Without a checkpoint, one round plays all games. With one, rounds grow by a quarter of what is done.
    Status play_round(const Player& player, const Series& series, Entry& entry) {
        const Stopwatch clock;
        std::vector<GameResult>& played = entry.series.games;
        const auto most_recorded = static_cast<std::int64_t>(most_turns_in(record_path_));
        Stoppable executor(run_.executor());
        std::atomic<std::int64_t> games = std::ssize(played);
        const SeriesProgress progress = [&](int more_games, std::int64_t more_pieces) {
            const std::int64_t done = std::min<std::int64_t>(games += more_games * run_.ranks().size(), games_);
            if (series.record && pieces_ + more_pieces > most_recorded) executor.stopped = true;
            run_.show(fmt::format("{}: {} of {} games, {} pieces", entry.name, done, games_,
                                  with_commas(pieces_ += more_pieces * run_.ranks().size())),
                      game_.players.size() > 1 ? 0 : static_cast<double>(done) / games_);
        };
        if (run_.has_checkpoint()) {
            const std::size_t first = played.size();
            const std::size_t count =
                std::min(std::max<std::size_t>(4 * run_.workers(), first / 4), series.games - first);
            const auto more = share_out<GameResult>(run_.ranks(), executor, count, [&](std::size_t game) {
                return play_game(player, series, first + game, nullptr, executor, progress);
            });
            if (more) played.insert(played.end(), more->begin(), more->end());
            if (!more) run_.stop();
        } else {
            entry.series = play_series(player, series, executor, progress);
            if (executor.stopping()) run_.stop();
        }
        entry.seconds += clock.seconds();
        if (!executor.stopped) return {};
        return fail("{}: it holds at most {} placements; lower --games or --max-lines", record_path_,
                    with_commas(most_recorded));
    }

    GameFlags game_;
    int games_ = 100;
    bool console_ = false;
    std::string record_path_;
    LongRun run_;
    std::atomic<std::int64_t> pieces_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> arena_command() { return std::make_unique<ArenaCommand>(); }

}  // namespace longbar::cli
