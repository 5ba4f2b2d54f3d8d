#include "practice/play/practice_game.hpp"

#include <algorithm>

namespace longbar {

Result<std::unique_ptr<PracticeGame>> PracticeGame::start(PracticeSetup setup) {
    if (setup.opponent != nullptr && (setup.live.rules.set != RuleSet::Nes || !setup.glance)) {
        return fail("an opponent plays under nes rules, and thinks with the champion");
    }
    std::unique_ptr<PracticeGame> game(new PracticeGame(std::move(setup)));
    LONGBAR_CHECK(game->begin());
    return game;
}

Status PracticeGame::begin() {
    LiveSetup live = setup_.live;
    readings_ = {};
    spawns_ = {0};
    live.hooks.on_turn = [this, is_kept = live.race || live.player == nullptr](const Turn& turn) {
        Situation situation = situation_of(turn, setup_.live.rules);
        situation.score = turn.score.value_or(0);
        readings_.statistics.add(situation, turn.placement);
        if (is_kept) readings_.turns.push_back(turn);
    };
    live.hooks.on_frame = [this](const Console& console) { watch(console); };
    live.race = live.race || setup_.allows_undo;  // the same pieces must come again
    if (setup_.opponent != nullptr) {
        live.player = nullptr;
        live.pad = std::ref(simulated_.emplace(setup_.opponent->person, *setup_.glance, live.rules, live.seed));
    }
    LONGBAR_TRY(game, start_live_game(live));
    live_ = std::move(game);
    return {};
}

void PracticeGame::step() {
    const Buttons buttons = pad_.next_frame();
    if (!live_->result().over()) run({buttons, pad_.shift_seconds()});
}

void PracticeGame::run(Input input) {
    shift_seconds_ = input.shift_seconds;
    live_->step(input.buttons);
    if (!setup_.allows_undo) return;
    inputs_.push_back(input);
    if (live_->pieces_dealt() > std::ssize(spawns_)) spawns_.push_back(inputs_.size());
}

void PracticeGame::watch(const Console& console) {
    if (const std::optional<Console>& before = readings_.console) {
        readings_.taps.watch(*before, console, shift_seconds_);
        readings_.charge.watch(*before, console);
        const std::optional<Cue> cue = cue_between(*before, console);
        if (cue && std::ranges::count(cues_, *cue) == 0) cues_.push_back(*cue);
    }
    readings_.console = console;
}

bool PracticeGame::undo() {
    if (!setup_.allows_undo || readings_.turns.empty()) return false;
    std::vector<Input> kept = std::exchange(inputs_, {});
    kept.resize(spawns_[readings_.turns.size() - 1]);
    if (!begin()) return false;
    for (const Input input : kept) run(input);
    cues_.clear();
    return true;
}

GameRecord PracticeGame::record() const {
    const Rules& rules = setup_.live.rules;
    return {.turns = readings_.turns,
            .final_score = live_->result().score,
            .frame_seconds = rules.timing().frame_seconds(),
            .pal = rules.region == Region::Pal};
}

}  // namespace longbar
