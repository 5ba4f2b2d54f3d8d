"""The time of each call that a user makes, at a small and a large size, in microseconds of CPU time."""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import longbar

RESEARCH, NES = "longbar/Research-v0", "longbar/NES-v0"
SECONDS = 0.3
DT20 = np.array(list(longbar.Player("dt20").weights.values()))


def each_call(call: Callable[[], object], items: int = 1) -> float:
    calls, start = 0, time.process_time()
    while (seconds := time.process_time() - start) < SECONDS:
        more = calls // 4 + 1
        for _ in range(more):
            call()
        calls += more
    return seconds / calls / items


def random_actions(masks: NDArray[Any], random: np.random.Generator) -> Any:
    return (random.random(masks.shape, np.float32) * masks).argmax(axis=-1)


def vector_step(name: str, games: int, **settings: Any) -> float:
    """Random open actions, or random buttons. They are chosen in a first run, and the same games are then timed."""
    envs = gymnasium.make_vec(name, games, threads=1, **settings)
    random = np.random.default_rng(1)
    _, info = envs.reset(seed=1)
    steps = []
    for _ in range(1000 if settings.get("frames") else max(60, 20_000 // games)):
        if settings.get("frames"):
            steps.append(random.integers(0, 2, (games, 5), np.int8))
        else:
            steps.append(random_actions(info["action_mask"], random))
            *_, info = envs.step(steps[-1])
    envs.reset(seed=1)
    start = time.process_time()
    for actions in steps:
        envs.step(actions)
    return (time.process_time() - start) / len(steps) / games


def single_step(name: str, **settings: Any) -> float:
    env = gymnasium.make(name, **settings)
    random = np.random.default_rng(1)
    steps: list[Any] = []
    for timed in False, True:
        _, info = env.reset(seed=1)
        start = time.process_time()
        for index in range(5000):
            if not timed:
                frames = settings.get("frames")
                steps.append(random.integers(0, 2, 5) if frames else random_actions(info["action_mask"], random))
            _, _, terminated, _, info = env.step(steps[index])
            if terminated:
                _, info = env.reset()
    return (time.process_time() - start) / len(steps)


def like_dt20(positions: longbar.Positions) -> NDArray[np.float64]:
    ratings: NDArray[np.float64] = positions.features("dt") @ DT20
    return ratings


def lowest(positions: longbar.Positions) -> NDArray[np.int8]:
    return positions.cells[:, 0, 0]


def arena_piece(player: longbar.PlayerLike, **settings: Any) -> float:
    start = time.process_time()
    pieces = longbar.arena(player, threads=1, **settings).pieces.sum()
    return (time.process_time() - start) / int(pieces)


def games_under_way(count: int) -> list[longbar.Game]:
    games = [longbar.Game(rules="research", seed=seed) for seed in range(count)]
    for _ in range(12):
        positions = longbar.Positions.of(games)
        for game, move in zip(games, positions.best(like_dt20(positions)), strict=True):
            game.play(move)
    return games


def measures() -> Iterator[tuple[str, Callable[[], float]]]:
    envs: dict[str, tuple[str, dict[str, Any]]] = {
        "Research-v0": (RESEARCH, {}),
        "NES-v0": (NES, {}),
        "NES-v0 with DAS": (NES, {"taps": "das"}),
        "NES-v0 with frames": (NES, {"frames": True}),
    }
    for title, (name, settings) in envs.items():
        yield f"a step of {title}", partial(single_step, name, **settings)
        for count in 16, 4096:
            yield f"a step of {title}, for each of {count}", partial(vector_step, name, count, **settings)
    for look in "flat", "pixels", "features", "afterstates":
        yield f"a step with {look}, for each of 1024", partial(vector_step, RESEARCH, 1024, observation=look)

    games, dt20 = games_under_way(1024), longbar.Player("dt20")
    game, many = games[0], longbar.Positions.of(games)
    ratings = like_dt20(many)
    yield "Game()", partial(each_call, lambda: longbar.Game(rules="research", height=10))
    yield "copy and play", partial(each_call, lambda: game.copy().play(0))
    yield "copy and afterstates", partial(each_call, lambda: game.copy().afterstates)
    yield "ratings", partial(each_call, lambda: game.ratings(dt20))
    yield "features", partial(each_call, lambda: game.features("dt"))
    yield "features, for each of 1024", partial(each_call, lambda: many.features("dt"), 1024)
    yield "rich features, for each of 1024", partial(each_call, lambda: many.features("rich"), 1024)
    yield "afterstates, for each of 1024", partial(each_call, lambda: longbar.Positions.of(games).afterstates, 1024)
    yield "ratings, for each of 1024", partial(each_call, lambda: dt20(many), 1024)
    yield "best, for each of 1024", partial(each_call, lambda: many.best(ratings), 1024)
    yield "picture", partial(each_call, lambda: (game.picture(), games[1].picture()), 2)

    short: dict[str, Any] = {"rules": "research", "height": 8}
    yield "arena, a piece of dt20", partial(arena_piece, "dt20", games=1024, **short)
    for count in 4, 256:
        yield f"arena, a piece of dt20 in Python, {count} games", partial(arena_piece, like_dt20, games=count, **short)
    yield "arena, a piece of the cheapest Python player", partial(arena_piece, lowest, games=4096, **short)
    yield "arena, NES, a piece of dt20 in Python", partial(arena_piece, like_dt20, games=256, max_lines=100)
    yield "arena, DAS, a piece of dt20 in Python", partial(arena_piece, like_dt20, games=64, max_lines=20, taps="das")
    team = DT20 * np.random.default_rng(1).uniform(0.8, 1.2, (1024, len(DT20)))
    yield "evaluate, a piece", partial(each_call, lambda: longbar.evaluate(team, threads=1), 1024 * 10_000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="time only the calls whose title has one of these")
    words = parser.parse_args().words or [""]
    for title, measure in measures():
        if any(word in title for word in words):
            print(f"{measure() * 1e6:>10,.3f}  {title}", flush=True)


if __name__ == "__main__":
    main()
