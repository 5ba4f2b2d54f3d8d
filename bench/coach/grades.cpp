// How the grades hold up: across bots, and under a deeper search.

#include "host/record_files.hpp"
#include "host/shipped_players.hpp"
#include "measures.hpp"

namespace longbar {

namespace {

constexpr int kReaction = 18;

std::unique_ptr<Player> quick_champion() { return load_player("champion", {0}).value(); }

GameRecord played_by(const Player& player, const Rules& rules, Random pieces, std::size_t most) {
    GameRecord record{.rules = rules};
    PlacementGame game(rules, pieces);
    while (!game.result().over() && record.turns.size() < most) {
        if (const auto turn = game.step(player)) record.turns.push_back(*turn);
    }
    return record;
}

// Plays the mind's second, third or fourth choice now and then.
class Careless : public Player {
public:
    Careless(const Player& mind, double chance) : mind_(mind), chance_(chance) {}

    void rate(const Situation& situation, std::span<const Move> moves, std::span<Rating> ratings) const override {
        mind_.rate(situation, moves, ratings);
        Random random(index_of(situation.piece));
        for (const Column column : situation.board.columns) random = Random(random.next() + column);
        for (int skipped = random.chance(chance_) ? random.between(1, 3) : 0; skipped > 0; --skipped) {
            *std::ranges::max_element(ratings) = std::ranges::min(ratings) - 1;
        }
    }

private:
    const Player& mind_;
    double chance_;
};

}  // namespace

void measure_accuracy(Trials sample) {
    const auto [games, seed] = sample;
    constexpr std::size_t kPiecesReviewed = 150;
    const std::array<Rules, 3> settings{{{.limits = {15, false, kReaction}, .max_lines = 100},
                                         {.start_level = 9, .limits = {15, false, kReaction}, .max_lines = 100},
                                         {.start_level = 29, .limits = {24, false, kReaction}, .max_lines = 100}}};
    Coach coach;
    const auto mind = quick_champion();
    std::vector<std::pair<std::string, std::unique_ptr<Player>>> bots;
    bots.emplace_back("champion --search 0", quick_champion());
    for (const int percent : {10, 30})
        bots.emplace_back(fmt::format("careless in {}%", percent), std::make_unique<Careless>(*mind, percent / 100.0));
    for (const char* name : {"dt20", "dellacherie"}) bots.emplace_back(name, load_player(name).value());
    for (const Rules& rules : settings) {
        fmt::print("{}\n{:<22}{:>22}{:>18}\n", describe(rules), "", "score", "accuracy");
        for (const auto& [name, bot] : bots) {
            std::vector<double> scores;
            std::vector<double> accuracies;
            for (int game = 0; game < 10 * games; ++game) {
                GameRecord record = played_by(*bot, rules, Random::stream(seed, game), kMaxTurns);
                scores.push_back(static_cast<double>(summary_of(record).score.value_or(0)));
                if (game >= games) continue;
                record.turns.resize(std::min(record.turns.size(), kPiecesReviewed));
                if (const auto accuracy = coach.review(record).tally.accuracy.mean())
                    accuracies.push_back(100 * *accuracy);
            }
            const Estimate score = estimate(scores);
            const Estimate accuracy = estimate(accuracies);
            fmt::print("{:<22}{:>12.0f} ± {:>7.0f}{:>10.1f}% ± {:>4.1f}\n", name, score.mean, score.ci95, accuracy.mean,
                       accuracy.ci95);
        }
    }
}

Status measure_flags(const std::string& path) {
    constexpr int kTenTimes = 20'000;
    LONGBAR_TRY(records, read_records(path));
    Coach usual;
    Coach deeper(kTenTimes);
    Share cleared;
    Share added;
    for (const GameRecord& record : records) {
        const GameReview first = usual.review(record);
        const GameReview second = deeper.review(record);
        for (std::size_t move = 0; move < first.moves.size(); ++move) {
            if (first.moves[move].diagnosis) cleared.add(!second.moves[move].diagnosis);
            if (second.moves[move].diagnosis) added.add(!first.moves[move].diagnosis);
        }
    }
    fmt::print("Flags that it clears: {}\nIts flags that are new: {}\n", cleared.text(), added.text());
    return {};
}

}  // namespace longbar
