"""Positions and their moves as arrays."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

import longbar._native as _native
from longbar._settings import floats_of, names_of
from longbar.drawing import draw

PIECES = "TJZOSLI"
"""In an array, a piece is its index in this string."""

UNSEEN = 7
"""In place of a next piece that the player cannot see."""


def feature_names(features: str | Sequence[str] = "dt") -> list[str]:
    """The features of a set (article, dellacherie, el-tetris, bcts, dt or rich), in the order of their columns."""
    return _native.feature_names(names_of(features))


_NativeGame: TypeAlias = _native.Game


class _Game(Protocol):
    _native: _NativeGame


class Positions:
    """N positions and their M moves. The moves stand in one list, position after position.

    A board has a row of 10 cells for each row of the game, from the top. Each array is made when it is first used.
    """

    def __init__(self, native: _native.Positions) -> None:
        self._native = native

    @classmethod
    def of(cls, games: Iterable[_Game]) -> "Positions":
        """Where each of the games stands. One that is over has no moves."""
        return cls(_native.positions_of([getattr(game, "_native", None) for game in games]))

    def __len__(self) -> int:
        return self._native.count

    @cached_property
    def boards(self) -> NDArray[np.uint8]:
        """[N, rows, 10]: the stacks, without the falling piece."""
        return self._native.boards()

    @cached_property
    def piece(self) -> NDArray[np.int64]:
        """[N]: the falling pieces."""
        return self._native.piece()

    @cached_property
    def next(self) -> NDArray[np.int64]:
        """[N]: the next pieces, or UNSEEN."""
        return self._native.next()

    @cached_property
    def level(self) -> NDArray[np.int64]:
        """[N]"""
        return self._native.level()

    @cached_property
    def lines(self) -> NDArray[np.int64]:
        """[N]: the lines cleared so far."""
        return self._native.lines()

    @cached_property
    def charge(self) -> NDArray[np.int64]:
        """[N]: the DAS charge at the spawn, or 0 for a player who taps."""
        return self._native.charge()

    @cached_property
    def starts(self) -> NDArray[np.int64]:
        """[N + 1]: position i has the moves starts[i] to starts[i + 1] - 1."""
        return self._native.starts()

    @cached_property
    def position(self) -> NDArray[np.int64]:
        """[M]: the position of each move, so that ``next[position]`` has a value for each."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    @cached_property
    def cells(self) -> NDArray[np.int8]:
        """[M, 4, 2]: the row and column of each cell that a move fills. Above the board, rows are negative."""
        return self._native.cells()

    @cached_property
    def actions(self) -> NDArray[np.int64]:
        """[M]: each move as an action of the Gymnasium environments."""
        return self._native.actions(0)

    @cached_property
    def masks(self) -> NDArray[np.bool_]:
        """[N, actions]: which actions are among the moves."""
        return self.by_action(np.ones(self._native.move_count, np.bool_))

    @cached_property
    def afterstates(self) -> NDArray[np.uint8]:
        """[M, rows, 10]: the board after each move, with its full rows gone."""
        return self._native.afterstates()

    @cached_property
    def cleared(self) -> NDArray[np.int64]:
        """[M]: the lines that each move clears."""
        return self._native.cleared()

    @cached_property
    def points(self) -> NDArray[np.int64]:
        """[M]: what each move scores."""
        return self._native.points()

    def features(self, features: str | Sequence[str] = "dt") -> NDArray[np.float32]:
        """[M, F]: the features of each move and its afterstate; see feature_names."""
        return self._native.features(names_of(features))

    def best(self, ratings: ArrayLike) -> NDArray[np.int64]:
        """[N]: the first of each position's highest-rated moves, counted within it, or -1 if it has none."""
        return self._native.best(self.checked(ratings))

    def best_actions(self, ratings: ArrayLike) -> NDArray[np.int64]:
        """[N]: the same moves as actions for ``step``. A position without a move gets 0."""
        best = self.best(ratings)
        return np.append(self.actions, 0).take(np.where(best < 0, -1, self.starts[:-1] + best))

    def by_action(self, values: ArrayLike, fill: float = 0) -> NDArray[Any]:
        """[N, actions, ...]: the values [M, ...] of the moves, each at its action, with ``fill`` at the closed ones."""
        listed = np.asarray(values)
        if listed.shape[:1] != (self._native.move_count,):
            raise ValueError(f"the values have shape {listed.shape}; expected {self._native.move_count} rows")
        shape = (len(self), self._native.action_count, *listed.shape[1:])
        table = np.full(shape, fill, np.result_type(listed, fill)) if fill else np.zeros(shape, listed.dtype)
        table.reshape(shape[0] * shape[1], *shape[2:])[self._native.actions(shape[1])] = listed
        return table

    def checked(self, ratings: ArrayLike) -> NDArray[np.float64]:
        """The ratings as an array, if there is one number for each move."""
        numbers = floats_of("the ratings", ratings, 1)
        if len(numbers) != self._native.move_count:
            raise ValueError(f"there are {len(numbers)} ratings; expected {self._native.move_count}, one for each move")
        return numbers

    def _repr_svg_(self) -> str:
        return draw(self.boards, [f"piece {PIECES[piece]}" for piece in self.piece])._repr_svg_()

    def __repr__(self) -> str:
        return f"<Positions: {len(self):,}, with {self._native.move_count:,} moves>"
