#include "practice/puzzles/puzzle.hpp"

#include <algorithm>

#include "arena/live_game.hpp"
#include "people/simulated_person.hpp"
#include "people/stack_shape.hpp"
#include "players/opening.hpp"
#include "practice/puzzles/difficulty.hpp"
#include "review/judge/appraisal.hpp"

namespace longbar {

namespace {

// A puzzle as it looks without search.
struct Sketch {
    Puzzle puzzle;
    std::vector<Move> rivals;  // the moves that might prove as good as the answer, the likeliest first
};

// Whether a person can count on the move, with no input that must be exact to the frame.
bool is_fair(const Situation& situation, Placement placement) {
    const Approach approach = approach_of(situation, placement);
    if (approach.way != Approach::Way::Drop && approach.frames < 2) return false;
    const Console console = console_before(situation);
    Fingers fingers({.hands = situation.rules.limits}, console, 0, Random(0));
    fingers.aim(situation, placement);
    return fingers.can_count_on(console);
}

bool is_wreck(const Board& board) {
    constexpr int kMostCovered = 10;
    constexpr int kHighest = 16;
    return covered_cells(board) > kMostCovered || board.max_height() > kHighest;
}

std::optional<Sketch> sketch_of(const Situation& situation, const Player& mind) {
    constexpr double kLeastLead = 0.12;
    constexpr double kNoRival = 0.5;
    constexpr double kLeastTemptation = 0.05;
    constexpr double kWorthAdjusting = 0.03;
    if (!situation.next || is_wreck(situation.board)) return std::nullopt;
    const Panel panel(situation, mind);
    const std::vector<Panel::Option>& options = panel.options();
    if (options.size() < 2 || options[1].weight < kLeastLead) return std::nullopt;
    if (panel.prospects() < clear_points(4, situation.level)) return std::nullopt;
    const auto [tempting, temptation, rating] = panel.verdict();
    const Placement answer = options.front().move.placement;
    const Placement wrong = options[tempting].move.placement;
    const std::optional<Theme> theme =
        theme_of(situation, answer, wrong, options.front().blind_weight > kWorthAdjusting);
    if (temptation < kLeastTemptation || !theme || !is_fair(situation, answer)) return std::nullopt;
    Sketch sketch{{situation, answer, wrong, *theme, rating}};
    for (std::size_t index = 1; index < options.size(); ++index) {
        // A review excuses a move that was good until the next piece was seen too late.
        const Panel::Option& option = options[index];
        if (index == tempting || option.weight < kNoRival || option.blind_weight < kLeastLead) {
            sketch.rivals.push_back(option.move);
        }
    }
    return sketch;
}

bool is_confirmed(const Sketch& sketch, const DeepJudge& judge) {
    constexpr std::size_t kMostRivals = 5;
    const Situation& situation = sketch.puzzle.situation;
    const Placement answer = sketch.puzzle.answer;
    if (sketch.rivals.size() > kMostRivals) return false;
    const auto is_answer = [&](const std::optional<Move>& move) { return move && move->placement == answer; };
    const Appraisal appraisal(situation, {}, judge);
    return is_answer(appraisal.advised()) &&
           std::ranges::all_of(sketch.rivals, [&](Move rival) { return appraisal.cost(rival).is_flagged(); }) &&
           (judge.twins().empty() || is_answer(decide(*judge.twins().back(), situation)));
}

// Of a stretch of a game, somewhere in its first 200 lines.
std::vector<Sketch> sketches_of_a_game(const Rules& rules, const Player& mind, Random& random) {
    constexpr int kOpeningPieces = 12;
    constexpr int kPiecesPlayed = 70;
    constexpr int kLatestLines = 170;
    constexpr int kLinesToSpare = 40;
    Person person{.hands = rules.limits, .judgement = 0.015 + 0.04 * random.uniform()};
    person.hands.misdrops = 0.01 + 0.02 * random.uniform();
    LiveSetup setup{rules, random.next()};
    setup.start.lines = random.below(std::clamp<std::int64_t>(rules.max_lines - kLinesToSpare, 1, kLatestLines));
    SimulatedPerson player(person, mind, rules, setup.seed);
    setup.pad = std::ref(player);
    const std::unique_ptr<LiveGame> game = std::move(*start_live_game(setup));
    std::vector<Sketch> sketches;
    for (game->finish_piece(); !game->result().over() && game->pieces_dealt() <= kPiecesPlayed; game->finish_piece()) {
        if (game->pieces_dealt() <= kOpeningPieces) continue;
        Situation situation = game->situation();
        situation.rules.start_level = situation.level;
        situation.score = 0;
        if (std::optional<Sketch> sketch = sketch_of(situation, mind)) sketches.push_back(std::move(*sketch));
    }
    random.shuffle(std::span(sketches));
    return sketches;
}

}  // namespace

Console console_before(const Situation& situation) {
    Console console = Console::start(situation.rules, 0, {situation.board, 0, situation.piece, situation.piece});
    console.lines = situation.lines;
    console.das = situation.das_charge;
    console.state = PlayState::Spawn;
    return console;
}

std::optional<Puzzle> puzzle_at(const Situation& situation, const DeepJudge& judge) {
    const std::optional<Sketch> sketch = sketch_of(situation, judge.glance());
    return sketch && is_confirmed(*sketch, judge) ? std::optional(sketch->puzzle) : std::nullopt;
}

// Each game that gives nothing near enough widens what is.
std::optional<Puzzle> find_puzzle(const Rules& rules, const PuzzleWish& wish, Random random, const DeepJudge& judge) {
    constexpr int kMostGames = 300;
    constexpr int kWideningEachGame = 40;
    constexpr int kAnotherTheme = 800;
    const auto distance = [&](const Sketch& sketch) {
        const Puzzle& puzzle = sketch.puzzle;
        return std::abs(puzzle.rating - wish.rating.value_or(puzzle.rating)) +
               (puzzle.theme == wish.theme.value_or(puzzle.theme) ? 0 : kAnotherTheme);
    };
    std::vector<Sketch> untried;
    for (int games = 1; games <= kMostGames; ++games) {
        for (Sketch& sketch : sketches_of_a_game(rules, judge.glance(), random)) {
            if (!wish.insists || sketch.puzzle.theme == wish.theme) untried.push_back(std::move(sketch));
        }
        std::ranges::stable_sort(untried, {}, distance);
        auto sketch = untried.begin();
        for (; sketch != untried.end() && distance(*sketch) <= kWideningEachGame * (games + 1); ++sketch) {
            if (is_confirmed(*sketch, judge)) return sketch->puzzle;
        }
        untried.erase(untried.begin(), sketch);
    }
    return std::nullopt;
}

}  // namespace longbar
