#include "plays.hpp"

#include <algorithm>

#include "nes/reach.hpp"

namespace longbar::python {

namespace {

template <class Generator, class Transfer>
void transfer_generator(Generator& generator, Transfer& number) {
    number(generator.rng);
    number(generator.spawn_count);
    number(generator.spawn_id);
}

// All that a game changes; the rest follows from its settings.
template <class SomeConsole, class Transfer>
void transfer_console(SomeConsole& console, Transfer& number) {
    constexpr int kMostStepsInState = 5;
    for (auto& cell : console.field) number(cell, 3);
    number(console.falling.orientation, kOrientationCount - 1);
    number(console.falling.x, kColumns - 1);
    number(console.falling.y, kRows - 1);
    number(console.falling_hidden, 1);
    number(console.next, kPieceCount - 1);
    number(console.state, static_cast<int>(PlayState::GameOver), static_cast<int>(PlayState::Control));
    number(console.level, kMaxLevel);
    number(console.lines, kMaxCounter);
    number(console.score, kMaxCounter);
    transfer_generator(console.generator, number);
    if (console.gym) transfer_generator(console.gym->picker, number);
    number(console.frame_counter);
    number(console.held);
    number(console.das);
    number(console.fall);
    number(console.soft);
    number(console.push);
    number(console.redraw);
    number(console.step_in_state, kMostStepsInState);
    number(console.cleared_rows, 4);
    number(console.wiped_rows, kVisibleRows);
    number(console.stalled, 1);
}

}  // namespace

PlacementPlay::PlacementPlay(const GameSetup& setup, std::uint64_t seed, std::uint64_t game)
    : game_(setup.rules, Random::stream(seed, game), setup.start) {
    list_actions();
}

void PlacementPlay::list_actions() {
    if (game_.result().over()) {
        close_actions();
    } else if (situation().rules.set == RuleSet::Nes) {
        const MoveList moves = legal_moves(situation());
        moves_.reserve(kDropActions);
        moves_.assign(moves.begin(), moves.end());
        actions_.reserve(kDropActions);
        actions_.resize(moves.size());
        write_actions(situation().board, moves, actions_.data());
    } else {
        open_drops_ = open_drops(situation());
    }
}

void PlacementPlay::close_actions() {
    open_drops_ = 0;
    moves_.clear();
    actions_.clear();
}

std::optional<Move> PlacementPlay::move_of(int action) const {
    if (action < kDropActions && (open_drops_ >> action & 1) != 0) return drop_of(situation(), action);
    const auto listed = std::ranges::find(actions_, action);
    return listed == actions_.end() ? std::nullopt : std::optional(moves_[listed - actions_.begin()]);
}

Outcome PlacementPlay::step(int action) {
    const std::optional<Move> move = move_of(action);
    if (!move) {
        close_actions();
        return {.terminated = true, .illegal = true};
    }
    const std::int64_t before = game_.result().score;
    game_.play(*move);
    list_actions();
    const bool capped = game_.result().over();
    return {game_.result().score - before, !capped && !has_actions(), capped};
}

void PlacementPlay::write_mask(std::int8_t* mask) const {
    std::fill_n(mask, action_count(situation().rules.set), 0);
    for (std::uint64_t rest = open_drops_; rest != 0; rest &= rest - 1) mask[std::countr_zero(rest)] = 1;
    for (const Action action : actions_) mask[action] = 1;
}

void PlacementPlay::add_to(Positions& positions) const {
    if (open_drops_ != 0) return positions.add(situation(), legal_moves(situation()));
    positions.add(situation(), moves_);
}

void PlacementPlay::save(Saver& saver) const {
    Standing::of(game_).transfer(saver);
    saver(has_actions());
}

void PlacementPlay::restore(Loader& loader) {
    Standing standing;
    standing.transfer(loader);
    standing.bring_about(game_);
    bool goes_on = false;
    loader(goes_on, 1);
    goes_on ? list_actions() : close_actions();
}

FramePlay::FramePlay(const GameSetup& setup, std::uint64_t seed, std::uint64_t game)
    : console_(Console::start(setup.rules, game == 0 ? seed : Random::stream(seed, game).next(), setup.start)),
      seen_{.rules = setup.rules} {
    look(true);
}

void FramePlay::look(bool at_the_stack) {
    if (at_the_stack) seen_.board = console_.board();
    seen_.piece = console_.falling.piece();
    if (seen_.rules.preview) seen_.next = console_.next;
    seen_.level = console_.level;
    seen_.lines = console_.lines;
    seen_.das_charge = static_cast<std::uint8_t>(std::min<int>(console_.das, console_.timing().full_charge));
    seen_.score = console_.score;
}

Outcome FramePlay::step(int action) {
    Buttons buttons = 0;
#pragma GCC unroll 5
    for (std::size_t bit = 0; bit < kButtons.size(); ++bit) buttons |= (action >> bit & 1) * kButtons[bit];
    const PlayState state = console_.state;
    const int cleared_rows = console_.cleared_rows;
    console_.step(buttons);
    const std::int64_t reward = console_.score - seen_.score;
    look((state != PlayState::TestRows && console_.state == PlayState::TestRows) ||
         console_.cleared_rows > cleared_rows);
    return {reward, console_.game_over(), !console_.game_over() && seen_.reached_line_cap()};
}

void FramePlay::save(Saver& saver) const { transfer_console(console_, saver); }

void FramePlay::restore(Loader& loader) {
    transfer_console(console_, loader);
    for (const Cell cell : console_.falling.cells()) {
        Loader::expect(cell.column >= 0 && cell.column < kColumns && cell.row < kRows);
    }
    look(true);
}

}  // namespace longbar::python
