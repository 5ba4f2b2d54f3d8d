#include "arena/live_game.hpp"

#include "players/opening.hpp"

namespace longbar {

namespace {

class LiveConsole : public LiveGame {
public:
    explicit LiveConsole(const LiveSetup& setup)
        : rules_(setup.rules),
          console_(Console::start(rules_, setup.seed, setup.start)),
          scorekeeper_(rules_, setup.start.lines),
          hooks_(setup.hooks),
          pad_(setup.pad),
          fixed_pieces_(setup.pieces.rbegin(), setup.pieces.rend()) {
        if (setup.player != nullptr) bot_.emplace(*setup.player, rules_, setup.seed);
        if (setup.race && !setup.start.gym_seed) {
            race_pieces_.emplace(rules_.set, Random::stream(setup.seed, 0));
            console_.falling = spawn_placement(setup.start.piece.value_or(race_pieces_->draw()));
            console_.next = setup.start.next.value_or(race_pieces_->draw());
        }
        if (!setup.start.piece) console_.falling = spawn_placement(fixed_or(console_.falling.piece()));
        if (!setup.start.next) console_.next = fixed_or(console_.next);
        begin_turn();
        if (hooks_.on_frame) hooks_.on_frame(console_);
    }

    void step(Buttons buttons) override {
        if (result().over()) return;
        const bool spawning = console_.state == PlayState::Spawn;
        console_.step(bot_ ? bot_->press(console_) : pad_ ? pad_(console_) : buttons & ~button::kStart);
        if (spawning && console_.state == PlayState::Control) begin_turn();
        const std::optional<Turn> turn = scorekeeper_.watch(console_);
        if (hooks_.on_frame) hooks_.on_frame(console_);
        if (turn && hooks_.on_turn) hooks_.on_turn(*turn);
        if (turn && !bot_) turns_.push_back(*turn);
    }

    void finish_piece() override {
        for (const std::int64_t dealt = pieces_dealt(); dealt == pieces_dealt() && !result().over();) step(0);
    }

    bool hand_to(const Player* player) override {
        bot_ = player != nullptr ? std::optional(Bot(*player, rules_, console_.generator.rng)) : std::nullopt;
        return true;
    }

    Scene scene() const override { return scene_of(console_, rules_.preview); }
    const GameResult& result() const override { return scorekeeper_.result(); }
    const Situation& situation() const override { return turn_; }
    std::span<const Turn> turns() const override { return turns_; }
    std::optional<Placement> target() const override { return bot_ ? bot_->target() : std::nullopt; }

    std::optional<Placement> hint(const Player& adviser) const override {
        if (console_.state != PlayState::Control) return std::nullopt;
        const Pilot pilot(turn_);
        const MoveList moves = pilot.reach().moves(pilot.falling(console_));
        if (moves.empty()) return std::nullopt;
        return moves[adviser.choose(turn_, moves)].placement;
    }

private:
    Piece fixed_or(Piece drawn) {
        if (fixed_pieces_.empty()) return drawn;
        const Piece fixed = fixed_pieces_.back();
        fixed_pieces_.pop_back();
        return fixed;
    }

    void begin_turn() {
        if (pieces_dealt() > 0) console_.next = fixed_or(race_pieces_ ? race_pieces_->draw() : console_.next);
        turn_ = console_.situation(rules_);
        count(turn_.piece);
    }

    Rules rules_;
    Console console_;
    Scorekeeper scorekeeper_;
    GameHooks hooks_;
    std::function<Buttons(const Console&)> pad_;
    std::vector<Piece> fixed_pieces_;  // the last comes first
    std::optional<Bot> bot_;
    std::optional<PieceSource> race_pieces_;
    Situation turn_;
    std::vector<Turn> turns_;
};

// Rules without gravity have no frames, so each piece is shown dropping a row a frame.
class LiveDrops : public LiveGame {
public:
    explicit LiveDrops(const LiveSetup& setup)
        : player_(*setup.player), game_(setup.rules, Random::stream(setup.seed, 0), setup.start), hooks_(setup.hooks) {
        for (int cell = 0; cell < kCells; ++cell)
            stack_.blocks[cell] = setup.start.board.filled(cell / kColumns, cell % kColumns) ? 1 : 0;
        begin_turn();
    }

    void step(Buttons /*buttons*/) override {
        if (!move_ || ++row_ > move_->placement.y) finish_piece();
    }

    void finish_piece() override {
        if (result().over()) return;
        if (!move_) {
            game_.step(player_);  // it has no move, and tops out
            return;
        }
        const Turn turn = game_.play(*move_);
        stack_.lock(turn.placement);
        if (hooks_.on_turn) hooks_.on_turn(turn);
        begin_turn();
    }

    Scene scene() const override {
        Scene scene{stack_.blocks, situation().next, result().level, result().lines, result().score};
        if (move_) scene.draw(move_->placement.moved(0, std::min(row_ - move_->placement.y, 0)));
        return scene;
    }

    const GameResult& result() const override { return game_.result(); }
    const Situation& situation() const override { return game_.situation(); }
    std::optional<Placement> target() const override { return move_ ? std::optional(move_->placement) : std::nullopt; }

private:
    void begin_turn() {
        move_ = result().over() ? std::nullopt : decide(player_, situation());
        row_ = kRows - situation().rules.height;
        count(situation().piece);
    }

    const Player& player_;
    PlacementGame game_;
    GameHooks hooks_;
    Scene stack_;
    std::optional<Move> move_;
    int row_ = 0;
};

}  // namespace

Result<std::unique_ptr<LiveGame>> start_live_game(const LiveSetup& setup) {
    if (setup.rules.set == RuleSet::Nes) return std::make_unique<LiveConsole>(setup);
    if (setup.player == nullptr) {
        return fail("a person plays under nes rules: {} rules have no pad", name_of(setup.rules.set));
    }
    return std::make_unique<LiveDrops>(setup);
}

}  // namespace longbar
