"""Longbar's players, and those that are written in Python."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from types import CodeType
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

import longbar._native as _native
from longbar._settings import floats_of, names_of, settings_of
from longbar.positions import Positions

Rater: TypeAlias = Callable[[Positions], ArrayLike]
"""A player in Python: it returns a rating for each move of a batch. The first of a position's highest is played.

Ratings may have any size, and two that agree to twelve digits are a tie; -inf is a move never to be made.
"""


def shipped_players() -> list[str]:
    """The names of the players that come with Longbar."""
    return _native.shipped_players()


class Player:
    """One of Longbar's own players, by its name or its file. Calling it rates Positions.

    ``search`` is the number of boards that it may rate for a move, or True for more than its default.
    """

    def __init__(self, name: str | os.PathLike[str], *, search: int | bool | None = None) -> None:
        path = os.fsdecode(name)
        if path.startswith("exec:"):
            raise ValueError("an exec: player plays in arena, lifespan and review, by its name alone")
        self.__setstate__((path, _native.read_player_file(path), search))

    @classmethod
    def linear(cls, weights: ArrayLike, features: str | Sequence[str] = "dt", *, name: str = "linear") -> "Player":
        """The player that rates a move by ``features @ weights``, at the speed of the shipped ones."""
        return cls.of_file(name, _native.weights_file(floats_of("the weights", weights, 1), names_of(features)))

    @classmethod
    def of_file(cls, name: str, file: bytes) -> "Player":
        """The player in the bytes of a weights or model file."""
        player = cls.__new__(cls)
        player.__setstate__((name, file, None))
        return player

    @property
    def weights(self) -> dict[str, float]:
        """Of a linear player, by feature."""
        return dict(self._native.weights())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the file that ``--player`` takes."""
        _native.write_file(os.fsencode(path), self._file)

    def __call__(self, positions: Positions) -> NDArray[np.float64]:
        if not isinstance(positions, Positions):
            raise TypeError(
                f"expected longbar.Positions, and got a {type(positions).__name__}; try game.ratings(player)"
            )
        return self._native.rate(positions._native, 0)

    def __getstate__(self) -> tuple[str, bytes, int | bool | None]:
        return self.name, self._file, self._search

    def __setstate__(self, state: tuple[str, bytes, int | bool | None]) -> None:
        self.name, self._file, self._search = state
        self._native = _native.Player(self.name, self._file, settings_of({"search": self._search}))

    def __repr__(self) -> str:
        return f"Player({self.name!r})"


PlayerLike: TypeAlias = str | os.PathLike[str] | Player | Rater
"""A shipped player's name, a file, ``exec:COMMAND``, a Player, or a function that rates Positions."""


def is_in_python(player: object) -> bool:
    return callable(player) and not isinstance(player, Player)


def as_rater(player: PlayerLike) -> Rater:
    if isinstance(player, str | os.PathLike):
        return Player(player)
    if not callable(player):
        raise TypeError(f"a player is a name, a file, a Player or a function, and not a {type(player).__name__}")
    return player


def spec_of(player: PlayerLike) -> "_native._Spec":
    """The player as the engine's use cases take it."""
    if isinstance(player, str | os.PathLike):
        return os.fsdecode(player)
    if isinstance(player, Player):
        return player._native
    rater = as_rater(player)

    def rate(native: _native.Positions) -> NDArray[np.float64]:
        positions = Positions(native)
        return positions.checked(rater(positions))

    return str(getattr(rater, "__name__", type(rater).__name__)), rate, _code_of(rater)


def _code_of(rater: object) -> str:
    """The instructions of a function, a partial or a callable object, by which a checkpoint knows it."""
    if isinstance(rater, partial):
        return _code_of(rater.func)
    code = getattr(rater, "__code__", None) or getattr(type(rater).__call__, "__code__", rater)
    if not isinstance(code, CodeType):
        return ""
    constants = [repr(each) if isinstance(each, int | float) else _code_of(each) for each in code.co_consts]
    return repr((code.co_code, code.co_names, constants))
