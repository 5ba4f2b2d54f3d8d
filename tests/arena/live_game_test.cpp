#include "arena/live_game.hpp"

#include <gtest/gtest.h>

#include "host/shipped_players.hpp"

namespace longbar {
namespace {

TEST(LiveGame, ABotPlaysTheSameGameAsWithNobodyWatching) {
    const auto player = load_player("dt20").value();
    const Rules rules{.max_lines = 12};
    ConsoleGame unseen(*player, rules, 3);
    while (!unseen.result().over()) unseen.step();
    const auto live = start_live_game({rules, 3, player.get()}).value();
    while (!live->result().over()) live->finish_piece();
    EXPECT_EQ(live->result(), unseen.result());
}

TEST(LiveGame, RacersMeetTheSamePiecesWhateverTheirPace) {
    const auto player = load_player("dt20").value();
    const auto pieces_of = [](LiveGame& game, Buttons buttons) {
        std::string pieces;
        while (game.pieces_dealt() < 8) {
            if (std::ssize(pieces) < game.pieces_dealt()) pieces += letter_of(game.situation().piece);
            game.step(buttons);
        }
        return pieces;
    };
    EXPECT_EQ(pieces_of(*start_live_game({{}, 9, nullptr, true}).value(), button::kDown),
              pieces_of(*start_live_game({{}, 9, player.get(), true}).value(), 0));
}

TEST(LiveGame, APersonNeedsNesRules) { EXPECT_FALSE(start_live_game({default_rules(RuleSet::Free)})); }

}  // namespace
}  // namespace longbar
