#include "api/person_game.hpp"

#include "review/judge/judge.hpp"

namespace longbar::api {

Flags PersonRequest::flags() {
    return game.flags() +
           Flags{{"--unevenness", &unevenness, "The spread of the time between taps, as a share of it", Range{0, 0.5}},
                 {"--judgement", &judgement, "How far choices stray from the best: 0 never, and 0.1 like a beginner's",
                  Range{0, 1}}};
}

Result<GameRecord> play_as_person(PersonRequest request, const Player& mind) {
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_TRY(rules, request.game.rules());
    if (rules.set != RuleSet::Nes)
        return fail("a person plays under nes rules: {} rules have no pad", name_of(rules.set));
    if (rules.max_lines == kNoLineCap) return fail("a simulated person needs a cap; --max-lines is 0");
    return play_as({rules.limits, request.unevenness, request.judgement},
                   {rules, request.game.seed, &at_a_glance(mind)})
        .record;
}

}  // namespace longbar::api
