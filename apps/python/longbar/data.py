"""Records and datasets as arrays."""

import os
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import longbar._native as _native


@dataclass(frozen=True, eq=False)
class Games:
    """The T placements of a file. Boards and counters are those before each; a counter that was not seen is -1."""

    origins: list[str]
    """Where each game comes from."""
    game: NDArray[np.int64]
    """[T]: an index into ``origins``."""
    boards: NDArray[np.uint8]
    """[T, 20, 10], from the top."""
    cells: NDArray[np.int8]
    """[T, 4, 2]: the row and column of each cell of the piece."""
    piece: NDArray[np.int64]
    next: NDArray[np.int64]
    level: NDArray[np.int64]
    lines: NDArray[np.int64]
    score: NDArray[np.int64]
    after_gap: NDArray[np.bool_]
    """[T]: whether pieces before this one were missed."""

    def __len__(self) -> int:
        return len(self.game)


class Samples(NamedTuple):
    """What a CNN learns from."""

    pictures: NDArray[np.uint8]
    """[N, planes, 20, 20]"""
    actions: NDArray[np.int64]
    """[N]: of the CNN's 44, which are not those of the environments."""
    game: NDArray[np.int64]


class Dataset(NamedTuple):
    training: Samples
    held_out: Samples


def read_games(path: str | os.PathLike[str]) -> Games:
    """Reads a .games, .csv or .ngf file. ``longbar scrape`` makes one of a video."""
    return Games(**_native.read_games(os.fsdecode(path)))


def read_dataset(path: str | os.PathLike[str], input: str = "article") -> Dataset:
    """Reads a .dataset, and augments its training side. ``input="full"`` adds the second plane."""
    training, held_out = _native.read_dataset(os.fsdecode(path), input)
    return Dataset(Samples(*training), Samples(*held_out))
