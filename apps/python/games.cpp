#include "games.hpp"

#include "draw/scene_painter.hpp"
#include "nes/reach.hpp"
#include "positions.hpp"

namespace longbar::python {

namespace {

// The moves are listed once for each piece.
class Game {
public:
    explicit Game(const GameSetup& setup) : game_(setup.rules, Random::stream(setup.seed, 0), setup.start) {
        list_moves();
    }

    const PlacementGame& game() const { return game_; }
    std::span<const Move> moves() const { return moves_; }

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

    std::vector<std::int64_t> state() const {
        const GameResult& result = game_.result();
        const Situation& now = game_.situation();
        std::vector<std::int64_t> numbers{result.score,    result.lines, result.pieces,
                                          result.tetrises, result.level, now.das_charge};
        numbers.insert(numbers.end(), now.board.columns.begin(), now.board.columns.end());
        return numbers;
    }

    // For a game that has just been made with the same settings.
    void restore(const std::vector<std::int64_t>& numbers) {
        constexpr std::size_t kCounters = 6;
        constexpr std::int64_t kMostPieces = 10'000'000'000;  // they are drawn again
        Board board;
        const auto in_range = [](std::int64_t number) { return number >= 0 && number <= kMaxCounter; };
        const auto is_column = [](std::int64_t column) { return column >> (kRows + kHiddenRows) == 0; };
        if (numbers.size() != kCounters + kColumns || !std::ranges::all_of(numbers, in_range) ||
            numbers[2] > kMostPieces || numbers[4] > kMaxLevel || numbers[5] > kFullCharge ||
            !std::ranges::all_of(std::span(numbers).last(kColumns), is_column)) {
            raise({"the state of the game is damaged"});
        }
        std::ranges::copy(std::span(numbers).last(kColumns), board.columns.begin());
        game_.go_on_from(board, static_cast<std::uint8_t>(numbers[5]),
                         {numbers[0], numbers[1], numbers[2], numbers[3], static_cast<int>(numbers[4])});
        list_moves();
    }

private:
    void list_moves() {
        const MoveList moves = game_.result().over() ? MoveList() : legal_moves(game_.situation());
        moves_.assign(moves.begin(), moves.end());
    }

    PlacementGame game_;
    std::vector<Move> moves_;
};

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
    ScenePainter painter(2);
    const Picture& picture = painter.paint(scene);
    auto pixels = new_array<std::uint8_t>({std::size_t(picture.height), std::size_t(picture.width), sizeof(Rgb)});
    std::copy_n(picture.bytes(), pixels.size(), pixels.data());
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
        .def("play", &Game::play)
        .def("state", &Game::state)
        .def("restore", &Game::restore)
        .def("picture", [](const Game& self) { return draw(scene_of(self.game())); })
        .def_prop_ro("move_count", [](const Game& self) { return self.moves().size(); })
        .def_prop_ro("capped", [](const Game& self) { return self.game().result().over(); })
        .def_prop_ro("score", counter(&GameResult::score))
        .def_prop_ro("lines", counter(&GameResult::lines))
        .def_prop_ro("level", counter(&GameResult::level))
        .def_prop_ro("pieces", counter(&GameResult::pieces));
    module.def("positions_of", [](const nb::list& games) {
        Positions positions;
        for (const nb::handle each : games) {
            const auto& game = nb::cast<const Game&>(each);
            positions.add(game.game().situation(), game.moves());
        }
        return positions;
    });
}

}  // namespace longbar::python
