#include "api/practice.hpp"

#include "api/json.hpp"
#include "core/notation.hpp"
#include "core/text.hpp"
#include "players/value/champion.hpp"
#include "practice/play/starts.hpp"

namespace longbar::api {

namespace {

constexpr double kUsualStrength = 400'000;

}  // namespace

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
    PracticeSetup setup{.live = std::move(live),
                        .allows_undo = request.practice && request.play.person && !request.play.race};
    if (const auto* champion = dynamic_cast<const Champion*>(setup.live.player)) {
        setup.glance = std::make_shared<Champion>(champion->varied(0, {}));
    }
    if (!request.opponent.empty()) {
        LONGBAR_TRY(opponent, opponent_named(request.opponent));
        if (!request.play.person) setup.opponent = opponent;
    }
    return PracticeGame::start(std::move(setup));
}

Result<std::optional<double>> RaceOdds::chance_of(RateRequest person, bool over) {
    const PracticeSetup& setup = rival_->setup();
    if (!setup.glance) return std::nullopt;
    const Opponent& equal = setup.opponent != nullptr ? *setup.opponent : opponent_near(kUsualStrength);
    person.game.defaults = setup.live.rules;
    person.game.defaults.limits = equal.person.hands;
    if (!strength_) person.game.taps.clear();
    // The rate was seen on some console, and this one may have fewer frames.
    if (parse_integer(person.game.taps) > setup.live.rules.timing().max_tap_hz()) person.game.taps.clear();
    person.game.defaults.limits.tap_hz = std::min(equal.person.hands.tap_hz, setup.live.rules.timing().max_tap_hz());
    LONGBAR_TRY(ours, situation_of(person));
    if (!caller_) {
        const Ability of_equal = ability_of_strength(equal.person.hands, static_cast<double>(equal.strength));
        caller_.emplace(strength_ ? ability_of_strength(ours.rules.limits, *strength_) : of_equal,
                        setup.opponent != nullptr ? std::optional(of_equal) : std::nullopt, *setup.glance);
    }
    const LiveGame& live = rival_->live();
    Racer theirs{live.situation(), live.result().over()};
    if (theirs.over) theirs.situation.score = live.result().score;
    // A charge comes and goes with each piece, and would make the chance flicker.
    theirs.situation.das_charge = ours.das_charge = ours.rules.timing().full_charge;
    return caller_->chance({ours, over}, theirs);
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
