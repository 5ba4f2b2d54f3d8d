#include <cmath>

#include "api/json.hpp"
#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "cli/watch.hpp"
#include "core/text.hpp"
#include "evolve/evolution.hpp"
#include "host/files.hpp"
#include "host/interrupt.hpp"
#include "host/progress.hpp"
#include "host/thread_pool.hpp"
#include "players/linear/linear_player.hpp"

namespace longbar::cli {

namespace {

constexpr double kMostSeconds = 20;  // of evolution, on a slow machine
constexpr int kStartLevel = 19;
constexpr int kMostGames = 3;

// A bar that grows by the same length for each doubling of the lines.
std::string row_of(const Generation& generation) {
    std::string bar;
    for (int length = 0; length < 4 * std::log2(1 + generation.median_lines); ++length) bar += "█";
    return fmt::format("{:>10} {:>12} {:>7.1f} {:>7.1f}  {}\n", generation.number, with_commas(generation.pieces),
                       generation.best_lines, generation.median_lines, bar);
}

class DemoCommand : public Command {
public:
    Flags flags() override {
        return {
            {"--generations", &generations_, "Generations to evolve, for 20 seconds at most", Range{1, 1000}},
            speed_flag(speed_),
            api::seed_flag(seed_),
            api::names_output({"--out", &out_, "Write the evolved player to this .json file"}),
            threads_flag(threads_),
            json_flag(json_),
        };
    }

    Status run() override {
        LONGBAR_CHECK(check_output_of_kind(out_, ".json"));
        LONGBAR_TRY(evolution, Evolution::start({.seed = seed_}));
        evolve(evolution);
        if (!out_.empty() && !evolution.history().empty()) {
            LONGBAR_CHECK(write_file(out_, format_weights(evolution.best())));
            if (interrupted()) return fail("stopped; {} holds the best player so far", out_);
        }
        if (interrupted()) return fail("stopped");

        say("\nThe weights that it found:\n");
        for (const Term& term : evolution.best().terms) {
            say(fmt::format("  {:<20}{:>8.3f}\n", all_features()[term.feature].name, term.weight));
        }
        LONGBAR_TRY(result, play(LinearPlayer(evolution.best())));
        if (json_) {
            Json json = api::json_of(result, RuleSet::Nes);
            json["generations"] = evolution.history().size();
            print_json(json);
        }
        say("\nMore: `play` shows a game in real time, and `--help` lists the other commands.\n");
        return {};
    }

private:
    void say(std::string_view text) const {
        if (!json_) print(text);
    }

    void evolve(Evolution& evolution) const {
        catch_interrupts();
        ThreadPool pool(threads_);
        const Stopwatch clock;
        say(fmt::format(
            "Evolving {} players from random weights. They meet the same pieces on a\n"
            "board of {} rows, with extra S and Z. The best become parents, and the worst\nare replaced.\n\n",
            with_commas(*evolution.settings().population), *evolution.settings().train_height));
        say(fmt::format("{:>10} {:>12} {:>7} {:>7}  lines a game\n", "generation", "pieces", "best", "median"));
        while (std::ssize(evolution.history()) < generations_ && clock.seconds() < kMostSeconds &&
               evolution.step(pool)) {
            say(row_of(evolution.history().back()));
        }
    }

    Result<GameResult> play(const Player& player) const {
        api::PlayRequest request{{.level = kStartLevel, .seed = seed_}};
        say(fmt::format("\nIt now plays NES Tetris from level {} to 999,999, button by button.\n", kStartLevel));
        for (int game = 1;; ++game, ++request.game.seed) {
            LONGBAR_TRY(live, api::start_game(request, player));
            const GameResult result = watch_game(*live, {"evolved just now", has_terminal() && !json_, speed_, true});
            say(result.maxout(RuleSet::Nes) ? fmt::format("Maxed out: {} points after {} lines, on level {}.\n",
                                                          with_commas(result.score), result.lines, result.level)
                                            : summary_of(result, RuleSet::Nes));
            if (result.maxout(RuleSet::Nes) || !result.over() || game == kMostGames) return result;
            say("Once more, with other pieces.\n");
        }
    }

    int generations_ = 14;
    double speed_ = 40;
    std::uint64_t seed_ = 1;
    std::string out_;
    int threads_ = 0;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> demo_command() { return std::make_unique<DemoCommand>(); }

}  // namespace longbar::cli
