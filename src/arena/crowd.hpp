#pragma once

#include <algorithm>
#include <concepts>
#include <span>
#include <utility>
#include <vector>

#include "arena/drop_game.hpp"
#include "core/executor.hpp"
#include "core/piece_source.hpp"

// Many games of one player under research rules. A linear player is fastest with a game in each lane of a vector, but
// all lanes must have the same piece. So each game waits in a queue for its piece, and the longest queue moves.
namespace longbar {

// Each game draws its own pieces, so it goes the same way whatever it is played with.
template <class Game>
concept CrowdGame = requires(Game game, std::optional<int> lines) {
    { game.stack } -> std::same_as<Stack&>;
    { game.pieces } -> std::same_as<Random&>;
    { game.over() } -> std::same_as<bool>;
    game.played(lines);  // none if the piece had no move
};

template <CrowdGame Game>
class Crowd {
public:
    Crowd(const Dropper& dropper, const Executor& executor) : dropper_(dropper), executor_(executor) {}

    // Until all are over, or the executor stops.
    void play(std::span<Game> games) {
        for (Game& game : games) enqueue(game);
        while (dropper_.lanes() > 1 && !executor_.stopping()) {
            const auto longest = std::ranges::max_element(queues_, {}, &Queue::size);
            if (2 * longest->size() <= dropper_.lanes()) break;
            move_together(kPieces[longest - queues_.begin()]);
        }
        for (const Piece piece : kPieces) {
            for (Game* game : std::exchange(queues_[index_of(piece)], {})) finish_alone(*game, piece);
        }
    }

private:
    using Queue = std::vector<Game*>;

    void enqueue(Game& game) {
        if (!game.over()) queues_[index_of(draw_uniformly(game.pieces))].push_back(&game);
    }

    // Games that would leave a vector part empty wait for more, unless they are all there is.
    void move_together(Piece piece) {
        Queue& queue = queues_[index_of(piece)];
        const std::size_t waiting = queue.size() < dropper_.lanes() ? 0 : queue.size() % dropper_.lanes();
        moving_.swap(queue);
        queue.assign(moving_.end() - waiting, moving_.end());
        moving_.resize(moving_.size() - waiting);
        stacks_.resize(moving_.size());
        lines_.resize(moving_.size());
        std::ranges::transform(moving_, stacks_.begin(), [](Game* game) { return &game->stack; });
        dropper_.play(stacks_, piece, lines_);
        for (std::size_t index = 0; index < moving_.size(); ++index) {
            moving_[index]->played(lines_[index]);
            enqueue(*moving_[index]);
        }
    }

    void finish_alone(Game& game, Piece piece) {
        for (; !game.over() && !executor_.stopping(); piece = game.over() ? piece : draw_uniformly(game.pieces)) {
            game.played(dropper_.play(game.stack, piece));
        }
    }

    const Dropper& dropper_;
    const Executor& executor_;
    PerPiece<Queue> queues_;
    Queue moving_;
    std::vector<Stack*> stacks_;
    std::vector<std::optional<int>> lines_;
};

template <CrowdGame Game>
void play_crowd(const Dropper& dropper, std::vector<Game>& games, const Executor& executor) {
    Crowd<Game>(dropper, executor).play(games);
}

}  // namespace longbar
