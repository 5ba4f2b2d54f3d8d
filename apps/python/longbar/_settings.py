"""Between Python's values and the engine's."""

import operator
import os
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

MOST_THREADS = 1024


def settings_of(keywords: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The keywords as text. None leaves the default."""
    return [(name, _text_of(name, value)) for name, value in keywords.items() if value is not None]


def names_of(features: str | Sequence[str]) -> str:
    return features if isinstance(features, str) else ",".join(features)


def count_of(name: str, value: int, low: int, high: int) -> int:
    count = operator.index(value)
    if not low <= count <= high:
        raise ValueError(f"{name} is {count}; expected {low:,} to {high:,}")
    return count


def seed_of(seed: int | None) -> int | None:
    return None if seed is None else count_of("the seed", seed, 0, 2**64 - 1)


def threads_of(threads: int) -> int:
    return count_of("threads", threads, 0, MOST_THREADS)


def floats_of(what: str, values: ArrayLike, dimensions: int) -> NDArray[np.float64]:
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{what} must be numbers, and are of type {array.dtype}")
    if array.ndim != dimensions:
        raise ValueError(f"{what} have shape {array.shape}; expected {dimensions} dimension{'s' * (dimensions > 1)}")
    return np.ascontiguousarray(array, dtype=np.float64)


def _text_of(name: str, value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, str | Real):
        return str(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if name == "board":
        return _text_of_board(np.asarray(value))
    if name == "features" and isinstance(value, Sequence):
        return names_of(value)
    raise TypeError(f"{name} is a {type(value).__name__}; expected a number, a string or a bool")


def _text_of_board(cells: NDArray[Any]) -> str:
    if cells.ndim != 2 or cells.shape[0] > 20 or cells.shape[1] != 10 or cells.dtype.kind not in "biuf":
        raise ValueError(f"board has shape {cells.shape}; expected up to 20 rows of 10 numbers, from the top")
    return np.where(cells, b"1", b"0").tobytes().decode().zfill(200)
