// A player of one's own, which keeps the stack low and free of holes, over 20 games.
#include <iostream>
#include <longbar/longbar.hpp>

using namespace longbar;

class Flatlander : public Player {
public:
    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override {
        for (std::size_t move = 0; move < moves.size(); ++move) {
            Situation after = situation;
            play_move(after, moves[move]);
            ratings[move] = 0;
            for (const Column column : after.board.columns) {
                ratings[move] -= height_of(column) * height_of(column) + 40 * std::popcount(holes_of(column));
            }
        }
    }
};

int main() {
    Executor executor;
    const Series series{.rules = default_rules(RuleSet::Nes), .games = 20};
    const Summary summary = summarize(play_series(Flatlander(), series, executor).games, series.rules.set);
    std::cout << "Mean lines: " << summary.lines.mean << '\n';
}
