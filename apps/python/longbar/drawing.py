"""Boards as text, and as pictures in a notebook."""

import html
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_MOST_BOARDS = 40
_BOARDS_IN_A_ROW = 8
_CELL = 11  # pixels
_LINE = 13


def text_of(board: NDArray[Any]) -> str:
    return "\n".join("".join("#" if cell else "." for cell in row) for row in board.tolist())


@dataclass(frozen=True, eq=False, repr=False)
class Drawing:
    """Boards that show as a picture in a notebook, and as text elsewhere."""

    boards: NDArray[Any]
    captions: list[str]

    def _repr_svg_(self) -> str:
        shown, rows = self.boards[:_MOST_BOARDS], self.boards.shape[1]
        lines = max((caption.count("\n") + 1 for caption in self.captions), default=0)
        width, height = 11 * _CELL, (rows + 1) * _CELL + lines * _LINE
        parts = []
        for index, board in enumerate(shown):
            down, across = divmod(index, _BOARDS_IN_A_ROW)
            caption = self.captions[index] if index < len(self.captions) else ""
            parts.append(f'<g transform="translate({across * width} {down * height})">{_svg_of(board, caption)}</g>')
        bottom = -(-len(shown) // _BOARDS_IN_A_ROW) * height
        if more := len(self.boards) - len(shown):
            bottom += _LINE
            parts.append(f'<text y="{bottom - 3}">and {more:,} more</text>')
        size = f'width="{min(len(shown), _BOARDS_IN_A_ROW) * width}" height="{bottom}"'
        style = 'font-family="sans-serif" font-size="11" fill="#767676"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>{"".join(parts)}</svg>'

    def __repr__(self) -> str:
        texts = [text_of(board) for board in self.boards[:_MOST_BOARDS]]
        for index, caption in enumerate(self.captions[: len(texts)]):
            texts[index] += f"\n{caption}"
        if more := len(self.boards) - len(texts):
            texts.append(f"and {more:,} more")
        return "\n\n".join(texts)


def draw(boards: ArrayLike, captions: Iterable[object] = ()) -> Drawing:
    """One board [rows, 10] or several [N, rows, 10], such as ``game.afterstates``, with a caption under each."""
    cells = np.asarray(boards)
    if cells.ndim not in (2, 3) or cells.shape[-1] != 10:
        raise ValueError(f"the boards have shape {cells.shape}; expected (rows, 10) or (boards, rows, 10)")
    texts = [
        f"{each:.6g}" if isinstance(each, float | np.floating) else str(each) for each in islice(captions, _MOST_BOARDS)
    ]
    return Drawing(cells if cells.ndim == 3 else cells[None], texts)


def _svg_of(board: NDArray[Any], caption: str) -> str:
    side, bottom = _CELL - 1, len(board) * _CELL + 1
    blocks = "".join(f"M{x * _CELL + 1} {y * _CELL + 1}h{side}v{side}h-{side}z" for y, x in np.argwhere(board).tolist())
    lines = "".join(
        f'<text y="{bottom + number * _LINE}">{html.escape(line)}</text>'
        for number, line in enumerate(caption.splitlines(), 1)
    )
    return (
        f'<rect width="{10 * _CELL + 1}" height="{bottom}" fill="#14162c"/><path d="{blocks}" fill="#56ccf2"/>{lines}'
    )
