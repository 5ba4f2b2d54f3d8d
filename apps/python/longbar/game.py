"""One game, a placement at a time."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import longbar._native as _native
from longbar._settings import settings_of
from longbar.players import PlayerLike, as_rater
from longbar.positions import PIECES, UNSEEN, Positions

_STATE_VERSION = 1


def drawn(board: NDArray[np.uint8]) -> str:
    return "\n".join("".join(".#"[cell] for cell in row) for row in board.tolist())


class Game:
    """A game that can be copied and pickled. It is the first game of ``arena`` with the same settings.

    ``Game(rules="research", height=10, seed=3)``, or ``Game(level=19, taps="das")`` under NES rules.
    ``board``, ``lines``, ``piece`` and ``next`` start it from a position. A copy meets the same pieces.
    """

    def __init__(self, **settings: Any) -> None:
        self._settings = settings_of(settings)
        self._native = _native.Game(self._settings)
        self._position: Positions | None = None

    def play(self, move: int) -> int:
        """Makes the move of this index in ``moves``, and returns its points; under research rules, its lines."""
        index = operator.index(move)
        if not self.over and not 0 <= index < self._native.move_count:
            raise IndexError(f"the move is {index}; expected 0 to {self._native.move_count - 1}")
        self._position = None
        return self._native.play(0 if self.over else index)

    @property
    def position(self) -> Positions:
        """The present position and its moves, as a batch of one."""
        if self._position is None:
            self._position = Positions(_native.positions_of([self._native]))
        return self._position

    @property
    def board(self) -> NDArray[np.uint8]:
        """[rows, 10], from the top."""
        board: NDArray[np.uint8] = self.position.boards[0]
        return board

    @property
    def piece(self) -> str:
        """One of TJZOSLI."""
        return PIECES[int(self.position.piece[0])]

    @property
    def next(self) -> str | None:
        """None where the rules hide it."""
        index = int(self.position.next[0])
        return None if index == UNSEEN else PIECES[index]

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
        return self.position.features(features)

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

    def copy(self) -> "Game":
        twin = Game.__new__(Game)
        twin._settings, twin._native, twin._position = self._settings, self._native.copy(), None
        return twin

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __getstate__(self) -> tuple[int, list[tuple[str, str]], list[int]]:
        return _STATE_VERSION, self._settings, self._native.state()

    def __setstate__(self, state: tuple[int, list[tuple[str, str]], list[int]]) -> None:
        if state[0] != _STATE_VERSION:
            raise ValueError(f"the game was pickled in version {state[0]}; this Longbar reads {_STATE_VERSION}")
        self._settings, self._position = state[1], None
        self._native = _native.Game(self._settings)
        self._native.restore(state[2])

    def __str__(self) -> str:
        return f"{drawn(self.board)}\n{self!r}"

    def __repr__(self) -> str:
        return f"<Game: piece {self.piece}, next {self.next}, lines {self.lines}, score {self.score}>"
