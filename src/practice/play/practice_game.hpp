#pragma once

#include <memory>
#include <vector>

#include "arena/live_game.hpp"
#include "people/simulated_person.hpp"
#include "practice/play/charge_trainer.hpp"
#include "practice/play/cues.hpp"
#include "practice/play/opponents.hpp"
#include "practice/play/pad_queue.hpp"
#include "practice/play/tap_meter.hpp"
#include "review/story/statistics.hpp"

namespace longbar {

struct PracticeSetup {
    LiveSetup live;                        // without hooks or a pad
    const Opponent* opponent = nullptr;    // plays in place of `live.player`
    std::shared_ptr<const Player> glance;  // that player without search, if it is the champion: an opponent's mind
    bool allows_undo = false;
};

// A live game with a person's tools round it. It serves a bot and a simulated person too, so that a race has two alike.
class PracticeGame {
public:
    static Result<std::unique_ptr<PracticeGame>> start(PracticeSetup setup);

    PadQueue& pad() { return pad_; }
    void step();
    void finish_piece() { live_->finish_piece(); }

    // Takes back the last piece that locked. False if there is none, or if the game allows no undo.
    bool undo();

    const LiveGame& live() const { return *live_; }
    const PracticeSetup& setup() const { return setup_; }

    struct Readings {
        std::optional<Console> console;  // under NES rules
        TapMeter taps;
        ChargeTrainer charge;
        GameStatistics statistics;
        std::vector<Turn> turns;  // of a person, or of either side of a race
    };
    const Readings& readings() const { return readings_; }

    // Those since the last call.
    std::vector<Cue> take_cues() { return std::exchange(cues_, {}); }

    // As a recording would show it, so that a review works out the hands.
    GameRecord record() const;

private:
    struct Input {
        Buttons buttons;
        double shift_seconds;
    };

    explicit PracticeGame(PracticeSetup setup) : setup_(std::move(setup)) {}

    Status begin();
    void run(Input input);
    void watch(const Console& console);

    PracticeSetup setup_;
    PadQueue pad_;
    std::optional<SimulatedPerson> simulated_;
    std::unique_ptr<LiveGame> live_;
    Readings readings_;
    std::vector<Cue> cues_;
    double shift_seconds_ = 0;
    std::vector<Input> inputs_;        // of each frame, where undo is allowed: it plays them again
    std::vector<std::size_t> spawns_;  // how many of them came before each piece
};

}  // namespace longbar
