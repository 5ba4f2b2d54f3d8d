#include "core/rule_settings.hpp"

#include <gmock/gmock.h>

namespace longbar {
namespace {

TEST(RuleSettings, ReadBackAndLeaveOutTheDefaults) {
    const Rules das{.start_level = 9,
                    .limits = {.das = true, .reaction_frames = 18, .quick_tap = true},
                    .preview = false,
                    .max_lines = kNoLineCap,
                    .killscreen = 39};
    EXPECT_EQ(format_rules(das),
              "nes level=9 taps=das reaction=18 quick-tap=true no-preview=true max-lines=0 killscreen=39");
    EXPECT_EQ(format_rules({}), "nes");
    Rules low = default_rules(RuleSet::Research);
    low.height = 10;
    for (const Rules& rules :
         {das, low, default_rules(RuleSet::Free), Rules{.limits = {.tap_hz = 12, .plain_moves = true}},
          Rules{
              .limits = {.das = true, .das_only = true, .misdrops = 0.0125}, .region = Region::Pal, .goal = 750'000}}) {
        EXPECT_TRUE(parse_rules(format_rules(rules)).value() == rules) << format_rules(rules);
    }
}

// Stored files leave them out, so a change of one needs a migration.
TEST(RuleSettings, TheDefaultsStay) {
    EXPECT_EQ(describe(parse_rules("NES").value()), "nes rules, level 18, 30 Hz, reaction 0, up to 1,490 lines");
    EXPECT_EQ(describe(parse_rules("free").value()), "free rules, level 0, up to 1,490 lines");
    EXPECT_EQ(describe(parse_rules("research").value()), "research rules, 10x20");
}

TEST(RuleSettings, AFaultIsNamed) {
    using testing::HasSubstr;
    EXPECT_THAT(parse_rules("nes gravity=2").error().message, HasSubstr("unknown setting 'gravity=2'"));
    EXPECT_THAT(parse_rules("nes level=300").error().message, HasSubstr("the level is 300"));
    EXPECT_THAT(parse_rules("nes quick-tap=1").error().message, HasSubstr("quick-tap: it is '1'"));
}

}  // namespace
}  // namespace longbar
