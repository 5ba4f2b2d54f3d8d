// Checks the champion's ratings against play-outs: `ratings POSITIONS [MODEL]`, with so many positions in each case.
// From positions of its own games it plays the best move and another one, then both games to the cap on the same
// pieces, and sets the score that the other move lost beside the loss that the ratings foretold.

#include <fmt/format.h>

#include <algorithm>

#include "arena/game.hpp"
#include "arena/statistics.hpp"
#include "core/text.hpp"
#include "host/shipped_players.hpp"
#include "host/thread_pool.hpp"
#include "players/opening.hpp"

namespace longbar {
namespace {

constexpr std::uint64_t kSeed = 20'261'225;
constexpr int kPositionsPerGame = 10;
constexpr int kPiecesApart = 8;
constexpr int kPlayOutNodes = 100;
constexpr std::array kBands{0, 5'000, 10'000, 20'000, 40'000};

struct Case {
    int level;
    int tap_hz;
    int fewest_lines;  // to the cap
    int most_lines;
};
constexpr std::array<Case, 4> kCases{{{18, 30, 10, 32}, {18, 30, 100, 100}, {29, 30, 100, 100}, {29, 15, 100, 100}}};

struct Players {
    std::unique_ptr<Player> judge;
    std::unique_ptr<Player> player;
    std::unique_ptr<Player> network;  // without search
};

struct Trial {
    double rating = 0;  // of the best move
    double scored = 0;
    double foretold = -1;
    double lost = 0;
};

// How much better the next piece is than the average one. Its mean is 0 however wrong the network is, so taking it
// off a score removes most of the noise and adds no bias.
double luck(const Player& network, const Situation& situation) {
    const MoveList moves = legal_moves(situation);
    std::vector<PerPiece<Rating>> ratings(moves.size());
    network.rate_by_next(situation, moves, ratings);
    PerPiece<Rating> best{};
    for (const PerPiece<Rating>& by_next : ratings) {
        for (int next = 0; next < kPieceCount; ++next) best[next] = std::max(best[next], by_next[next]);
    }
    return network.shown(best[index_of(*situation.next)] - expected_after(situation.piece, best));
}

double play_out(const Players& players, Situation situation, Move first, Random pieces) {
    double score = 0;
    for (std::optional move = first; move; move = decide(*players.player, situation)) {
        score += play_move(situation, *move).points;
        if (situation.reached_line_cap()) break;
        situation.piece = *situation.next;
        situation.next = draw_by_nes_odds(situation.piece, pieces);
        score -= luck(*players.network, situation);
    }
    return score;
}

Trial try_position(const Players& players, const Situation& situation, Random& random) {
    const MoveList moves = legal_moves(situation);
    if (moves.size() < 2) return {};
    std::vector<Rating> ratings(moves.size());
    const Player& judge = *players.judge;
    judge.rate(situation, moves, ratings);
    const std::size_t best = std::ranges::max_element(ratings) - ratings.begin();
    const std::size_t other = (best + 1 + random.below(static_cast<int>(moves.size()) - 1)) % moves.size();
    const Random pieces(random.next());
    const double scored = play_out(players, situation, moves[best], pieces);
    return {judge.shown(ratings[best]), scored, judge.shown(ratings[best] - ratings[other]),
            scored - play_out(players, situation, moves[other], pieces)};
}

// Of the trials with a foretold loss from `least` to under `most`.
void print_row(std::string_view name, std::span<const Trial> trials, double least, double most,
               double Trial::* foretold, double Trial::* found) {
    std::vector<double> said;
    std::vector<double> seen;
    for (const Trial& trial : trials) {
        if (trial.foretold < least || trial.foretold >= most) continue;
        said.push_back(trial.*foretold);
        seen.push_back(trial.*found);
    }
    fmt::print("{:>16} {:>10} {:>10.0f} {:>10.0f} ± {:>5.0f}\n", name, seen.size(), estimate(said).mean,
               estimate(seen).mean, estimate(seen).ci95);
}

void print_table(std::span<const Trial> trials) {
    constexpr double kAny = std::numeric_limits<double>::infinity();
    fmt::print("{:>16} {:>10} {:>10} {:>18}\n", "", "positions", "foretold", "in play-outs");
    print_row("score", trials, 0, kAny, &Trial::rating, &Trial::scored);
    print_row("any loss", trials, 0, kAny, &Trial::foretold, &Trial::lost);
    for (std::size_t band = 0; band < kBands.size(); ++band) {
        print_row(fmt::format("loss from {}", kBands[band]), trials, kBands[band],
                  band + 1 < kBands.size() ? kBands[band + 1] : kAny, &Trial::foretold, &Trial::lost);
    }
}

void run(const Players& players, const Case& setting, std::size_t games) {
    const Rules rules{.start_level = setting.level, .limits = {setting.tap_hz}, .max_lines = 130};
    std::vector<Trial> trials(games * kPositionsPerGame);
    ThreadPool().for_each(games, [&](std::size_t index) {
        Random random = Random::stream(kSeed, index);
        PlacementGame game(rules, Random(random.next()));
        for (Trial& trial : std::span(trials).subspan(index * kPositionsPerGame, kPositionsPerGame)) {
            for (int piece = 0; piece < kPiecesApart && !game.result().over(); ++piece) game.step(*players.player);
            if (game.result().over()) return;
            Situation situation = game.situation();
            situation.rules.max_lines = situation.lines + random.between(setting.fewest_lines, setting.most_lines);
            trial = try_position(players, situation, random);
        }
    });
    fmt::print("Level {}, {} Hz, {} to {} lines before the cap\n", setting.level, setting.tap_hz, setting.fewest_lines,
               setting.most_lines);
    print_table(trials);
}

Result<Players> load_players(const std::string& model) {
    LONGBAR_TRY(judge, load_player(model));
    LONGBAR_TRY(player, load_player(model, {kPlayOutNodes}));
    LONGBAR_TRY(network, load_player(model, {0}));
    return Players{std::move(judge), std::move(player), std::move(network)};
}

}  // namespace
}  // namespace longbar

int main(int argc, char** argv) {
    using namespace longbar;
    const auto positions = argc > 1 ? parse_integer(argv[1]) : std::nullopt;
    if (positions < kPositionsPerGame) {
        fmt::print(stderr, "usage: ratings POSITIONS [MODEL]\n");
        return 2;
    }
    const auto players = load_players(argc > 2 ? argv[2] : "champion");
    if (!players) {
        fmt::print(stderr, "{}\n", players.error().message);
        return 1;
    }
    for (const Case& setting : kCases) run(*players, setting, *positions / kPositionsPerGame);
}
