#include "arena/game.hpp"

#include "nes/slips.hpp"
#include "players/opening.hpp"

namespace longbar {

std::string_view name_of(Ending ending) {
    return std::array<std::string_view, 4>{"stopped", "topout", "line_cap", "crash"}[static_cast<int>(ending)];
}

PlacementGame::PlacementGame(const Rules& rules, Random pieces, const GameStart& start)
    : pieces_(rules.set, pieces, start.gym_seed),
      slip_seed_(pieces.state()),
      situation_{.board = start.board,
                 .level = start.level(rules),
                 .lines = start.lines,
                 .rules = rules,
                 .score = start.score},
      result_{.score = start.score, .lines = start.lines, .level = situation_.level, .first_lines = start.lines} {
    situation_.piece = start.piece.value_or(pieces_.draw());
    coming_ = start.next.value_or(pieces_.draw());
    if (rules.preview) situation_.next = coming_;
    if (rules.limits.das && start.is_under_way()) situation_.das_charge = rules.timing().full_charge;
}

void PlacementGame::deal() {
    situation_.piece = std::exchange(coming_, pieces_.draw());
    if (situation_.rules.preview) situation_.next = coming_;
}

void PlacementGame::go_on_from(const Board& board, std::uint8_t das_charge, const GameResult& result) {
    for (std::int64_t piece = 0; piece < result.pieces; ++piece) deal();
    situation_.board = board;
    situation_.das_charge = das_charge;
    situation_.level = result.level;
    situation_.lines = result.lines;
    situation_.score = result.score;
    const std::int64_t first_lines = std::exchange(result_, result).first_lines;
    result_.first_lines = first_lines;
    if (situation_.reached_line_cap()) result_.ending = Ending::LineCap;
}

std::optional<Turn> PlacementGame::step(const Player& player) {
    if (const auto move = decide(player, situation_)) return play(*move);
    result_.ending = Ending::TopOut;
    return std::nullopt;
}

Turn PlacementGame::play(Move move) {
    if (situation_.rules.limits.misdrops > 0) {
        const MoveList legal = legal_moves(situation_);
        move = Slips(situation_, legal).outcome_of(move, luck_of(slip_seed_, result_.pieces));
    }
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

void Scorekeeper::follow_piece(const Console& console) {
    if (console.state != PlayState::Control && (console.state != PlayState::Lock || locking_)) return;
    if (path_.empty()) spawn_frame_ = frames_;
    if (!path_.empty() && console.falling == latest_.placement) return;
    latest_ = {console.falling,
               static_cast<float>(static_cast<double>(frames_ - spawn_frame_) / console.timing().frames_per_second)};
    if (path_.empty() || inputs_between(path_.back().placement, console.falling) > 0) path_.push_back(latest_);
}

std::optional<Turn> Scorekeeper::watch(const Console& console) {
    ++frames_;
    if (result_.pieces > 0 && console.lines == result_.lines + 4) ++result_.tetrises;
    result_.score = console.score;
    result_.lines = console.lines;
    result_.level = console.level;
    if (console.lines >= rules_.max_lines) result_.ending = Ending::LineCap;
    if (console.game_over()) result_.ending = Ending::TopOut;

    follow_piece(console);
    if (console.state == PlayState::Spawn) spawn_charge_ = console.situation(rules_).das_charge;
    if (console.state == PlayState::Lock && !locking_) {
        locking_ = turn_of(console.situation(rules_), console.falling, console.score, frames_);
        locking_->das_charge = spawn_charge_;
        locking_->seconds = static_cast<double>(frames_) / console.timing().frames_per_second;
        if (!path_.empty() && path_.back() != latest_) path_.push_back(latest_);
        locking_->path = std::exchange(path_, {});
    }
    if (console.state == PlayState::Lock || !locking_) return std::nullopt;
    auto turn = std::exchange(locking_, std::nullopt);
    if (console.state != PlayState::TestRows) return std::nullopt;
    ++result_.pieces;
    return turn;
}

std::optional<Turn> ConsoleGame::step() {
    console_.step(bot_.press(console_));
    return scorekeeper_.watch(console_);
}

}  // namespace longbar
