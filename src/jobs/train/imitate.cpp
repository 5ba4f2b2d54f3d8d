#include "jobs/train/imitate.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include "api/json.hpp"
#include "api/match.hpp"
#include "arena/arena.hpp"
#include "arena/recorded_moves.hpp"
#include "core/text.hpp"
#include "host/record_files.hpp"
#include "jobs/files/file_check.hpp"
#include "jobs/files/read_games.hpp"
#include "jobs/train/train_cnn.hpp"
#include "players/cnn/cnn_player.hpp"
#include "train/cnn/dataset_files.hpp"

namespace longbar::jobs {

namespace {

constexpr std::string_view kUsualStart = "apprentice";
constexpr int kEveryField = 0;
constexpr int kTrialLevel = 18;
constexpr std::int64_t kTrialLines = 230;  // to level 29

// Reading and training end by then, which leaves a slow machine time for the trial games within five minutes.
constexpr double kSecondsToTrained = 240;
constexpr double kLeastTrainingSeconds = 90;

std::string name_of_file(const ImitateRequest& request, std::size_t index) {
    return index < request.names.size() ? request.names[index] : origin_of(request.paths[index]);
}

std::string names_of(const ImitateRequest& request) {
    const std::size_t others = request.paths.size() - 1;
    return name_of_file(request, 0) + (others == 0 ? "" : " and " + counted(others, "other file"));
}

Result<std::vector<GameRecord>> games_of_file(const std::string& path, Context& context) {
    if (extension_of(path) == ".dataset") return read_all_games({&path, 1}, context);
    LONGBAR_TRY(read, read_games(path, context));
    return std::move(read.records);
}

Result<std::vector<GameRecord>> read_persons_games(const ImitateRequest& request, Context& context) {
    RecordCollector all;
    for (std::size_t index = 0; index < request.paths.size(); ++index) {
        const std::string name = name_of_file(request, index);
        LONGBAR_TRY(games, games_of_file(request.paths[index], context));
        std::set<int> fields;
        for (GameRecord& game : games) {
            fields.insert(game.player);
            if (game.origin == origin_of(request.paths[index])) game.origin = name;
        }
        // A file of one player is taken whole, so that matches and solo games can be given together.
        if (fields.size() > 1 && !request.field) {
            return fail(ErrorCode::SeveralPlayers, {{"file", name}, {"players", std::to_string(fields.size())}},
                        "{}: it shows {} players; --field picks one, from 1 on the left, and --field 0 takes all", name,
                        fields.size());
        }
        if (fields.size() > 1 && request.field != kEveryField) {
            std::erase_if(games, [&](const GameRecord& game) { return game.player != request.field; });
            if (games.empty()) return fail("{}: it has no field {}; it shows {}", name, *request.field, fields.size());
        }
        LONGBAR_CHECK(all.add(name, std::move(games)));
    }
    return std::move(all.records);
}

// Those of most moves, in a few games from all over the records.
Result<ReviewRules> hands_of(std::span<const GameRecord> games, const api::GameSettings& settings) {
    constexpr std::size_t kMostGames = 16;
    std::vector<std::pair<ReviewRules, std::size_t>> votes;
    for (std::size_t index = 0; index < games.size(); index += (games.size() + kMostGames - 1) / kMostGames) {
        const GameRecord& game = games[index];
        const Rules base = base_rules(game);
        LONGBAR_TRY(rules, settings.rules_over(base.set == RuleSet::Research ? default_rules(RuleSet::Free) : base));
        const ReviewRules settled = settle_limits(game, rules, {!settings.taps.empty(), settings.reaction.has_value()});
        auto same = std::ranges::find_if(votes, [&](const auto& vote) {
            const Rules& theirs = vote.first.rules;
            return theirs.set == rules.set && theirs.preview == rules.preview && theirs.limits == settled.rules.limits;
        });
        if (same == votes.end()) same = votes.insert(same, {settled, 0});
        same->second += game.turns.size();
    }
    ReviewRules hands = std::ranges::max(votes, {}, [](const auto& vote) { return vote.second; }).first;
    if (hands.rules.set == RuleSet::Research) return fail("--rules is research; expected nes or free");
    hands.rules.start_level = settings.level.value_or(hands.rules.set == RuleSet::Nes ? kTrialLevel : 0);
    if (!settings.max_lines) hands.rules.max_lines = kTrialLines;
    return hands;
}

// Where the preview was not read, the piece that followed stands in for it.
void put_under(const Rules& rules, GameRecord& game) {
    set_rules(game, rules);
    const std::vector<Situation> situations = situations_of(game, rules);
    for (std::size_t turn = 0; turn < situations.size(); ++turn) game.turns[turn].next = situations[turn].next;
}

// The bot practises at the speeds of its trial, and at those that the person starts from.
std::vector<int> practice_levels(std::span<const GameRecord> games, const Rules& trial) {
    std::set<int> own;
    for (const GameRecord& game : games) {
        if (!game.turns.empty() && game.turns.front().level) own.insert(*game.turns.front().level);
    }
    std::vector<int> levels(2, trial.start_level);
    levels.push_back(trial.start_level == kTrialLevel ? kTrialLevel + 1 : trial.start_level);
    if (!own.empty() && trial.set == RuleSet::Nes) levels.push_back(*own.begin());
    return levels;
}

// A long game ends in the moves that lost it, or in a gamble before the line cap. A network that cannot see the count
// would play so all the time. Returns the moves that went.
std::int64_t drop_endgames(std::vector<GameRecord>& games) {
    constexpr std::size_t kLongGame = 400;
    constexpr std::size_t kEndgame = 90;
    const std::size_t before = turn_count(games);
    for (GameRecord& game : games) {
        if (game.turns.size() >= kLongGame) game.turns.resize(game.turns.size() - kEndgame);
    }
    return static_cast<std::int64_t>(before - turn_count(games));
}

// Boards are lowered and never raised. The care that a high stack got does no harm on a lower one, while the greed of a
// low stack would be fatal on a high one.
void plan_from_scratch(CnnJob& job) {
    constexpr std::int64_t kMovesPerStep = 20;
    constexpr std::int64_t kLeastSteps = 300;
    job.dataset->augment = {.remove = false, .insert = false, .lower = true, .mirror = true};
    job.batch = 512;
    job.rate = 0.008;
    job.weight_decay = 0.1;
    job.budget.work = std::max(training_samples(*job.dataset).placements / kMovesPerStep, kLeastSteps);
}

// A longer run or a sterner teacher clears a few more lines, and loses the style.
void plan_with_teacher(CnnJob& job, const Rules& rules, double seconds_spent) {
    job.dataset->augment = kNoAugment;
    job.input = "full";
    job.style_steps = 60;
    job.teacher = "champion";
    job.teaching = {.rules = rules,
                    .softness = 60,
                    .own_share = 0.5,
                    .stray_share = 0.03,
                    .start_levels = practice_levels(job.dataset->training, rules)};
    job.teaching.rules.max_lines = kTrialLines;
    job.batch = 512;
    job.mix = 0.03;
    job.rate = 0.001;
    job.budget = {250, std::max(kSecondsToTrained - seconds_spent, kLeastTrainingSeconds)};
}

std::string command_of(const ImitateRequest& request, const Rules& rules) {
    std::string command = "imitate";
    for (std::size_t index = 0; index < request.paths.size(); ++index) command += " " + name_of_file(request, index);
    command += request.from_scratch ? " --from-scratch" : " --from " + origin_of(request.from);
    if (request.field > kEveryField) command += fmt::format(" --field {}", *request.field);
    if (request.levels != LevelRange{}) {
        command += fmt::format(" --min-level {} --max-level {}", request.levels.lowest, request.levels.highest);
    }
    return fmt::format("{} {} --held-out {} --seed {}", command, flags_of(rules), request.held_out_share,
                       request.game.seed);
}

Result<CnnModel> read_network(const std::string& name, Context& context) {
    LONGBAR_TRY(bytes, context.read_player(name));
    return at(name, parse_cnn(bytes));
}

void match_held_out(Imitated& result, const Dataset& dataset, const Player& before, const Player& after) {
    std::vector<RecordedMove> moves;
    for (const GameRecord& game : dataset.held_out) {
        for (const Turn& turn : game.turns) {
            if (dataset.levels.holds(turn.level)) moves.push_back({&game, &turn});
        }
    }
    Executor unstoppable;
    const MoveRanks first = rank_moves(before, "", moves, unstoppable, [](std::size_t) {});
    const MoveRanks second = rank_moves(after, "", moves, unstoppable, [](std::size_t) {});
    std::vector<double> gains(moves.size());
    for (std::size_t move = 0; move < moves.size(); ++move) {
        gains[move] = int{second.ranks[move] == 1} - int{first.ranks[move] == 1};
    }
    result.before = first.match;
    result.after = second.match;
    result.gain = estimate(gains);
}

std::optional<Summary> try_out(const Player& bot, const Series& series, Context& context) {
    if (series.games == 0 || context.stopping()) return std::nullopt;
    context.next_stage();
    std::atomic<int> done = 0;
    const SeriesResult played = play_series(bot, series, context, [&](int games, std::int64_t /*pieces*/) {
        const int now = done += games;
        context.show(fmt::format("the bot has played {} of {}", now, counted(series.games, "trial game")),
                     static_cast<double>(now) / static_cast<double>(series.games));
    });
    if (context.stopping()) return std::nullopt;
    return summarize(played.games, series.rules.set);
}

// What can be refused before a video is read.
Result<CnnJob> outline_of(ImitateRequest& request, const std::string& held_out_path, Context& context) {
    request.checkpointing = request.checkpointing.beside(request.out);
    CnnJob job{.data = request.paths,
               .out = request.out,
               .from = request.from,
               .decay = true,
               .optimizer = "muon",
               .seed = request.game.seed,
               .credit = request.credit,
               .checkpointing = request.checkpointing};
    std::vector<FileUse> beside = curves_of(job);
    beside.push_back({"the held-out games", held_out_path});
    LONGBAR_CHECK(check_files_apart(request.flags(), std::move(beside)));
    LONGBAR_CHECK(check_cnn_job(job, context));
    LONGBAR_CHECK(check_record_output(held_out_path));
    return job;
}

}  // namespace

api::Flags ImitateRequest::flags() {
    api::Flags hands = game.flags();
    std::erase_if(hands, [](const api::Flag& flag) {
        return flag.name == "--player" || flag.name == "--search" || flag.name == "--height";
    });
    for (api::Flag& flag : hands) {
        if (flag.name == "--taps") flag.help = "The person's taps a second, or das; by default as the games show";
        if (flag.name == "--reaction") flag.help = "The person's reaction in frames; by default as the games show";
        if (flag.name == "--rules") flag.help = "nes or free; by default those of the games";
        if (flag.name == "--max-lines") flag.help = "End the trial games at this many lines; 230 by default";
    }
    return api::Flags{
               api::required(
                   api::names_input({"FILE", &paths, "Videos, or .games, .csv or .ngf files, of one person's games"})),
               api::required(api::names_output(
                   {"--out", &out, "The model to write; its curves, .held-out.games and .checkpoint go beside it"})),
               {"--from-scratch", &from_scratch,
                "Learn from the records alone, with no teacher and no shipped network; it takes some 50,000 moves"},
               api::names_player({"--from", &from, "The network to start from; apprentice by default"}),
               {"--field", &field, "In files with several players, the person's field, from 1 on the left; 0 is all",
                Range{kEveryField, kMaxNumbering}},
               {"--held-out", &held_out_share, "The share of the moves to keep out of training, up to 2,000 moves",
                Range{0, 0.5}},
               {"--steps", &steps,
                "Batches to train on, however long they take. By default training ends within four minutes, which "
                "count on after --resume",
                Range{1, 1e9}},
               {"--games", &games, "Trial games for the new bot, with the person's hands", Range{0, api::kMaxGames}},
               {"--credit", &credit, "Whose games these are, for the model's history"},
           } +
           api::level_flags(levels) + hands + api::checkpoint_flags(checkpointing);
}

Status ImitateRequest::check_usage() const {
    if (from_scratch && !from.empty()) return fail("--from and --from-scratch are both given; expected one of them");
    if (paths.size() > kMaxImitatedFiles) {
        return fail("there are {} files; expected at most {}", with_commas(std::ssize(paths)),
                    with_commas(kMaxImitatedFiles));
    }
    return checkpointing.check_usage();
}

Result<Imitated> imitate(ImitateRequest request, Context& context, const CnnWatcher& watcher) {
    const double started = context.seconds();
    LONGBAR_CHECK(request.check_usage());
    LONGBAR_CHECK(check_values(request.flags()));
    if (!request.from_scratch && request.from.empty()) request.from = kUsualStart;
    const std::string held_out_path = with_extension(request.out, ".held-out.games");
    LONGBAR_TRY(job, outline_of(request, held_out_path, context));
    LONGBAR_CHECK(first_network(job));

    LONGBAR_TRY(games, read_persons_games(request, context));
    LONGBAR_TRY(dataset, at(names_of(request), make_personal_dataset(std::move(games), request.levels)));
    if (dataset.repeated > 0) {
        context.warn(fmt::format("games that were given more than once count once: {} are left out",
                                 counted(dataset.repeated, "move")));
    }
    LONGBAR_TRY(hands, hands_of(dataset.training, request.game));
    Imitated result{.held_out_path = held_out_path, .games = std::ssize(dataset.training), .hands = hands};
    for (GameRecord& game : dataset.training) put_under(hands.rules, game);
    if (request.from_scratch) result.endgames = drop_endgames(dataset.training);
    hold_out_moves(dataset, request.held_out_share, job.seed);
    job.dataset = std::move(dataset);
    request.from_scratch ? plan_from_scratch(job) : plan_with_teacher(job, hands.rules, context.seconds() - started);
    if (request.steps) job.budget = {request.steps};
    job.command = command_of(request, hands.rules);
    const Samples samples = training_samples(*job.dataset);
    result.learnt = samples.placements;
    result.dropped = samples.dropped;

    LONGBAR_TRY(start, first_network(job));
    LONGBAR_TRY(progress, train_and_show(job, context, watcher));
    LONGBAR_CHECK(write_records(held_out_path, job.dataset->held_out));
    LONGBAR_TRY(trained, read_network(job.out, context));
    const CnnPlayer bot(trained);
    match_held_out(result, *job.dataset, CnnPlayer(start), bot);
    result.progress = std::move(progress);
    if (result.progress.fraction_done == 1) {
        const auto count = static_cast<std::size_t>(request.games);
        result.play = try_out(bot, {.rules = hands.rules, .seed = job.seed, .games = count}, context);
    }
    result.job = std::move(job);
    return result;
}

std::vector<std::string> describe(const Imitated& imitated) {
    std::vector<std::string> sentences;
    const auto [at_other_levels, tucks, above_top] = imitated.dropped;
    sentences.push_back(fmt::format(
        "It learnt from {} of {}{}{}.", counted(imitated.learnt, "move"), counted(imitated.games, "game"),
        tucks + above_top == 0 ? ""
                               : fmt::format(", without {} that it has no action for, such as tucks and spins",
                                             with_commas(tucks + above_top)),
        at_other_levels == 0 ? "" : fmt::format("; {} were at other levels", with_commas(at_other_levels))));
    if (imitated.endgames > 0) {
        sentences.back() += fmt::format(" It left out {} at the ends of games.", counted(imitated.endgames, "move"));
    }
    if (imitated.after.moves > 0) {
        const double before = 100 * imitated.before.top1().mean;
        sentences.push_back(fmt::format(
            "Of {} that it never saw, it picks {:.1f}%. Before training it picked {:.1f}% ({:+.1f} ± {:.1f} points).",
            counted(imitated.after.moves, "move"), 100 * imitated.after.top1().mean, before, 100 * imitated.gain.mean,
            100 * imitated.gain.ci95));
    }
    sentences.push_back(fmt::format("Its hands: {}.", describe(imitated.hands)));
    if (const std::optional<Summary>& play = imitated.play) {
        const Rules& rules = imitated.hands.rules;
        sentences.push_back(fmt::format(
            "In {} from level {} it cleared {:.0f} ± {:.0f} lines{}, and scored {} with a tetris rate of {:.0f}%.",
            counted(play->games, "game"), rules.start_level, play->lines.mean, play->lines.ci95,
            rules.max_lines == kNoLineCap ? "" : " of " + with_commas(rules.max_lines),
            with_commas(std::llround(play->score.mean)), 100 * play->tetris_rate));
    }
    return sentences;
}

api::Json json_of(const Imitated& imitated) {
    const auto matched = [&](double value) { return imitated.after.moves > 0 ? api::Json(value) : api::Json(); };
    const Rules& rules = imitated.hands.rules;
    const auto [at_other_levels, tucks, above_top] = imitated.dropped;
    api::Json json{{"out", imitated.job.out},
                   {"from", imitated.job.from.empty() ? api::Json() : api::Json(imitated.job.from)},
                   {"games", imitated.games},
                   {"moves", imitated.learnt},
                   {"dropped",
                    {{"tuck", tucks},
                     {"level", at_other_levels},
                     {"above_top", above_top},
                     {"endgame", imitated.endgames},
                     {"repeated", imitated.job.dataset->repeated}}},
                   {"held_out", imitated.held_out_path},
                   {"held_out_moves", imitated.after.moves},
                   {"match_before", matched(imitated.before.top1().mean)},
                   {"match_before_ci95", matched(imitated.before.top1().ci95)},
                   {"match_after", matched(imitated.after.top1().mean)},
                   {"match_after_ci95", matched(imitated.after.top1().ci95)},
                   {"match_gain_ci95", matched(imitated.gain.ci95)},
                   {"limits",
                    {{"rules", name_of(rules.set)},
                     {"level", rules.start_level},
                     {"taps", taps_name(rules.limits)},
                     {"taps_from", name_of(imitated.hands.taps_from)},
                     {"quick_tap", rules.limits.quick_tap},
                     {"reaction", rules.limits.reaction_frames},
                     {"reaction_from", name_of(imitated.hands.reaction_from)},
                     {"flags", flags_of(rules)}}},
                   {"steps", imitated.progress.step},
                   {"seconds", imitated.progress.seconds},
                   {"play", nullptr}};
    if (const std::optional<Summary>& play = imitated.play) {
        json["play"] = {{"games", play->games},           {"mean_lines", play->lines.mean},
                        {"lines_ci95", play->lines.ci95}, {"mean_score", play->score.mean},
                        {"score_ci95", play->score.ci95}, {"tetris_rate", play->tetris_rate}};
    }
    return json;
}

}  // namespace longbar::jobs
