// The practice room's figures.
//   practice puzzles COUNT SEED    checks puzzles for varied hands against a deeper search and against other people
//   practice opponents GAMES SEED  gives each opponent's mean score
//   practice tune GAMES SEED       finds the judgement with which each scores what its name says

#include <ctime>
#include <numeric>

#include "api/puzzles.hpp"
#include "arena/statistics.hpp"
#include "core/text.hpp"
#include "host/shipped_players.hpp"
#include "host/thread_pool.hpp"
#include "people/person_game.hpp"
#include "people/simulated_person.hpp"
#include "players/opening.hpp"
#include "practice/play/opponents.hpp"

namespace longbar {
namespace {

constexpr int kOtherPeople = 20;

struct Trial {
    Puzzle puzzle;
    bool kept = false;
    bool played = false;
    double missed = 0;
    bool network_missed = false;
};

Rules varied_hands(Random& random) {
    Rules rules{.limits = {.tap_hz = random.between(8, 30), .das = random.chance(0.35)}};
    rules.limits.das_only = rules.limits.das && random.chance(0.2);
    rules.limits.reaction_frames = std::array{0, 18, 18, 24}[random.below(4)];
    rules.limits.misdrops = random.chance(0.25) ? 0.02 : 0;
    if (!rules.limits.das && rules.limits.tap_hz >= 20 && random.chance(0.15)) rules.start_level = 29;
    if (rules.start_level == 29 || !random.chance(0.2)) return rules;
    rules.limits.tap_hz = std::min(rules.limits.tap_hz, kPalTiming.max_tap_hz());
    return in_region(rules, Region::Pal);
}

// Where the piece locks on a console, which is in the entry delay before it.
template <class Pad>
Placement played_by(const Situation& situation, Pad pad) {
    Console console = console_before(situation);
    console.step(pad(console));
    console.next = *situation.next;
    while (console.state == PlayState::Control) console.step(pad(console));
    return console.falling;
}

class Wanting : public Player {
public:
    explicit Wanting(Placement wanted) : wanted_(wanted) {}
    void rate(const Situation& /*situation*/, std::span<const Move> moves, std::span<Rating> ratings) const override {
        std::ranges::transform(moves, ratings.begin(), [&](Move move) { return move.placement == wanted_ ? 1000 : 0; });
    }

private:
    Placement wanted_;
};

// The panel never touches a console. These people do, with uneven hands, slips and judgements of their own.
double miss_rate(const Puzzle& puzzle, const Player& mind, Random& random) {
    int misses = 0;
    for (int each = 0; each < kOtherPeople; ++each) {
        Person person{puzzle.situation.rules.limits, 0.05 + 0.15 * random.uniform(),
                      0.007 * std::pow(15, random.uniform())};
        person.hands.reaction_frames = random.between(12, 26);
        person.hands.misdrops = 0.02 * random.uniform();
        SimulatedPerson player(person, mind, puzzle.situation.rules, random.next());
        misses += played_by(puzzle.situation, std::ref(player)) != puzzle.answer ? 1 : 0;
    }
    return static_cast<double>(misses) / kOtherPeople;
}

void print_trials(std::vector<Trial> trials) {
    const auto share = [](std::span<const Trial> some, auto measure) {
        double sum = 0;
        for (const Trial& trial : some) sum += std::invoke(measure, trial);
        return 100 * sum / static_cast<double>(some.size());
    };
    fmt::print("A search 20 times deeper keeps {:.1f}%; the hands play {:.1f}% on a console\n",
               share(trials, &Trial::kept), share(trials, &Trial::played));
    for (std::size_t theme = 0; theme < kThemes.size(); ++theme) {
        fmt::print("  {:<14}{:5.1f}%\n", kThemes[theme].id,
                   share(trials, [&](const Trial& trial) { return trial.puzzle.theme == static_cast<Theme>(theme); }));
    }
    std::ranges::sort(trials, {}, [](const Trial& trial) { return trial.puzzle.rating; });
    for (std::size_t fifth = 0, size = trials.size() / 5; fifth < 5; ++fifth) {
        const auto some = std::span(trials).subspan(fifth * size, size);
        fmt::print("Rated {} to {}: other people miss {:.1f}%, and the network `human` {:.0f}%\n",
                   some.front().puzzle.rating, some.back().puzzle.rating, share(some, &Trial::missed),
                   share(some, &Trial::network_missed));
    }
}

void check_puzzles(std::size_t count, std::uint64_t seed) {
    const api::NamedPlayer judge{"champion", as_judge(load_player("champion").value(), std::nullopt)};
    const auto deeper = load_player("champion", {40'000}).value();  // DAS's usual search is a fifth of the others'
    const auto network = load_player("human").value();
    std::vector<Trial> trials(count);
    const std::clock_t start = std::clock();
    ThreadPool(0).for_each(count, [&](std::size_t index) {
        Random random = Random::stream(seed, index);
        const api::PuzzlesRequest request{.game = {.defaults = varied_hands(random), .seed = random.next()},
                                          .count = 1};
        Context serial;
        trials[index].puzzle = api::puzzles(request, judge, serial).value().front();
    });
    fmt::print("{} puzzles, {:.0f} CPU ms each\n", count,
               1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / static_cast<double>(count));
    ThreadPool(0).for_each(count, [&](std::size_t index) {
        Trial& trial = trials[index];
        const auto& [situation, answer, tempting, theme, rating] = trial.puzzle;
        Random random = Random::stream(~seed, index);
        Rules steady = situation.rules;
        steady.limits.misdrops = 0;
        const Wanting wanting(answer);
        Bot bot(wanting, steady);
        trial.kept = decide(*deeper, situation)->placement == answer;
        trial.played = played_by(situation, [&](const Console& console) { return bot.press(console); }) == answer;
        trial.missed = miss_rate(trial.puzzle, at_a_glance(*judge.player), random);
        trial.network_missed = decide(*network, situation)->placement != answer;
    });
    print_trials(std::move(trials));
}

double score_of(const Person& person, const Player& mind, std::uint64_t seed, std::size_t game) {
    return static_cast<double>(play_as(person, {{}, Random::stream(seed, game).next(), &mind, true}).result.score);
}

void check_opponents(std::size_t games, std::uint64_t seed) {
    const auto mind = load_player("champion", {0}).value();
    for (const Opponent& opponent : opponents()) {
        std::vector<double> scores(games);
        ThreadPool(0).for_each(games,
                               [&](std::size_t game) { scores[game] = score_of(opponent.person, *mind, seed, game); });
        const auto [mean, ci95] = estimate(scores);
        fmt::print("{:<22}{:>10.0f} ± {:<7.0f}{:+.1f}%\n", opponent.name(), mean, ci95,
                   100 * (mean / static_cast<double>(opponent.strength) - 1));
    }
}

// By Robbins and Monro's method. A weak opponent's scores vary more, so each gets games for the same points in all.
void tune_opponents(std::size_t games, std::uint64_t seed) {
    const auto mind = load_player("champion", {0}).value();
    for (const Opponent& opponent : opponents()) {
        const auto strength = static_cast<double>(opponent.strength);
        const double gain = 0.4 + strength / 4e5;  // about the inverse of the slope, in logarithms
        Person person = opponent.person;
        for (std::size_t game = 0; static_cast<double>(game) * strength < static_cast<double>(games) * 1e6; ++game) {
            const double error = score_of(person, *mind, seed, game) / strength - 1;
            person.judgement *= std::exp(gain * error / static_cast<double>(game + 10));
        }
        fmt::print("{:<22}{:.4f}\n", opponent.name(), person.judgement);
    }
}

}  // namespace
}  // namespace longbar

int main(int count, char** words) {
    using namespace longbar;
    const std::string_view what = count == 4 ? words[1] : "";
    const auto run = what == "puzzles" ? check_puzzles : what == "opponents" ? check_opponents : tune_opponents;
    if (run == tune_opponents && what != "tune") {
        fmt::print(stderr, "usage: practice puzzles|opponents|tune COUNT SEED\n");
        return 2;
    }
    run(std::max<std::int64_t>(parse_integer(words[2]).value_or(0), 5), parse_integer(words[3]).value_or(1));
}
