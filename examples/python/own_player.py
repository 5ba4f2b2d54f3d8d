"""A player of one's own, measured against the published ones on the same pieces, with 95% intervals."""

import argparse

import numpy as np
from numpy.typing import NDArray

import longbar


def flat_and_low(positions: longbar.Positions) -> NDArray[np.float64]:
    """Rates the moves of many games at once, from the boards that they leave."""
    boards = positions.afterstates
    under_the_top = np.maximum.accumulate(boards, axis=1)
    heights = under_the_top.sum(axis=1, dtype=np.int64)
    holes = (under_the_top - boards).sum(axis=(1, 2), dtype=np.int64)
    bumpiness = np.abs(np.diff(heights, axis=1)).sum(axis=1)
    ratings: NDArray[np.float64] = -4.0 * holes - bumpiness - 0.1 * (heights**2).sum(axis=1)
    return ratings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games

    result = longbar.arena([flat_and_low, "dellacherie", "bcts", "dt20"], rules="research", height=10, games=games)
    print(result)
    for entry in result.summary[1:]:
        print("{player} clears {lines_difference:,.0f} ± {lines_difference_ci95:,.0f} lines more".format(**entry))


if __name__ == "__main__":
    main()
