#include "api/practice.hpp"

#include "api/json.hpp"
#include "core/notation.hpp"
#include "practice/play/starts.hpp"
#include "review/judge/judge.hpp"

namespace longbar::api {

Flags PracticeRequest::flags() {
    return play.flags() +
           Flags{{"--opponent", &opponent, "A simulated person of this strength, from 100k to 1200k"},
                 {"--start", &exercise, "Begin with an exercise: dig, drought, transition, level-29 or tall-left"},
                 {"--pieces", &pieces, "The pieces that follow --piece and --next, as letters"},
                 {"--practice", &practice, "Allow undo and slow motion"}};
}

Result<std::unique_ptr<PracticeGame>> start_practice(PracticeRequest request, const Player* player) {
    LONGBAR_CHECK(check_values(request.flags()));
    LONGBAR_TRY(live, setup_of(request.play, player));
    for (const char& letter : request.pieces) {
        LONGBAR_TRY(piece, at("--pieces", parse_piece({&letter, 1})));
        live.pieces.push_back(piece);
    }
    if (!request.exercise.empty()) {
        LONGBAR_TRY(exercise, parse_exercise(request.exercise));
        set_up(exercise, live);
    }
    PracticeSetup setup{std::move(live), std::nullopt, request.practice && request.play.person && !request.play.race};
    if (!request.opponent.empty()) {
        LONGBAR_TRY(opponent, opponent_named(request.opponent));
        if (setup.live.player != nullptr) {
            setup.person = opponent->person;
            setup.live.player = &at_a_glance(*setup.live.player);
        }
    }
    return PracticeGame::start(std::move(setup));
}

Json hands_of(const PracticeGame& game) {
    const PracticeGame::Readings& readings = game.readings();
    const TapMeter& taps = readings.taps;
    const ChargeTrainer& trainer = readings.charge;
    const Console& console = *readings.console;
    const Timing& timing = console.timing();
    Json charge{{"now", std::min<int>(console.das, timing.full_charge)},
                {"enough", timing.repeat_charge},
                {"full", timing.full_charge},
                {"pieces", trainer.charged()},
                {"kept", trainer.kept()},
                {"streak", trainer.streak()}};
    if (const auto& loss = trainer.latest_loss())
        charge["loss"] = {{"text", describe(*loss)}, {"advice", advice_on(*loss)}};
    return {{"buttons", console.held},           {"taps", taps.latest().taps},
            {"hz", or_null(taps.latest().hz())}, {"meanHz", or_null(taps.mean_hz())},
            {"bestHz", or_null(taps.best_hz())}, {"allTaps", taps.taps()},
            {"charge", std::move(charge)}};
}

Json json_of(const Opponent& opponent) {
    const InputLimits& hands = opponent.person.hands;
    return {{"id", opponent.id()},
            {"name", opponent.name()},
            {"strength", opponent.strength},
            {"taps", taps_name(hands)},
            {"misdrops", hands.misdrops}};
}

}  // namespace longbar::api
