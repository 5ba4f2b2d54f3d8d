#include "train/value/self_play.hpp"

#include <algorithm>

#include "core/piece_source.hpp"
#include "players/value/search.hpp"

namespace longbar {

namespace {

constexpr int kPiecesPerGame = 150;
constexpr double kKeepBoardChance = 0.85;

// The search rates boards that good play never makes, so the network must meet some of those too.
constexpr double kBlunderChance = 0.006;
constexpr double kRunnerUpChance = 0.04;
constexpr double kThoroughChance = 0.25;
constexpr double kSideSampleChance = 0.45;

template <class T>
struct Share {
    T value;
    int percent;
};

template <class T, std::size_t Count>
T pick(Random& random, const std::array<Share<T>, Count>& shares) {
    int ticket = random.below(100);
    for (const Share<T>& share : shares) {
        ticket -= share.percent;
        if (ticket < 0) return share.value;
    }
    return shares.back().value;
}

constexpr int kDas = 0;
constexpr int kNoGravity = -1;
constexpr int kAny = -1;
constexpr int kNoPreview = -2;

constexpr std::array<Share<int>, 9> kHands{
    {{30, 46}, {12, 22}, {kDas, 7}, {20, 7}, {kNoGravity, 6}, {15, 5}, {10, 3}, {24, 3}, {6, 1}}};
constexpr std::array<Share<int>, 5> kTapReactions{{{0, 60}, {18, 22}, {21, 7}, {kAny, 6}, {kNoPreview, 5}}};
constexpr std::array<Share<int>, 4> kDasReactions{{{18, 65}, {0, 15}, {kAny, 12}, {kNoPreview, 8}}};
constexpr std::array<Share<int>, 4> kStartLevels{{{18, 78}, {19, 5}, {29, 8}, {kAny, 9}}};
constexpr std::array<Share<int>, 4> kLineCaps{{{230, 70}, {430, 10}, {kCrashLines, 15}, {kAny, 5}}};

// Most of the time goes to the games that people play and measure.
Rules random_rules(Random random) {
    const int hand = pick(random, kHands);
    Rules rules = default_rules(hand == kNoGravity ? RuleSet::Free : RuleSet::Nes);
    const int reaction = hand == kDas ? pick(random, kDasReactions) : pick(random, kTapReactions);
    const int level = pick(random, kStartLevels);
    const int cap = pick(random, kLineCaps);
    rules.start_level = level == kAny ? random.between(0, 17) : level;
    rules.max_lines = cap == kAny ? random.between(10, 400) : cap;
    if (hand == kNoGravity) {
        rules.preview = random.chance(0.5);
        if (random.chance(0.6)) rules = {.set = RuleSet::Free, .start_level = 0, .preview = rules.preview};
        return rules;
    }
    rules.preview = reaction != kNoPreview;
    rules.limits = {hand == kDas ? kMaxTapRate : hand, hand == kDas,
                    reaction == kAny ? random.between(3, 33) : std::max(reaction, 0)};
    if (cap == 430) rules.killscreen = 39;
    return rules;
}

ValueSample sample_of(const Stage& stage, const Situation& situation, Rating value) {
    constexpr Loss kLeastLoss = kLineLoss / 16;  // a certain tetris would have no logarithm
    return {stage.inputs_for(situation.board, situation.das_charge), static_cast<std::uint16_t>(stage.head),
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

}  // namespace

void ValueSelfPlay::play(const ValueNet& net, SelfPlayPlan plan, std::span<ValueSample> samples) {
    Random random(random_state);
    Situation situation{board,
                        kPieces[piece],
                        {},
                        level,
                        lines,
                        static_cast<std::uint8_t>(das_charge),
                        random_rules(Random(rules_seed))};
    situation.rules.max_lines = max_lines;
    const auto depth = [&] { return random.chance(plan.deep_share) ? 1 : 0; };
    for (auto sample = samples.begin(); sample != samples.end();) {
        if (pieces_left-- <= 0 || situation.reached_line_cap()) {
            rules_seed = random.next();
            situation.rules = random_rules(Random(rules_seed));
            const auto last_start = static_cast<int>(std::min<std::int64_t>(situation.rules.max_lines - 5, 330));
            situation.lines = std::max(random.between(-20, last_start), 0);
            situation.rules.max_lines = std::min(situation.rules.max_lines, situation.lines + plan.most_lines);
            situation.level = level_at(situation.rules.start_level, situation.lines);
            if (!random.chance(kKeepBoardChance)) situation.board = {};
            pieces_left = kPiecesPerGame;
        }
        ValueSearch search(net, situation);
        search.thorough = random.chance(kThoroughChance);
        const TurnSearch turn(search, situation, depth());
        *sample++ = sample_of(search.horizon().stage(situation.lines), situation, turn.value());
        if (turn.moves().empty()) {
            situation.board = {};
            pieces_left = 0;
            continue;
        }
        const Piece next = draw_by_nes_odds(situation.piece, random);
        const std::vector<Move> ranked = turn.ranked(next);

        if (sample != samples.end() && random.chance(kSideSampleChance)) {
            Situation side = situation;
            play_move(side, runner_up(ranked, random));
            side.piece = random.chance(0.5) ? next : draw_uniformly(random);
            const Stage& stage = search.horizon().stage(side.lines);
            if (!stage.over) *sample++ = sample_of(stage, side, TurnSearch(search, side, depth()).value());
        }
        const bool blunder = random.chance(kBlunderChance);
        play_move(situation, blunder                          ? ranked[random.below(static_cast<int>(ranked.size()))]
                             : random.chance(kRunnerUpChance) ? runner_up(ranked, random)
                                                              : ranked.front());
        situation.piece = next;
    }
    random_state = random.state();
    lines = situation.lines;
    max_lines = situation.rules.max_lines;
    board = situation.board;
    level = situation.level;
    piece = index_of(situation.piece);
    das_charge = situation.das_charge;
}

}  // namespace longbar
