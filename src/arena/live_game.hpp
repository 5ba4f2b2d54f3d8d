#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "arena/game.hpp"
#include "draw/scene.hpp"

namespace longbar {

// For whoever keeps a game as it goes on.
struct GameHooks {
    std::function<void(const Turn&)> on_turn;
    std::function<void(const Console&)> on_frame;  // under NES rules: before the first frame, and after each
};

struct LiveSetup {
    Rules rules;
    std::uint64_t seed = 1;
    const Player* player = nullptr;  // none: a person plays, which needs NES rules
    // The NES's pieces depend on the player's timing. A race draws them from the seed alone, by the same odds.
    bool race = false;
    GameStart start;
    GameHooks hooks;
    std::function<Buttons(const Console&)> pad;  // presses for the person, if that is a simulated one
    std::vector<Piece> pieces;                   // under NES rules, these come after those that `start` names
};

// A game that someone watches or plays: on the terminal, in the page or in the window.
class LiveGame {
public:
    virtual ~LiveGame() = default;

    // One frame, with the buttons that a person holds. A bot ignores them, and a finished game stands still.
    virtual void step(Buttons buttons) = 0;

    // On to where the next piece appears, as fast as can be.
    virtual void finish_piece() = 0;

    // Gives the pad to a bot, or with none to the person. False under rules that have no pad.
    virtual bool hand_to(const Player* /*player*/) { return false; }

    virtual Scene scene() const = 0;
    virtual const GameResult& result() const = 0;

    // What the player faced when the latest piece appeared.
    virtual const Situation& situation() const = 0;

    // Where a bot is taking the piece, once that is settled.
    virtual std::optional<Placement> target() const = 0;

    // The best place that the piece can still reach from where it is now.
    virtual std::optional<Placement> hint(const Player& /*adviser*/) const { return std::nullopt; }

    // A person's moves so far. A bot's are not kept, since its game may never end.
    virtual std::span<const Turn> turns() const { return {}; }

    std::int64_t pieces_dealt() const { return pieces_dealt_; }

    const PerPiece<std::int64_t>& piece_counts() const { return piece_counts_; }

    // The pieces since the last I, the falling one included.
    int drought() const { return drought_; }

protected:
    void count(Piece dealt) {
        ++pieces_dealt_;
        ++piece_counts_[index_of(dealt)];
        drought_ = dealt == Piece::I ? 0 : drought_ + 1;
    }

private:
    std::int64_t pieces_dealt_ = 0;
    PerPiece<std::int64_t> piece_counts_{};
    int drought_ = 0;
};

Result<std::unique_ptr<LiveGame>> start_live_game(const LiveSetup& setup);

}  // namespace longbar
