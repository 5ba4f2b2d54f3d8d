#include "train/value/self_play.hpp"

#include <algorithm>

#include "core/piece_source.hpp"
#include "nes/slips.hpp"
#include "players/value/search.hpp"
#include "train/value/curriculum.hpp"

namespace longbar {

namespace {

constexpr int kPiecesPerGame = 150;
constexpr double kKeepBoardChance = 0.85;

// The search rates boards that good play never makes, so the network must meet some of those too.
constexpr double kBlunderChance = 0.006;
constexpr double kRunnerUpChance = 0.04;
constexpr double kThoroughChance = 0.25;
constexpr double kSideSampleChance = 0.45;

// The outlook is read from empty boards. Quick taps leave charges that holding alone seldom does.
constexpr double kEmptyBoardChance = 0.025;
constexpr double kAnyChargeChance = 0.3;

ValueSample sample_of(const Stage& stage, const Situation& situation, Rating value) {
    constexpr Loss kLeastLoss = kLineLoss / 16;  // a certain tetris would have no logarithm
    return {stage.inputs_for(situation.board, situation.das_charge), static_cast<std::uint16_t>(stage.setting.head),
            static_cast<std::uint16_t>(situation.piece),
            static_cast<float>(stage.stake_log) / (1 << ValueNet::kOutputBits),
            static_cast<float>(std::max(-value, kLeastLoss)) / static_cast<float>(stage.stake)};
}

// Mostly one of the first few.
Move runner_up(std::span<const Move> ranked, Random& random) {
    std::size_t rank = 0;
    if (random.chance(0.12)) return ranked[random.below(static_cast<int>(ranked.size()))];
    while (rank + 1 < ranked.size() && random.chance(rank == 0 ? 0.8 : 0.5)) ++rank;
    return ranked[rank];
}

// A ValueSelfPlay at work.
class Sitting {
public:
    Sitting(const ValueModel& model, SelfPlayPlan plan, ValueSelfPlay& game)
        : model_(model),
          plan_(plan),
          game_(game),
          random_(game.random_state),
          exercise_(random_exercise(Random(game.rules_seed), plan.lesson)),
          situation_{game.board,     kPieces[game.piece], {},
                     game.level,     game.lines,          static_cast<std::uint8_t>(game.das_charge),
                     exercise_.rules} {
        situation_.rules.max_lines = game.max_lines;
    }

    // Plays a piece. Returns the samples that are still to be filled.
    std::span<ValueSample> play_turn(std::span<ValueSample> samples) {
        if (game_.pieces_left-- <= 0 || situation_.reached_line_cap()) begin_game();
        if (!horizon_) horizon_ = horizon_of(model_, situation_, exercise_.daring);
        ValueSearch search(*horizon_);
        search.thorough = random_.chance(kThoroughChance);
        const TurnSearch turn(search, situation_, depth());
        samples.front() = sample_of(horizon_->stage(situation_.lines), situation_, turn.value());
        samples = samples.subspan(1);
        if (turn.legal().empty()) {
            top_out();
            return samples;
        }
        const Piece next = draw_by_nes_odds(situation_.piece, random_);
        const std::vector<Move> ranked = turn.ranked(next);
        if (!samples.empty() && random_.chance(kSideSampleChance)) {
            const Situation side = side_position(ranked, next);
            if (const Stage& stage = horizon_->stage(side.lines); !stage.over) {
                samples.front() = sample_of(stage, side, TurnSearch(search, side, depth()).value());
                samples = samples.subspan(1);
            }
        }
        const bool blunder = random_.chance(kBlunderChance);
        Move move = blunder                           ? ranked[random_.below(static_cast<int>(ranked.size()))]
                    : random_.chance(kRunnerUpChance) ? runner_up(ranked, random_)
                                                      : ranked.front();
        if (situation_.rules.limits.misdrops > 0)
            move = Slips(situation_, turn.legal()).outcome_of(move, Random(random_.next()));
        if (play_move(situation_, move).rows > 0) horizon_.reset();
        situation_.piece = next;
        return samples;
    }

    void save() {
        game_.random_state = random_.state();
        game_.lines = situation_.lines;
        game_.max_lines = situation_.rules.max_lines;
        game_.board = situation_.board;
        game_.level = situation_.level;
        game_.piece = index_of(situation_.piece);
        game_.das_charge = situation_.das_charge;
    }

private:
    int depth() { return random_.chance(plan_.deep_share) ? 1 : 0; }

    void go_to_first_line() {
        situation_.lines = exercise_.first_line;
        situation_.level = level_at(situation_.rules.start_level, situation_.lines);
        horizon_.reset();
    }

    void begin_game() {
        game_.rules_seed = random_.next();
        exercise_ = random_exercise(Random(game_.rules_seed), plan_.lesson);
        Rules& rules = situation_.rules = exercise_.rules;
        rules.max_lines = std::min<std::int64_t>(rules.max_lines, exercise_.first_line + plan_.most_lines);
        go_to_first_line();
        if (!random_.chance(kKeepBoardChance)) situation_.board = {};
        game_.pieces_left = kPiecesPerGame;
    }

    // A deadly speed gets more tries, or it would have few samples. A hopeless one should not get them all.
    void top_out() {
        constexpr int kPiecesForATry = 25;
        situation_.board = {};
        game_.pieces_left -= kPiecesForATry;
        if (game_.pieces_left > 0) go_to_first_line();
    }

    Situation side_position(std::span<const Move> ranked, Piece next) {
        Situation side = situation_;
        play_move(side, runner_up(ranked, random_));
        side.piece = random_.chance(0.5) ? next : draw_uniformly(random_);
        if (side.rules.limits.das && random_.chance(kAnyChargeChance)) {
            side.das_charge = static_cast<std::uint8_t>(random_.between(0, side.rules.timing().full_charge));
        }
        if (random_.chance(kEmptyBoardChance)) side.board = {};
        return side;
    }

    const ValueModel& model_;
    SelfPlayPlan plan_;
    ValueSelfPlay& game_;
    Random random_;
    TrainingGame exercise_;
    Situation situation_;
    std::unique_ptr<Horizon> horizon_;  // holds until a line is cleared
};

}  // namespace

void ValueSelfPlay::play(const ValueModel& model, SelfPlayPlan plan, std::span<ValueSample> samples) {
    Sitting sitting(model, plan, *this);
    while (!samples.empty()) samples = sitting.play_turn(samples);
    sitting.save();
}

}  // namespace longbar
