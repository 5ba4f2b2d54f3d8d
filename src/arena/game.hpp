#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/piece_source.hpp"
#include "players/bot.hpp"
#include "records/game_record.hpp"

namespace longbar {

// Only the original game, in an emulator, can crash.
enum class Ending : std::uint8_t { Unfinished, TopOut, LineCap, Crash };

std::string_view name_of(Ending ending);

struct GameResult {
    std::int64_t score = 0;  // without the 999,999 cap; under research rules, the lines
    std::int64_t lines = 0;
    std::int64_t pieces = 0;
    std::int64_t tetrises = 0;
    int level = 0;
    Ending ending = Ending::Unfinished;
    std::int64_t first_lines = 0;  // those of `lines` that it started with

    bool over() const { return ending != Ending::Unfinished; }
    bool maxout(RuleSet set) const { return set != RuleSet::Research && score >= kMaxoutScore; }

    bool operator==(const GameResult&) const = default;
};

// A game under any rule set, a placement at a time.
class PlacementGame {
public:
    PlacementGame(const Rules& rules, Random pieces, const GameStart& start = {});

    const Situation& situation() const { return situation_; }
    const GameResult& result() const { return result_; }

    // Plays the player's move and returns it, or tops out.
    std::optional<Turn> step(const Player& player);

    // Where the rules have misdrops the piece may slip. The turn says where it locked.
    Turn play(Move move);

    // Takes a game that has just begun to where it once stood.
    void go_on_from(const Board& board, std::uint8_t das_charge, const GameResult& result);

private:
    void deal();

    PieceSource pieces_;
    std::uint64_t slip_seed_;
    Piece coming_{};
    Situation situation_;
    GameResult result_;
};

// Keeps the result and the turns of a game by watching a console, ours or an emulator's.
class Scorekeeper {
public:
    explicit Scorekeeper(const Rules& rules, std::int64_t first_lines = 0)
        : rules_(rules), result_{.lines = first_lines, .first_lines = first_lines} {}

    // Call after every frame. Returns a turn once its piece is part of the stack.
    std::optional<Turn> watch(const Console& console);

    const GameResult& result() const { return result_; }
    std::int64_t frames() const { return frames_; }

private:
    void follow_piece(const Console& console);

    Rules rules_;
    GameResult result_;
    std::int64_t frames_ = 0;
    std::uint8_t spawn_charge_ = 0;
    std::optional<Turn> locking_;
    std::vector<PathPoint> path_;
    PathPoint latest_;  // where the falling piece is, and since when
    std::int64_t spawn_frame_ = 0;
};

// A game under NES rules, a frame at a time, with a Bot at the pad.
class ConsoleGame {
public:
    ConsoleGame(const Player& player, const Rules& rules, std::uint64_t seed, const GameStart& start = {})
        : console_(Console::start(rules, seed, start)), bot_(player, rules, seed), scorekeeper_(rules, start.lines) {}

    std::optional<Turn> step();

    const Console& console() const { return console_; }
    const Bot& bot() const { return bot_; }
    const GameResult& result() const { return scorekeeper_.result(); }

private:
    Console console_;
    Bot bot_;
    Scorekeeper scorekeeper_;
};

}  // namespace longbar
