#include <nlohmann/json.hpp>

#include "arena/move_match.hpp"
#include "core/text.hpp"
#include "game_flags.hpp"
#include "host/files.hpp"
#include "host/progress.hpp"
#include "host/thread_pool.hpp"
#include "level_flags.hpp"
#include "train/dataset_files.hpp"

namespace longbar::cli {

namespace {

Json json_of(const MoveRanks& ranking) {
    const MoveMatch& match = ranking.match;
    return {{"player", ranking.player},        {"moves", match.moves},      {"top1", match.top1().mean},
            {"top1_ci95", match.top1().ci95},  {"top3", match.top3().mean}, {"top3_ci95", match.top3().ci95},
            {"unreachable", match.unreachable}};
}

void print_table(const std::vector<MoveRanks>& all) {
    constexpr std::string_view kRow = "{:<14} {:>16} {:>16}\n";
    const auto percent = [](Estimate share) {
        return fmt::format("{:.1f}% ± {:.1f}", 100 * share.mean, 100 * share.ci95);
    };
    print(fmt::format("{} recorded moves, of which the rules and limits forbid {}; shares with 95% intervals\n",
                      with_commas(all.front().match.moves), with_commas(all.front().match.unreachable)));
    print(fmt::format(kRow, "player", "its first", "in its top 3"));
    for (const MoveRanks& ranking : all) {
        print(fmt::format(kRow, ranking.player, percent(ranking.match.top1()), percent(ranking.match.top3())));
    }
}

class MatchCommand : public Command {
public:
    Flags flags() override {
        return Flags{required(
                   {"RECORDS", &paths_, "Games in .games, .csv or .ngf files; of a dataset, the held-out games"})} +
               game_.flags() + level_flags(levels_) +
               Flags{
                   {"--only", &only_, "Take only the games with this word in their origin"},
                   {"--out", &out_, "Write each move's rank to this .csv file"},
                   threads_flag(threads_),
                   json_flag(json_),
               };
    }

    Status run() override {
        LONGBAR_TRY(flag_rules, game_.rules());
        LONGBAR_CHECK(check_output(out_, {".csv"}));
        LONGBAR_CHECK(check_not_among(out_, paths_));
        LONGBAR_TRY(games, read_all_games(paths_, true));
        LONGBAR_TRY(moves, moves_of(games));
        LONGBAR_TRY(players, game_.load_players(flag_rules));
        std::vector<MoveRanks> all;
        all.reserve(players.size());
        for (const NamedPlayer& named : players) all.push_back(rank(named, moves));
        if (!out_.empty()) LONGBAR_CHECK(write_file(out_, format_rankings_csv(moves, all)));
        if (json_) {
            Json json = json_of(all.front());
            for (const MoveRanks& ranking : all) json["players"].push_back(json_of(ranking));
            print_json(json);
        } else {
            print_table(all);
        }
        return {};
    }

private:
    // A game keeps its own rules, but for what the flags say.
    Result<std::vector<RecordedMove>> moves_of(std::vector<GameRecord>& games) const {
        std::vector<RecordedMove> moves;
        for (GameRecord& game : games) {
            if (!only_.empty() && !origin_holds_any(game, only_)) continue;
            LONGBAR_TRY(rules, game_.rules(game.rules.value_or(Rules{})));
            set_rules(game, rules);
            for (const Turn& turn : game.turns) {
                if (levels_.holds(turn.level)) moves.push_back({&game, &turn});
            }
        }
        if (!moves.empty()) return moves;
        return fail(
            "{}: there is no move to match{}", paths_.front(),
            turn_count(games) > 0 ? " at those levels and origins" : "; expected games, or a dataset's held-out ones");
    }

    MoveRanks rank(const NamedPlayer& named, std::span<const RecordedMove> moves) const {
        ThreadPool pool(threads_);
        Progress progress;
        return rank_moves(*named.player, named.name, moves, pool, [&](std::size_t done) {
            progress.show(fmt::format("{}: {} of {} moves", named.name, done, moves.size()),
                          static_cast<double>(done) / static_cast<double>(moves.size()));
        });
    }

    std::vector<std::string> paths_;
    GameFlags game_;
    LevelRange levels_;
    std::vector<std::string> only_;
    std::string out_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> match_command() { return std::make_unique<MatchCommand>(); }

}  // namespace longbar::cli
