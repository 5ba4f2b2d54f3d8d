"""The weights of linear players: judged for an optimiser of your own, or evolved by Longbar's."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

import longbar._native as _native
from longbar._progress import progress_bar
from longbar._settings import floats_of, settings_of, threads_of
from longbar.players import Player


class Evaluation(NamedTuple):
    """A value for each row of weights."""

    lines: NDArray[np.int64]
    deaths: NDArray[np.int64]
    lines_per_game: NDArray[np.float64]
    """Without a death, the lines so far."""


def evaluate(
    weights: ArrayLike,
    features: str | Sequence[str] = "dt",
    *,
    height: int = 10,
    pieces: int = 10_000,
    mix: str = "TJZOSLI",
    seed: int = 1,
    threads: int = 0,
) -> Evaluation:
    """Lets each row of ``weights`` [players, features] play the same pieces under research rules, in SIMD lanes.

    A player starts afresh after each death, and once half way. ``height`` is 4 to 16, ``pieces`` up to a million, and
    the pieces are drawn from the letters of ``mix``. It is fastest with a multiple of 32 rows.
    """
    settings = settings_of({"features": features, "height": height, "pieces": pieces, "mix": mix, "seed": seed})
    return Evaluation(*_native.evaluate(floats_of("the weights", weights, 2), settings, threads_of(threads)))


def evolve(
    fitness: Callable[[NDArray[np.float64]], ArrayLike] | None = None,
    *,
    threads: int = 0,
    progress: bool | None = None,
    **settings: Any,
) -> Player:
    """Evolves a linear player, with the settings of ``longbar evolve``: method, features, population and so on.

    ``fitness`` takes a generation's weights [population, features], and returns a number for each; higher is better.
    Only a row's direction should matter to it. If it is noisy, let it return two independent measures [population, 2]:
    CMA-ES sets its step by how well they agree. With a fitness, ``generations`` says when to stop.
    """
    breeding = _native.Breeding(settings_of(settings))
    if fitness is None:
        with progress_bar(progress) as show:
            breeding.run(threads_of(threads), show)
    elif settings.get("generations") is None or settings.get("seconds") or settings.get("pieces"):
        raise ValueError("with a fitness of your own, generations alone says when to stop")
    elif unused := [name for name in ("real_games", "train_height", "mix") if settings.get(name)]:
        raise ValueError(f"a fitness of your own plays its own games, so {unused[0]} cannot be kept")
    else:
        generations = int(settings["generations"])
        with progress_bar(progress) as show:
            for done in range(1, generations + 1):
                breeding.breed(_two_measures(fitness(breeding.population())))
                if show:
                    show(b"generation %d" % done, done / generations)
    return Player.of_file("evolved", breeding.best().encode())


def _two_measures(fitness: ArrayLike) -> NDArray[np.float64]:
    measures = np.asarray(fitness)
    return floats_of("the fitnesses", np.stack([measures, measures], axis=1) if measures.ndim == 1 else measures, 2)
