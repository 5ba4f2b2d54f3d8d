"""Afterstate learning in PyTorch: a small network learns how safe the board that a move leaves is."""

import argparse
import copy
import itertools

import numpy as np
import torch
from numpy.typing import NDArray

import longbar

FEATURES = "landing_height,eroded_cells,row_transitions,column_transitions,holes,wells_b,hole_depth,total_height"
DISCOUNT = 0.97
GAMES = 256
TRAINING_HEIGHT = 8  # on the real board a fair player hardly ever dies, and so learns nothing more


def inputs_of(positions: longbar.Positions) -> torch.Tensor:
    features = positions.features(FEATURES)
    features[:, 2] -= 2 * positions.boards.shape[1]  # each empty row has two transitions, at the walls
    return torch.from_numpy(features / 10)


def train(steps: int) -> torch.nn.Module:
    """The network's value is the discounted share of the pieces to come that the game will live through."""
    layers = [torch.nn.Linear(8, 32), torch.nn.LeakyReLU(), torch.nn.Linear(32, 1), torch.nn.Flatten(0)]
    network = torch.nn.Sequential(*layers)
    optimizer = torch.optim.Adam(network.parameters(), lr=0.01)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, steps)
    seeds = itertools.count()

    def new_game() -> longbar.Game:
        return longbar.Game(rules="research", height=TRAINING_HEIGHT, seed=next(seeds))

    games = [new_game() for _ in range(GAMES)]
    judge, left_behind, went_on = network, None, np.zeros(GAMES, bool)
    for step in range(steps):
        if step % 10 == 0:
            judge = copy.deepcopy(network).requires_grad_(False)
        positions = longbar.Positions.of(games)
        inputs = inputs_of(positions)
        values = judge(inputs)
        moves = positions.best(values.numpy())
        alive = moves >= 0
        chosen = np.where(alive, positions.starts[:-1] + moves, 0)

        if left_behind is not None:
            target = torch.from_numpy(alive) * (1 - DISCOUNT + DISCOUNT * values[chosen].sigmoid())
            loss = torch.nn.functional.binary_cross_entropy_with_logits(network(left_behind)[went_on], target[went_on])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()

        left_behind, went_on = inputs[chosen], alive
        for index, move in enumerate(moves):
            if move >= 0:
                games[index].play(move)
            else:
                games[index] = new_game()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=3000)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--max-lines", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    torch.manual_seed(arguments.seed)
    torch.set_num_threads(1)
    network = train(arguments.steps).requires_grad_(False)

    def learnt(positions: longbar.Positions) -> NDArray[np.float32]:
        values: NDArray[np.float32] = network(inputs_of(positions)).numpy()
        return values

    print(longbar.arena(learnt, rules="research", games=arguments.games, max_lines=arguments.max_lines, seed=10**9))


if __name__ == "__main__":
    main()
