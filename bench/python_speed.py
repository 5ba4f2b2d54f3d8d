"""Placements a second of the vector environment, and pieces a CPU second of evaluate."""

import argparse
import time

import gymnasium
import numpy as np

import longbar


def placements_per_second(name: str, games: int, threads: int, steps: int) -> float:
    """Random open actions. Choosing them is not timed, and a step that only starts a game is not counted."""
    envs = gymnasium.make_vec(name, games, threads=threads)
    _, info = envs.reset(seed=1)
    random = np.random.default_rng(1)
    seconds, placements = 0.0, 0
    for _ in range(steps):
        masks = info["action_mask"]
        actions = (random.random(masks.shape, np.float32) * masks).argmax(axis=1)
        placements += int(masks.any(axis=1).sum())
        start = time.perf_counter()
        *_, info = envs.step(actions)
        seconds += time.perf_counter() - start
    return placements / seconds


def evaluated_pieces_per_second(players: int = 1024, pieces: int = 10_000) -> float:
    """The players are those of the evolution that `longbar bench` times: dt20, each weight within a fifth."""
    weights = np.array(list(longbar.Player("dt20").weights.values()))
    team = weights * np.random.default_rng(1).uniform(0.8, 1.2, (players, len(weights)))
    start = time.process_time()
    longbar.evaluate(team, "dt", pieces=pieces, threads=1)
    return players * pieces / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1024)
    parser.add_argument("--threads", type=int, default=0)
    arguments = parser.parse_args()
    for name, steps in (("longbar/Research-v0", 1000), ("longbar/NES-v0", 100)):
        speed = placements_per_second(name, arguments.games, arguments.threads, steps)
        print(f"{speed:>12,.0f} placements a second in {name}")
    print(f"{evaluated_pieces_per_second():>12,.0f} pieces a CPU second in evaluate")


if __name__ == "__main__":
    main()
