#include <nlohmann/json.hpp>

#include "arena/move_match.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "game_flags.hpp"
#include "host/files.hpp"
#include "host/progress.hpp"
#include "host/thread_pool.hpp"
#include "level_flags.hpp"
#include "records/csv.hpp"
#include "train/dataset_files.hpp"

namespace longbar::cli {

namespace {

struct Question {
    const GameRecord* game;
    const Turn* turn;
    const Rules* rules;
};

struct Answers {
    std::string player;
    std::vector<std::optional<int>> ranks;
    MoveMatch match;
};

Json json_of(const Answers& answers) {
    const MoveMatch& match = answers.match;
    return {{"player", answers.player},        {"moves", match.moves},      {"top1", match.top1().mean},
            {"top1_ci95", match.top1().ci95},  {"top3", match.top3().mean}, {"top3_ci95", match.top3().ci95},
            {"unreachable", match.unreachable}};
}

void print_table(const std::vector<Answers>& all) {
    constexpr std::string_view kRow = "{:<14} {:>16} {:>16}\n";
    const auto percent = [](Estimate share) {
        return fmt::format("{:.1f}% ± {:.1f}", 100 * share.mean, 100 * share.ci95);
    };
    print(fmt::format("{} recorded moves, of which the rules and limits forbid {}; shares with 95% intervals\n",
                      with_commas(all.front().match.moves), with_commas(all.front().match.unreachable)));
    print(fmt::format(kRow, "player", "its first", "in its top 3"));
    for (const Answers& answers : all) {
        print(fmt::format(kRow, answers.player, percent(answers.match.top1()), percent(answers.match.top3())));
    }
}

std::string csv_of(std::span<const Question> questions, const std::vector<Answers>& all) {
    std::string csv = "source,player,game,index,level,cells";
    for (const Answers& answers : all) csv += "," + csv_text("rank by " + answers.player);
    for (std::size_t index = 0; index < questions.size(); ++index) {
        const auto [game, turn, rules] = questions[index];
        csv += fmt::format("\n{},{},{},{},{},{}", csv_text(game->origin), game->player, game->game,
                           turn - game->turns.data(), turn->level ? std::to_string(*turn->level) : "",
                           csv_text(format_cells(turn->placement)));
        for (const Answers& answers : all)
            csv += answers.ranks[index] ? fmt::format(",{}", *answers.ranks[index]) : ",";
    }
    return csv + "\n";
}

class MatchCommand : public Command {
public:
    Flags flags() override {
        return Flags{{"RECORDS", &paths_, "Games in .games, .csv or .ngf files; of a dataset, the held-out games",
                      kRequired}} +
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
        LONGBAR_CHECK(check_flags());
        LONGBAR_TRY(games, read_all_games(paths_, true));
        LONGBAR_TRY(questions, questions_of(games));
        LONGBAR_TRY(players, game_.load_players(flag_rules));
        std::vector<Answers> all;
        all.reserve(players.size());
        for (const NamedPlayer& named : players) all.push_back(ask(named, questions));
        if (!out_.empty()) LONGBAR_CHECK(write_file(out_, csv_of(questions, all)));
        if (json_) {
            Json json = json_of(all.front());
            for (const Answers& answers : all) json["players"].push_back(json_of(answers));
            print_json(json);
        } else {
            print_table(all);
        }
        return {};
    }

private:
    Status check_flags() const {
        LONGBAR_CHECK(check_levels(levels_));
        LONGBAR_CHECK(check_threads(threads_));
        if (!out_.empty() && extension_of(out_) != ".csv")
            return fail("--out is {}; expected a .csv file", in_quotes(out_));
        LONGBAR_CHECK(check_not_among(out_, paths_));
        return check_writable(out_);
    }

    // A game keeps its own rules, but for what the flags say.
    Result<std::vector<Question>> questions_of(std::vector<GameRecord>& games) const {
        std::vector<Question> questions;
        for (GameRecord& game : games) {
            if (!only_.empty() && !origin_holds_any(game, only_)) continue;
            LONGBAR_TRY(rules, game_.rules(game.rules.value_or(Rules{})));
            game.rules = rules;
            for (const Turn& turn : game.turns) {
                if (levels_.holds(turn.level)) questions.push_back({&game, &turn, &*game.rules});
            }
        }
        if (!questions.empty()) return questions;
        return fail(
            "{}: there is no move to match{}", paths_.front(),
            turn_count(games) > 0 ? " at those levels and origins" : "; expected games, or a dataset's held-out ones");
    }

    Answers ask(const NamedPlayer& named, std::span<const Question> questions) const {
        constexpr std::size_t kMovesPerReport = 256;
        Answers answers{named.name, std::vector<std::optional<int>>(questions.size())};
        Progress progress;
        ThreadPool(threads_).for_each(questions.size(), [&](std::size_t index) {
            answers.ranks[index] = rank_of(*named.player, *questions[index].turn, *questions[index].rules);
            if (index % kMovesPerReport != 0) return;
            progress.show(fmt::format("{}: {} of {} moves", named.name, index, questions.size()),
                          static_cast<double>(index) / static_cast<double>(questions.size()));
        });
        for (const std::optional<int> rank : answers.ranks) answers.match.add(rank);
        return answers;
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
