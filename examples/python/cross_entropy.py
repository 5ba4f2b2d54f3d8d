"""The noisy cross-entropy method: an optimiser of one's own, with Longbar playing the games."""

import argparse

import numpy as np

import longbar


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=30)
    generations = parser.parse_args().generations

    random = np.random.default_rng(1)
    size = len(longbar.feature_names("dt"))
    mean, variance = np.zeros(size), np.full(size, 100.0)
    for generation in range(generations):
        weights = random.normal(mean, np.sqrt(variance), (128, size))
        # On a short board even good players die often, and so can be told apart.
        lines = longbar.evaluate(weights, "dt", height=8, pieces=10_000, seed=generation).lines_per_game
        elite = weights[np.argsort(lines)[-12:]]
        mean, variance = elite.mean(axis=0), elite.var(axis=0) + 4 * (1 - generation / generations)
        print(f"generation {generation + 1}: the median clears {np.median(lines):.1f} lines a game on 8 rows")

    mine = longbar.Player.linear(mean, "dt", name="cross-entropy")
    print(longbar.arena([mine, "dt10"], rules="research", height=10, games=100, seed=1001))


if __name__ == "__main__":
    main()
