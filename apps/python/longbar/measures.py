"""How good a player is, and what it makes of a game."""

import html
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import longbar._native as _native
from longbar._progress import progress_bar
from longbar._settings import MOST_THREADS, count_of, settings_of, threads_of
from longbar.players import PlayerLike, is_in_python, spec_of

_LARGEST_BATCH = 65_536


@dataclass(frozen=True, eq=False)
class ArenaResult:
    """The games of ``arena``. Each array is shaped [players, games], and a column met the same pieces."""

    score: NDArray[np.int64]
    lines: NDArray[np.int64]
    pieces: NDArray[np.int64]
    tetrises: NDArray[np.int64]
    level: NDArray[np.int64]
    topped_out: NDArray[np.bool_]
    rules: str
    summary: list[dict[str, Any]]
    """For each player, the means and 95% intervals that ``longbar arena --json`` prints."""

    @property
    def players(self) -> list[str]:
        return [entry["player"] for entry in self.summary]

    def __str__(self) -> str:
        def interval(half: float | None, digits: int) -> str:
            return "?" if half is None else f"{half:,.{digits}f}"

        rows = [
            f"{entry['player']:<16}{entry['mean_lines']:>14,.1f} ± {interval(entry['lines_ci95'], 1):<12}"
            f"{entry['mean_score']:>14,.0f} ± {interval(entry['score_ci95'], 0)}"
            for entry in self.summary
        ]
        title = f"{self.lines.shape[1]:,} games each, {self.rules}; means with 95% intervals"
        return "\n".join([title, f"{'player':<16}{'lines':>14}{'score':>29}", *rows])

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"


def _workers(player: object, threads: int, batch: int) -> int:
    """Outside the arena, a player in Python gets a thread for each position of a batch, which waits for its ratings."""
    return count_of("batch", batch, 1, MOST_THREADS) if is_in_python(player) else threads_of(threads)


def arena(
    players: PlayerLike | Sequence[PlayerLike],
    *,
    record: str | os.PathLike[str] | None = None,
    threads: int = 0,
    batch: int = 128,
    progress: bool | None = None,
    **settings: Any,
) -> ArenaResult:
    """Plays ``games`` games (100 by default) with each player, as ``longbar arena`` does for the same settings.

    A player in Python is given up to ``batch`` positions at a time, from the games that are under way.
    ``record`` is a .games or .csv file to keep the games in, for ``review``.
    """
    listed = list(players) if isinstance(players, Sequence) and not isinstance(players, str) else [players]
    if not listed:
        raise ValueError("expected at least one player")
    specs = [spec_of(player) for player in listed]
    texts, size = settings_of({**settings, "record": record}), count_of("batch", batch, 1, _LARGEST_BATCH)
    with progress_bar(progress) as show:
        text, counters = _native.arena(specs, texts, threads_of(threads), size, show)
    score, lines, pieces, tetrises, level, topped_out = np.ascontiguousarray(np.moveaxis(counters, -1, 0))
    report = json.loads(text)
    return ArenaResult(score, lines, pieces, tetrises, level, topped_out > 0, report["rules"], report["players"])


def lifespan(
    player: PlayerLike, *, threads: int = 0, batch: int = 16, progress: bool | None = None, **settings: Any
) -> dict[str, Any]:
    """Estimates the mean lines of games too long to play, and returns what ``longbar lifespan --json`` prints.

    Each position of a ``batch`` comes from a repeat of its own, so give a slow player ``repeats`` and not ``seconds``.
    """
    with progress_bar(progress) as show:
        text = _native.lifespan(spec_of(player), settings_of(settings), _workers(player, threads, batch), show)
    report: dict[str, Any] = json.loads(text)
    return report


def review(
    path: str | os.PathLike[str],
    player: PlayerLike | None = None,
    *,
    threads: int = 0,
    batch: int = 128,
    progress: bool | None = None,
    **settings: Any,
) -> dict[str, Any]:
    """Has a player grade a .games, .csv or .ngf file, as ``longbar review --json`` does, and with its default judge."""
    judge = None if player is None else spec_of(player)
    with progress_bar(progress) as show:
        text = _native.review(os.fsdecode(path), judge, settings_of(settings), _workers(player, threads, batch), show)
    report: dict[str, Any] = json.loads(text)
    return report
