#include "footage/script.hpp"

#include <array>

#include "footage/art.hpp"

namespace longbar {

namespace {

void broadcast(Script& script, Random& random) {
    script.players = std::array{2, 4, 1, 8, 2, 3, 6}[script.seed % 7];
    script.panels = static_cast<Panels>(random.between(1, 3));
    script.score_style = static_cast<ScoreStyle>(random.between(4, 6));
    script.picture_behind = random.chance(0.6);
    script.look_alikes = true;
    script.close_up = script.players == 2 && random.chance(0.5);
    script.height = script.players > 2 ? 720 : 480;
}

void filmed(Script& script, Random& random) {
    script.height = 480;
    script.worn = true;
    script.mirrored = random.chance(0.25);
    script.tilt = between(random, -8, 8);
    script.keystone = between(random, 0, 0.15F);
    script.drift = between(random, 0, 0.04F);
    script.glare = between(random, 0, 90);
}

}  // namespace

Result<Script> script_of_family(std::string_view family, std::uint64_t seed) {
    Random random = Random::stream(seed, 0);
    Script script{.seed = seed, .level = std::array{18, 19, 19, 22, 27, 29}[random.below(6)]};
    if (family == "evening") {
        script.games = 10;
        script.pieces = 14;
        script.interruptions = true;
        script.fps = std::array{25, 30, 60}[seed % 3];
    } else if (family == "broadcast" || family == "smooth") {
        broadcast(script, random);
        script.smooth_font = family == "smooth";
    } else if (family == "filmed") {
        filmed(script, random);
    } else if (family == "filmed-broadcast") {
        broadcast(script, random);
        filmed(script, random);
        script.players = random.between(1, 2);
        script.close_up = false;
    } else if (family == "capture") {
        script.height = 480;
        script.interlaced = random.chance(0.5);
        script.signal = random.chance(0.15) ? Signal::overexposed(random) : Signal::any(random);
        script.worn = random.chance(0.5);
    } else if (family == "dark") {
        script.level = 19;
        script.lines = 10 * random.between(133, 153);
        script.score = 999'999;
    } else if (family == "gym") {
        script.level = 19;
        script.lines = random.chance(0.5) ? random.between(996, 999) : random.between(230, 330);
        script.score = random.between(990'000, 3'000'000);
        script.score_style = static_cast<ScoreStyle>(random.between(1, 3));
    } else {
        return fail("no family is called {}", family);
    }
    return script;
}

}  // namespace longbar
