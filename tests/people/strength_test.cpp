#include "people/strength.hpp"

#include <gmock/gmock.h>

#include "host/shipped_players.hpp"

namespace longbar {
namespace {

TEST(Strength, RisesWithFasterHandsFewerMisdropsAndBetterJudgement) {
    for (const int tap_hz : {6, 10, 14, 20, 26}) {
        for (const double misdrops : {0.002, 0.01, 0.05}) {
            for (const double judgement : {0.004, 0.02, 0.1}) {
                const auto score = [&](int more_hz, double slips, double stray) {
                    return mean_score_of({{tap_hz + more_hz, false, 18, false, false, false, slips}, {}, stray});
                };
                const double usual = score(0, misdrops, judgement);
                EXPECT_GT(score(4, misdrops, judgement), usual) << tap_hz << " " << misdrops << " " << judgement;
                EXPECT_GT(score(0, misdrops / 2, judgement), usual) << tap_hz << " " << misdrops << " " << judgement;
                EXPECT_GT(score(0, misdrops, judgement / 2), usual) << tap_hz << " " << misdrops << " " << judgement;
            }
        }
    }
}

TEST(Strength, IsWhatAPersonsForecastExpectsAtTheStart) {
    const auto mind = load_player("champion", {0}).value();
    for (const double judgement : {0.01, 0.02, 0.03, 0.05, 0.08}) {
        const Ability ability{{.tap_hz = 12, .reaction_frames = 18, .misdrops = 0.01}, {}, judgement};
        const double forecast = PersonForecaster(ability, *mind)(first_situation({})).value().mean();
        EXPECT_NEAR(forecast / mean_score_of(ability), 1, 0.01);
    }
}

}  // namespace
}  // namespace longbar
