#include "games.hpp"

#include "cells.hpp"
#include "core/notation.hpp"
#include "draw/scene_painter.hpp"
#include "nes/reach.hpp"
#include "positions.hpp"
#include "saved_state.hpp"

namespace longbar::python {

namespace {

// The pieces of a game from the moment at which its unseen ones were dealt anew.
struct Deal {
    std::uint64_t seed = 0;
    Piece piece{};
    bool has_next = false;
    Piece next{};
    std::int64_t pieces_before = 0;

    // The NES's odds depend on the piece before, so this takes the first sequence that has the last known one in its
    // place. None is that of a game with the same seed.
    PlacementGame new_game(const Rules& rules) const {
        for (std::uint64_t stream = std::uint64_t{1} << 63;; ++stream) {
            const Random random = Random::stream(seed, stream);
            PieceSource source(rules.set, random);
            const Piece first = source.draw();
            if (rules.set == RuleSet::Research || (has_next ? source.draw() == next : first == piece)) {
                return {rules, random, {.piece = piece, .next = has_next ? std::optional(next) : std::nullopt}};
            }
        }
    }

    template <class Transfer>
    void transfer(Transfer& number) {
        number(seed);
        number(piece, kPieceCount - 1);
        number(has_next, 1);
        number(next, kPieceCount - 1);
        number(pieces_before, kMaxCounter);
    }
};

// The moves are listed once for each piece.
class Game {
public:
    explicit Game(const GameSetup& setup)
        : game_(setup.rules, Random::stream(setup.seed, 0), setup.start),
          seed_(setup.seed),
          given_next_(setup.start.next) {
        list_moves();
    }

    const PlacementGame& game() const { return game_; }
    std::span<const Move> moves() const { return moves_; }
    std::int64_t pieces() const { return game_.result().pieces + (deal_ ? deal_->pieces_before : 0); }

    // The same position with other unseen pieces. Without a seed, each call gives others again.
    Game redealt(std::optional<std::uint64_t> seed, std::optional<std::string_view> next_letter) {
        std::optional<Piece> next = game_.result().pieces == 0 && given_next_ ? given_next_ : game_.situation().next;
        if (next_letter) next = value_of(at("next", parse_piece(*next_letter)));
        if (!seed) seed = Random::stream(Random::stream(~seed_, pieces()).next(), copies_++).next();
        Game twin = *this;
        twin.deal({*seed, game_.situation().piece, next.has_value(), next.value_or(Piece{}), pieces()});
        Standing standing = Standing::of(game_);
        standing.result.pieces = 0;
        standing.bring_about(twin.game_);
        return twin;
    }

    std::int64_t play(std::int64_t move) {
        if (moves_.empty()) raise({"the game is over"});
        if (move < 0 || move >= std::ssize(moves_)) {
            throw nb::index_error(fmt::format("the move is {}; expected 0 to {}", move, moves_.size() - 1).c_str());
        }
        const std::int64_t before = game_.result().score;
        game_.play(moves_[move]);
        list_moves();
        return game_.result().score - before;
    }

    std::pair<Numbers, Numbers> state() {
        Saver standing;
        Standing::of(game_).transfer(standing);
        Saver dealing;
        dealing(copies_);
        if (deal_) deal_->transfer(dealing);
        return {standing.numbers, dealing.numbers};
    }

    // For a game that has just been made with the same settings.
    void restore(const Numbers& standing_numbers, const Numbers& dealing_numbers) {
        Loader dealing(dealing_numbers);
        std::uint64_t copies = 0;
        dealing(copies);
        if (!dealing.finished()) {
            Deal saved;
            saved.transfer(dealing);
            deal(saved);
        }
        copies_ = copies;
        Loader loader(standing_numbers);
        Standing standing;
        standing.transfer(loader);
        Loader::expect(loader.finished() && dealing.finished());
        standing.bring_about(game_);
        list_moves();
    }

private:
    void deal(const Deal& anew) {
        game_ = anew.new_game(game_.situation().rules);
        deal_ = anew;
        seed_ = anew.seed;
        copies_ = 0;
        given_next_ = anew.has_next ? std::optional(anew.next) : std::nullopt;
    }

    void list_moves() {
        const MoveList moves = game_.result().over() ? MoveList() : legal_moves(game_.situation());
        moves_.assign(moves.begin(), moves.end());
    }

    PlacementGame game_;
    std::vector<Move> moves_;
    std::optional<Deal> deal_;
    std::uint64_t seed_;
    std::uint64_t copies_ = 0;
    std::optional<Piece> given_next_;  // whoever chose the second piece knows it, even without a preview
};

Array<std::uint8_t> board_of(const Game& game) {
    const Situation& now = game.game().situation();
    auto cells = new_array<std::uint8_t>({static_cast<std::size_t>(now.rules.height), kColumns});
    write_cells(now.board, now.rules.height, cells.data());
    return cells;
}

Positions position_of(const Game& game) {
    Positions position;
    position.add(game.game().situation(), game.moves());
    return position;
}

auto counter(auto GameResult::* member) {
    return [=](const Game& self) { return self.game().result().*member; };
}

}  // namespace

GameSetup GameSetup::of(const Settings& settings) {
    api::PlayRequest request;
    api::Flags flags = request.flags();
    std::erase_if(flags, [](const api::Flag& flag) { return flag.name == "--player" || flag.name == "--search"; });
    fill(flags, settings);
    const Rules rules = value_of(request.game.rules());
    if (rules.limits.reaction_frames > 0) {
        raise({"here a move is chosen all at once, so --reaction cannot be kept; arena() plays with one"});
    }
    return {rules, value_of(request.start.start(rules)), request.game.seed};
}

Array<std::uint8_t> draw(const Scene& scene) {
    constexpr std::size_t kScale = 2;
    static ScenePainter painter(kScale);  // it redraws only what has changed; the GIL guards it
    auto pixels = new_array<std::uint8_t>({place::kHeight * kScale, place::kWidth * kScale, sizeof(Rgb)});
    const Picture& picture = painter.paint(scene);
    std::copy_n(picture.bytes(), picture.pixels.size() * sizeof(Rgb), pixels.data());
    return pixels;
}

Scene scene_of(const PlacementGame& game) {
    const Situation& now = game.situation();
    Scene scene{.next = now.next, .level = now.level, .lines = now.lines, .score = game.result().score};
    for (int cell = 0; cell < kCells; ++cell)
        scene.blocks[cell] = now.board.filled(cell / kColumns, cell % kColumns) ? 1 : 0;
    scene.draw(spawn_placement(now.piece));
    return scene;
}

void bind_games(nb::module_& module) {
    nb::class_<Game>(module, "Game")
        .def(nb::new_([](const Settings& settings) { return new Game(GameSetup::of(settings)); }))
        .def("copy", [](const Game& self) { return self; })
        .def("redealt", &Game::redealt, nb::arg().none(), nb::arg().none())
        .def("board", board_of)
        .def("position", position_of)
        .def("features", [](const Game& self, std::string_view names) { return features_of(position_of(self), names); })
        .def("play", &Game::play)
        .def("state", &Game::state)
        .def("restore", &Game::restore)
        .def("picture", [](const Game& self) { return draw(scene_of(self.game())); })
        .def_prop_ro("move_count", [](const Game& self) { return self.moves().size(); })
        .def_prop_ro("capped", [](const Game& self) { return self.game().result().over(); })
        .def_prop_ro("score", counter(&GameResult::score))
        .def_prop_ro("lines", counter(&GameResult::lines))
        .def_prop_ro("level", counter(&GameResult::level))
        .def_prop_ro("pieces", &Game::pieces)
        .def_prop_ro("piece", [](const Game& self) { return index_of(self.game().situation().piece); })
        .def_prop_ro("next", [](const Game& self) { return index_or_unseen(self.game().situation().next); });
    module.def("positions_of", [](const nb::list& games) {
        Positions positions;
        positions.reserve(games.size());
        for (const nb::handle each : games) {
            if (!nb::isinstance<Game>(each)) throw nb::type_error("expected longbar.Game objects");
            const auto& game = nb::cast<const Game&>(each);
            positions.add(game.game().situation(), game.moves());
        }
        return positions;
    });
}

}  // namespace longbar::python
