#include <gmock/gmock.h>

#include "host/shipped_players.hpp"
#include "people/person_game.hpp"

namespace longbar {
namespace {

PersonGame game_of(const Person& person, std::uint64_t seed, const Rules& rules = {.max_lines = 40}) {
    static const auto mind = load_player("champion", {0}).value();
    return play_as(person, {rules, seed, mind.get()});
}

struct Totals {
    double score = 0;
    double misdrops = 0;  // as a share of the pieces
};

Totals totals_of(const Person& person) {
    constexpr int kGames = 8;
    Totals totals;
    double pieces = 0;
    for (int seed = 0; seed < kGames; ++seed) {
        const PersonGame game = game_of(person, seed);
        totals.score += static_cast<double>(game.result.score) / kGames;
        for (std::size_t turn = 0; turn < game.meant.size(); ++turn, ++pieces)
            totals.misdrops += game.meant[turn] != game.record.turns[turn].placement ? 1 : 0;
    }
    totals.misdrops /= pieces;
    return totals;
}

TEST(Person, WithEvenHandsAndNoSlipsPutsEveryPieceWhereItWasMeant) {
    for (const InputLimits hands : {InputLimits{12, false, 18}, {20, false, 0}, {30, true, 18}}) {
        const Totals totals = totals_of({hands, 0, 0});
        EXPECT_EQ(totals.misdrops, 0) << describe_taps(hands);
        EXPECT_GT(totals.score, 150'000) << describe_taps(hands);
    }
}

TEST(Person, SlipsAboutAsOftenAsTold) {
    EXPECT_NEAR(totals_of({{.tap_hz = 15, .reaction_frames = 18, .misdrops = 0.05}, 0.1, 0.01}).misdrops, 0.05, 0.02);
}

TEST(Person, ScoresLessWithWorseJudgement) {
    EXPECT_GT(totals_of({.judgement = 0.005}).score, 1.3 * totals_of({.judgement = 0.1}).score);
}

TEST(Person, PlaysTheSameGameFromTheSameSeedAndPlaysPal) {
    const Rules pal = in_region({.max_lines = 10}, Region::Pal);
    const Person roller{{.tap_hz = 20, .reaction_frames = 18}};
    const PersonGame game = game_of(roller, 3, pal);
    EXPECT_EQ(game.record, game_of(roller, 3, pal).record);
    EXPECT_GE(game.result.lines, 8);
    EXPECT_EQ(game.record.region(), Region::Pal);
}

}  // namespace
}  // namespace longbar
