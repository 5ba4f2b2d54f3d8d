#include "api/arena.hpp"

#include <atomic>

#include "api/batch_player.hpp"
#include "api/json.hpp"
#include "api/recorded_series.hpp"
#include "api/run_identity.hpp"
#include "arena/statistics.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "records/csv.hpp"

namespace longbar::api {

namespace {

using Entry = ArenaResult::Entry;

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

void add_series(RunIdentity& identity, const Series& series) {
    const GameStart& start = series.start;
    identity.add_rules(series.rules);
    identity.add_switch("--console", series.on_console);
    identity.add_switch("--gym-seeds", series.gym_seeds);
    identity.settings["--games"] = std::to_string(series.games);
    if (start.is_under_way()) {
        identity.settings["--board"] = format_board(start.board);
        identity.settings["--lines"] = std::to_string(start.lines);
    }
    if (start.score > 0) identity.settings["--score"] = std::to_string(start.score);
    if (start.piece) identity.settings["--piece"] = letter_of(*start.piece);
    if (start.next) identity.settings["--next"] = letter_of(*start.next);
    if (start.gym_seed) identity.settings["--gym-seed"] = name_of(*start.gym_seed);
}

class Tournament {
public:
    Tournament(ArenaResult& result, LongRun& run, std::int64_t recorded_turns)
        : series_(result.series), entries_(result.entries), run_(run), recorded_turns_(recorded_turns) {}

    Status play(std::span<const NamedPlayer> players, const RunIdentity& identity) {
        LONGBAR_CHECK(run_.resume(identity, [&](StateReader& reader) {
            transfer(entries_, reader);
            for (Entry& entry : entries_) {
                reader.expect(entry.series.games.size() <= series_.games);
                for (GameResult& game : entry.series.games) game.first_lines = series_.start.lines;
            }
            return reader.finish();
        }));
        const auto save = [&] { return run_.save(identity, [&](StateWriter& writer) { transfer(entries_, writer); }); };
        for (std::size_t index = 0; index < players.size(); ++index) {
            while (entries_[index].series.games.size() < series_.games && run_.goes_on()) {
                if (run_.save_due()) LONGBAR_CHECK(save());
                play_round(*players[index].player, entries_[index]);
            }
        }
        run_.end_work();
        return save();
    }

private:
    // Without a checkpoint, one round plays all games. With one, rounds grow by a quarter of what is done.
    void play_round(const Player& player, Entry& entry) {
        const double start = run_.seconds();
        std::vector<GameResult>& played = entry.series.games;
        Executor& executor = run_.context();
        const auto all_games = static_cast<std::int64_t>(series_.games);
        const std::int64_t ranks = run_.cluster().size();
        std::atomic<std::int64_t> games = std::ssize(played);
        const SeriesProgress progress = [&](int more_games, std::int64_t more_pieces) {
            const std::int64_t done = std::min<std::int64_t>(games += more_games * ranks, all_games);
            const std::int64_t pieces = pieces_ += more_pieces * ranks;
            run_.show(fmt::format("{}: {} of {}, {}", entry.player, done, counted(all_games, "game"),
                                  counted(pieces, "piece")),
                      entries_.size() > 1 ? 0 : static_cast<double>(done) / static_cast<double>(all_games));
        };
        const std::int64_t room = recorded_turns_ - pieces_;
        if (const BatchPlayer* together = as_batch_player(player); together != nullptr && room <= 0) {
            play_together(*together, played, progress);
        } else if (run_.checkpoint().empty()) {
            entry.series = room > 0 ? play_recorded(player, series_, room, executor, progress)
                                    : play_series(player, series_, executor, progress);
            if (executor.stopping()) run_.stop();
        } else {
            const std::size_t first = played.size();
            const std::size_t count =
                std::min(std::max<std::size_t>(4 * run_.workers(), first / 4), series_.games - first);
            const auto one = [&](std::size_t game) {
                return play_game(player, series_, first + game, nullptr, executor, progress);
            };
            auto more = ranks > 1 ? share_out<GameResult>(run_.cluster(), executor, count, one)
                                  : play_games(player, series_, first, count, executor, progress);
            if (ranks == 1 && executor.stopping()) more.reset();
            if (more) played.insert(played.end(), more->begin(), more->end());
            if (!more) run_.stop();
        }
        entry.seconds += run_.seconds() - start;
    }

    void play_together(const BatchPlayer& player, std::vector<GameResult>& played, const SeriesProgress& progress) {
        const std::size_t first = played.size();
        const std::size_t round = run_.checkpoint().empty() ? series_.games : std::max(4 * player.batch(), first / 4);
        std::vector<GameResult> more(std::min(round, series_.games - first));
        player.play({series_, first, more, [](std::size_t) { return nullptr; },
                     [&](std::size_t, int games, std::int64_t pieces) { progress(games, pieces); }});
        if (run_.goes_on()) played.insert(played.end(), more.begin(), more.end());
    }

    const Series& series_;
    std::vector<Entry>& entries_;
    LongRun& run_;
    std::int64_t recorded_turns_;
    std::atomic<std::int64_t> pieces_ = 0;
};

Json json_of(const Entry& entry, const Entry& first, const Rules& rules) {
    const Summary summary = summarize(entry.series.games, rules.set);
    const auto interval = [&](const Estimate& of) { return summary.games > 1 ? Json(of.ci95) : Json(); };
    Json json{{"player", entry.player},
              {"games", summary.games},
              {"pieces", summary.pieces},
              {"mean_score", summary.score.mean},
              {"score_ci95", interval(summary.score)},
              {"mean_lines", summary.lines.mean},
              {"lines_ci95", interval(summary.lines)},
              {"tetris_rate", summary.tetris_rate},
              {"maxout_rate", summary.maxout_rate},
              {"goal_rate", rules.goal ? goal_rate(entry.series.games, *rules.goal) : summary.maxout_rate},
              {"topout_rate", summary.topout_rate},
              {"seconds", entry.seconds}};
    if (&entry == &first) return json;
    for (const auto& [name, measure] :
         {std::pair("score", &GameResult::score), std::pair("lines", &GameResult::lines)}) {
        const Estimate difference = paired_difference(entry.series.games, first.series.games, measure);
        json[fmt::format("{}_difference", name)] = difference.mean;
        json[fmt::format("{}_difference_ci95", name)] = interval(difference);
    }
    return json;
}

}  // namespace

Flags ArenaRequest::flags() {
    return game.flags() + start.flags() +
           Flags{
               {"--games", &games, "Games for each player", Range{1, kMaxGames}},
               {"--gym-seeds", &gym_seeds, "Deal each game TetrisGYM's pieces, for a seed drawn from --seed"},
               {"--console", &console, "Play frame by frame, with the NES's own piece generator"},
           } +
           checkpoint_flags(checkpointing);
}

Result<ArenaResult> arena(ArenaRequest request, std::span<const NamedPlayer> players, Context& context,
                          std::int64_t recorded_turns) {
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_TRY(rules, request.game.rules());
    if (request.console && rules.set != RuleSet::Nes) return fail("--console needs nes rules");
    if (request.gym_seeds && rules.set == RuleSet::Research) return fail("--gym-seeds needs nes or free rules");
    LONGBAR_TRY(start, request.start.start(rules));
    if (request.gym_seeds && start.gym_seed)
        return fail("--gym-seed and --gym-seeds are both given; expected one of them");
    ArenaResult result{{rules, request.game.seed, static_cast<std::size_t>(request.games), request.console, false,
                        start, request.gym_seeds}};
    for (const NamedPlayer& named : players) result.entries.push_back({named.name});

    LONGBAR_TRY(run, LongRun::shared(context, request.checkpointing, "arena"));
    if (recorded_turns > 0 && !run.checkpoint().empty()) return fail("--record needs one rank and no checkpoint");
    LONGBAR_TRY(identity, identity_of("arena", players, request.game, run));
    add_series(identity, result.series);
    LONGBAR_CHECK(Tournament(result, run, recorded_turns).play(players, identity));
    LONGBAR_CHECK(run.finish("; the games that end first are the short ones, so there is no fair mean"));
    result.leads = run.leads();
    return result;
}

std::vector<GameRecord> take_records(ArenaResult& result) {
    std::vector<GameRecord> records;
    for (Entry& entry : result.entries) {
        for (GameRecord& record : entry.series.records) {
            record.origin = fmt::format("{}, seed {}", entry.player, result.series.seed);
            record.player = static_cast<int>(&entry - result.entries.data()) + 1;
            records.push_back(std::move(record));
        }
    }
    return records;
}

std::string describe(const Series& series) {
    const std::string start = describe(series.start);
    return fmt::format("{}{}{}{}", describe(series.rules), start.empty() ? "" : ", ", start,
                       series.gym_seeds ? ", TetrisGYM's pieces" : "");
}

std::string format_games_csv(const ArenaResult& result) {
    std::string csv = "player,game,score,lines,level,pieces,tetrises,ended,gym_seed\n";
    for (const Entry& entry : result.entries) {
        for (std::size_t index = 0; index < entry.series.games.size(); ++index) {
            const GameResult& game = entry.series.games[index];
            const std::optional<GymSeed> seed = result.series.start_of(index).gym_seed;
            // With 0x, so that a spreadsheet does not take 12E456 for a number.
            csv += fmt::format("{},{},{},{},{},{},{},{},{}\n", csv_text(entry.player), index + 1, game.score,
                               game.lines, game.level, game.pieces, game.tetrises, name_of(game.ending),
                               seed ? "0x" + name_of(*seed) : "");
        }
    }
    return csv;
}

Json json_of(const ArenaResult& result) {
    const Rules& rules = result.series.rules;
    Json players = Json::array();
    for (const Entry& entry : result.entries) players.push_back(json_of(entry, result.entries.front(), rules));
    return {{"rules", describe(result.series)}, {"seed", result.series.seed}, {"players", players}};
}

}  // namespace longbar::api
