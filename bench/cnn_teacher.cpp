// How often a CNN picks its teacher's move: `cnn_teacher GAMES SEED [MODEL]`. The teacher plays whole games of 1,490
// lines, and sees only what the network sees: the board and the falling piece.

#include <algorithm>

#include "arena/game.hpp"
#include "arena/statistics.hpp"
#include "core/text.hpp"
#include "host/shipped_players.hpp"
#include "nes/reach.hpp"

namespace longbar {
namespace {

void run(const Player& network, const Player& teacher, int games, std::uint64_t seed) {
    const Rules rules{.set = RuleSet::Free, .start_level = 0, .preview = false};
    std::vector<double> shares;
    std::int64_t pieces = 0;
    for (int index = 0; index < games; ++index) {
        PlacementGame game(rules, Random::stream(seed, index));
        double agreed = 0;
        while (!game.result().over()) {
            Situation seen = first_situation(rules);
            seen.board = game.situation().board;
            seen.piece = game.situation().piece;
            const MoveList moves = legal_moves(seen);
            if (moves.empty()) break;
            const std::size_t taught = teacher.choose(seen, moves);
            agreed += network.choose(seen, moves) == taught ? 1 : 0;
            game.play(moves[taught]);
        }
        shares.push_back(agreed / static_cast<double>(game.result().pieces));
        pieces += game.result().pieces;
    }
    const Estimate share = estimate(shares);
    fmt::print("{:.1f}% ± {:.1f} of {} moves in {} games\n", 100 * share.mean, 100 * share.ci95, with_commas(pieces),
               games);
}

}  // namespace
}  // namespace longbar

int main(int argc, char** argv) {
    using namespace longbar;
    const auto games = argc > 2 ? parse_integer(argv[1]) : std::nullopt;
    const auto seed = argc > 2 ? parse_integer(argv[2]) : std::nullopt;
    if (games < 2 || !seed) {
        fmt::print(stderr, "usage: cnn_teacher GAMES SEED [MODEL]\n");
        return 2;
    }
    const auto network = load_player(argc > 3 ? argv[3] : "cnn");
    const auto teacher = load_player("champion", {0});
    if (!network || !teacher) {
        fmt::print(stderr, "{}\n", (network ? teacher : network).error().message);
        return 1;
    }
    run(**network, **teacher, static_cast<int>(*games), *seed);
}
