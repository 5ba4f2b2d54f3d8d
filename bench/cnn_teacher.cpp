// How often a CNN picks its teacher's move: `cnn_teacher GAMES SEED [MODEL]`. The teacher plays whole games of 1,490
// lines, and sees only what the network sees: the board and the falling piece.

#include <algorithm>

#include "arena/game.hpp"
#include "arena/statistics.hpp"
#include "arguments.hpp"
#include "nes/reach.hpp"

namespace longbar {
namespace {

void run(const Player& network, const Player& teacher, std::size_t games, std::uint64_t seed) {
    const Rules rules{.set = RuleSet::Free, .start_level = 0, .preview = false};
    std::vector<double> shares;
    std::int64_t pieces = 0;
    for (std::size_t index = 0; index < games; ++index) {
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
    const BenchArguments given(argc, argv, "cnn_teacher GAMES SEED [MODEL]");
    run(*given.player("cnn"), *load_player("champion", {0}).value(), given.games(), given.seed());
}
