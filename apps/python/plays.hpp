#pragma once

#include "actions.hpp"
#include "games.hpp"
#include "positions.hpp"
#include "saved_state.hpp"

// One game of an environment, in its two kinds. The agent answers with a number, and gets a reward.
namespace longbar::python {

struct Outcome {
    std::int64_t reward = 0;  // the points gained; under research rules, the lines
    bool terminated = false;  // the game is lost
    bool truncated = false;   // a cap is reached
    bool illegal = false;     // the action was not open, which loses the game
};

// A step is a placement.
class PlacementPlay {
public:
    static constexpr bool kHasFrames = false;

    // It meets the pieces of the arena's game of this seed and number.
    PlacementPlay(const GameSetup& setup, std::uint64_t seed, std::uint64_t game);

    Outcome step(int action);

    const Situation& situation() const { return game_.situation(); }
    static std::optional<Placement> falling() { return std::nullopt; }
    Scene scene() const { return scene_of(game_); }

    // No action is open once the game is lost, or has reached its line cap.
    bool is_open(int action) const { return move_of(action).has_value(); }
    void write_mask(std::int8_t* mask) const;
    void add_to(Positions& positions) const;

    void save(Saver& saver) const;
    void restore(Loader& loader);

private:
    void list_actions();
    void close_actions();
    bool has_actions() const { return open_drops_ != 0 || !moves_.empty(); }
    std::optional<Move> move_of(int action) const;

    PlacementGame game_;
    std::uint64_t open_drops_ = 0;  // without gravity
    std::vector<Move> moves_;       // with it
    std::vector<Action> actions_;
};

// A step is a frame of the console, and its action has a bit for each of Left, Right, Down, A and B.
class FramePlay {
public:
    static constexpr bool kHasFrames = true;
    static constexpr std::array kButtons{button::kLeft, button::kRight, button::kDown, button::kA, button::kB};

    FramePlay(const GameSetup& setup, std::uint64_t seed, std::uint64_t game);

    Outcome step(int action);

    const Situation& situation() const { return seen_; }
    std::optional<Placement> falling() const {
        return console_.state <= PlayState::Lock ? std::optional(console_.falling) : std::nullopt;
    }
    Scene scene() const { return longbar::scene_of(console_, seen_.rules.preview); }

    void save(Saver& saver) const;
    void restore(Loader& loader);

private:
    void look(bool at_the_stack);

    Console console_;
    Situation seen_;
};

}  // namespace longbar::python
