"""One game, a placement at a time."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import longbar._native as _native
from longbar._settings import names_of, seed_of, settings_of
from longbar.drawing import draw, text_of
from longbar.players import PlayerLike, as_rater
from longbar.positions import PIECES, UNSEEN, Positions

_STATE_VERSION = 2


class Game:
    """A game that can be copied and pickled. It is the first game of ``arena`` with the same settings.

    ``Game(rules="research", height=10, seed=3)``, or ``Game(level=19, taps="das")`` under NES rules.
    ``board``, ``lines``, ``piece`` and ``next`` start it from a position.

    ``copy()`` is for search, and deals other unseen pieces. ``copy.copy``, a deep copy and a pickle are the very game.
    """

    def __init__(self, **settings: Any) -> None:
        self._settings = settings_of(settings)
        self._native = _native.Game(self._settings)
        self._position: Positions | None = None

    def play(self, move: int) -> int:
        """Makes the move of this index in ``moves``, and returns its points; under research rules, its lines."""
        index = operator.index(move)
        count = self._native.move_count
        if count and not 0 <= index < count:
            raise IndexError(f"the move is {index}; expected 0 to {count - 1}")
        self._position = None
        return self._native.play(index if count else 0)

    @property
    def position(self) -> Positions:
        """The present position and its moves, as a batch of one."""
        if self._position is None:
            self._position = Positions(self._native.position())
        return self._position

    @property
    def board(self) -> NDArray[np.uint8]:
        """[rows, 10], from the top."""
        return self._native.board()

    @property
    def piece(self) -> str:
        """One of TJZOSLI."""
        return PIECES[self._native.piece]

    @property
    def next(self) -> str | None:
        """None where the rules hide it. Setting it works even then, and deals the pieces after it anew."""
        index = self._native.next
        return None if index == UNSEEN else PIECES[index]

    @next.setter
    def next(self, piece: str) -> None:
        self._native, self._position = self._native.redealt(None, _letter_of(piece)), None

    @property
    def moves(self) -> NDArray[np.int8]:
        """[M, 4, 2]: the row and column of the cells of each legal move."""
        return self.position.cells

    @property
    def afterstates(self) -> NDArray[np.uint8]:
        """[M, rows, 10]: the board after each move."""
        return self.position.afterstates

    def features(self, features: str | Sequence[str] = "dt") -> NDArray[np.float32]:
        """[M, F]: the features of each move; see feature_names."""
        return self._native.features(names_of(features))

    def ratings(self, player: PlayerLike) -> NDArray[np.float64]:
        """[M]: how a player rates each move. For many calls, open it once as a Player."""
        return self.position.checked(as_rater(player)(self.position))

    @property
    def score(self) -> int:
        return self._native.score

    @property
    def lines(self) -> int:
        return self._native.lines

    @property
    def level(self) -> int:
        return self._native.level

    @property
    def pieces(self) -> int:
        """How many have been placed."""
        return self._native.pieces

    @property
    def over(self) -> bool:
        """Whether it is lost, or has reached its line cap."""
        return self._native.move_count == 0

    @property
    def topped_out(self) -> bool:
        return self.over and not self._native.capped

    def picture(self) -> NDArray[np.uint8]:
        """[480, 512, 3]: the screen, in Longbar's own graphics."""
        return self._native.picture()

    def copy(self, *, seed: int | None = None, next: str | None = None, same_pieces: bool = False) -> "Game":
        """The same position with other unseen pieces and misdrops, so that a search cannot see the future.

        Each copy of a game gets other ones, the same in every run of a program; copies with one ``seed`` get the same.
        ``next`` sets the next piece. With ``same_pieces=True`` it is the very game.
        """
        if not same_pieces:
            return self._with(self._native.redealt(seed_of(seed), None if next is None else _letter_of(next)))
        if seed is not None or next is not None:
            raise ValueError("same_pieces=True keeps the pieces, so seed and next cannot be kept")
        return self.__copy__()

    def _with(self, native: _native.Game) -> "Game":
        twin = Game.__new__(Game)
        twin._settings, twin._native, twin._position = self._settings, native, None
        return twin

    def __copy__(self) -> "Game":
        return self._with(self._native.copy())

    def __deepcopy__(self, memo: object) -> "Game":
        return self.__copy__()

    def __getstate__(self) -> tuple[Any, ...]:
        return _STATE_VERSION, self._settings, *self._native.state()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] not in (1, _STATE_VERSION):
            raise ValueError(f"the game was pickled in version {state[0]}; this Longbar reads up to {_STATE_VERSION}")
        self._settings, self._position = state[1], None
        self._native = _native.Game(self._settings)
        self._native.restore(state[2], [0] if state[0] == 1 else state[3])

    def _repr_svg_(self) -> str:
        pieces = f"piece {self.piece}" + (f", next {self.next}" if self.next else "")
        return draw(self.board, [f"{pieces}\nlines {self.lines:,}\nscore {self.score:,}"])._repr_svg_()

    def __str__(self) -> str:
        return f"{text_of(self.board)}\n{self!r}"

    def __repr__(self) -> str:
        return f"<Game: piece {self.piece}, next {self.next}, lines {self.lines}, score {self.score}>"


def _letter_of(piece: str) -> str:
    if not isinstance(piece, str):
        raise TypeError(f"next is a {type(piece).__name__}; expected one of the letters {PIECES}")
    return piece
