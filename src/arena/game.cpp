#include "arena/game.hpp"

#include "players/opening.hpp"

namespace longbar {

std::string_view name_of(Ending ending) {
    return std::array<std::string_view, 4>{"stopped", "topout", "line_cap", "crash"}[static_cast<int>(ending)];
}

PlacementGame::PlacementGame(const Rules& rules, Random pieces)
    : pieces_(rules.set, pieces),
      coming_(pieces_.draw()),
      situation_(first_situation(rules)),
      result_{.level = rules.start_level} {
    deal();
}

void PlacementGame::deal() {
    situation_.piece = std::exchange(coming_, pieces_.draw());
    if (situation_.rules.preview) situation_.next = coming_;
}

std::optional<Turn> PlacementGame::step(const Player& player) {
    if (const auto move = decide(player, situation_)) return play(*move);
    result_.ending = Ending::TopOut;
    return std::nullopt;
}

Turn PlacementGame::play(Move move) {
    const Turn turn = turn_of(situation_, move.placement, result_.score, 0);
    const Clear clear = play_move(situation_, move);
    result_.score += clear.points;
    result_.lines = situation_.lines;
    result_.level = situation_.level;
    ++result_.pieces;
    if (clear.rows == 4) ++result_.tetrises;
    if (situation_.reached_line_cap()) result_.ending = Ending::LineCap;
    deal();
    return turn;
}

std::optional<Turn> Scorekeeper::watch(const Console& console) {
    ++frames_;
    if (result_.pieces > 0 && console.lines == result_.lines + 4) ++result_.tetrises;
    result_.score = console.score;
    result_.lines = console.lines;
    result_.level = console.level;
    if (console.lines >= rules_.max_lines) result_.ending = Ending::LineCap;
    if (console.game_over()) result_.ending = Ending::TopOut;

    if (console.state == PlayState::Spawn) spawn_charge_ = console.situation(rules_).das_charge;
    if (console.state == PlayState::Lock && !locking_) {
        locking_ = turn_of(console.situation(rules_), console.falling, console.score, frames_);
        locking_->das_charge = spawn_charge_;
    }
    if (console.state == PlayState::Lock || !locking_) return std::nullopt;
    const auto turn = std::exchange(locking_, std::nullopt);
    if (console.state != PlayState::TestRows) return std::nullopt;
    ++result_.pieces;
    return turn;
}

std::optional<Turn> ConsoleGame::step() {
    console_.step(bot_.press(console_));
    return scorekeeper_.watch(console_);
}

}  // namespace longbar
