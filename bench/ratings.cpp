// Checks the champion's ratings against play-outs: `ratings POSITIONS [TAP_HZ]`.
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
constexpr int kPositionsPerGame = 50;
constexpr int kPlayOutNodes = 100;
constexpr std::array kBands{0, 2'000, 5'000, 10'000, 20'000, 40'000, 80'000};

struct Trial {
    double foretold = -1;
    double lost = 0;
};

std::int64_t play_out(const Player& player, Situation situation, Move first, Random pieces) {
    std::int64_t score = 0;
    for (std::optional move = first; move; move = decide(player, situation)) {
        score += play_move(situation, *move).points;
        if (situation.reached_line_cap()) break;
        situation.piece = *situation.next;
        situation.next = draw_by_nes_odds(situation.piece, pieces);
    }
    return score;
}

Trial try_position(const Player& judge, const Player& player, Situation situation, Random& random) {
    situation.rules.max_lines = situation.lines + random.between(10, 60);
    const MoveList moves = legal_moves(situation);
    if (moves.size() < 2) return {};
    std::vector<Rating> ratings(moves.size());
    judge.rate(situation, moves, ratings);
    const std::size_t best = std::ranges::max_element(ratings) - ratings.begin();
    const std::size_t other = (best + 1 + random.below(static_cast<int>(moves.size()) - 1)) % moves.size();
    const Random pieces(random.next());
    return {judge.shown(ratings[best]) - judge.shown(ratings[other]),
            static_cast<double>(play_out(player, situation, moves[best], pieces) -
                                play_out(player, situation, moves[other], pieces))};
}

void print_bands(std::span<const Trial> trials) {
    fmt::print("{:>14} {:>10} {:>10} {:>18}\n", "foretold from", "positions", "foretold", "lost in play-outs");
    for (std::size_t band = 0; band < kBands.size(); ++band) {
        std::vector<double> foretold;
        std::vector<double> lost;
        for (const Trial trial : trials) {
            if (trial.foretold < kBands[band] || (band + 1 < kBands.size() && trial.foretold >= kBands[band + 1]))
                continue;
            foretold.push_back(trial.foretold);
            lost.push_back(trial.lost);
        }
        fmt::print("{:>14} {:>10} {:>10.0f} {:>10.0f} ± {:>5.0f}\n", kBands[band], lost.size(), estimate(foretold).mean,
                   estimate(lost).mean, estimate(lost).ci95);
    }
}

void run(std::size_t games, int tap_hz) {
    const auto judge = std::move(load_player("champion").value());
    const auto player = std::move(load_player("champion", {kPlayOutNodes}).value());
    std::vector<Trial> trials(games * kPositionsPerGame);
    ThreadPool().for_each(games, [&](std::size_t index) {
        Random random = Random::stream(kSeed, index);
        PlacementGame game({.limits = {tap_hz}, .max_lines = 230}, Random(random.next()));
        for (Trial& trial : std::span(trials).subspan(index * kPositionsPerGame, kPositionsPerGame)) {
            for (int piece = 0; piece < 8 && !game.result().over(); ++piece) game.step(*player);
            if (!game.result().over()) trial = try_position(*judge, *player, game.situation(), random);
        }
    });
    print_bands(trials);
}

}  // namespace
}  // namespace longbar

int main(int argc, char** argv) {
    const auto positions = argc > 1 ? longbar::parse_integer(argv[1]) : std::nullopt;
    const auto tap_hz = argc > 2 ? longbar::parse_integer(argv[2]) : longbar::kMaxTapRate;
    if (positions < longbar::kPositionsPerGame || tap_hz < 1 || tap_hz > longbar::kMaxTapRate) {
        fmt::print(stderr, "usage: ratings POSITIONS [TAP_HZ]\n");
        return 2;
    }
    longbar::run(*positions / longbar::kPositionsPerGame, static_cast<int>(*tap_hz));
}
