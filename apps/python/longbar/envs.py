"""The Gymnasium environments. docs/python.md describes their actions and observations."""

import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import longbar._native as _native
from longbar._settings import count_of, ints_of, settings_of, threads_of
from longbar.game import drawn
from longbar.positions import PIECES

Observation: TypeAlias = dict[str, Any]
Info: TypeAlias = dict[str, Any]

BUTTONS = {"left": 0x02, "right": 0x01, "down": 0x04, "a": 0x80, "b": 0x40}
"""With ``frames=True``, an action has a 0 or 1 for each of these."""

_RENDERING: dict[str, Any] = {"render_modes": ["rgb_array", "ansi"], "render_fps": 8}
_COUNTERS = ("piece", "next", "level", "lines", "charge")
_MOST_GAMES = 1_000_000


def _observation_space(rows: int, *, frames: bool = False) -> spaces.Dict:
    board = spaces.Box(0, 1, (rows, 10), np.uint8)
    parts: dict[str, gymnasium.Space[Any]] = {
        "board": board,
        "piece": spaces.Discrete(7),
        "next": spaces.Discrete(8),
        "level": spaces.Discrete(256),
        "lines": spaces.Box(0, 2**53, (1,), np.int64),
        "charge": spaces.Discrete(17),
    }
    return spaces.Dict({**parts, "falling": board} if frames else parts)


def _observations(step: "_native._Step") -> Observation:
    boards, counters = step[0], ints_of(step[2])
    return {"board": boards, **dict(zip(_COUNTERS, counters, strict=False)), "lines": counters[3, :, None]}


def _text_of(seen: Observation) -> str:
    board = seen["board"] | seen.get("falling", 0)
    piece, following = PIECES[seen["piece"]], (PIECES + "?")[seen["next"]]
    return f"{drawn(board)}\npiece {piece}, next {following}, lines {seen['lines'][0]}\n"


def _checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, *_RENDERING["render_modes"]):
        raise ValueError(f"render_mode is {render_mode!r}; expected rgb_array or ansi")
    return render_mode


def _checked_settings(settings: dict[str, Any]) -> list[tuple[str, str]]:
    if "seed" in settings:
        raise TypeError("give the seed to reset()")
    return settings_of(settings)


def _check_frames_settings(settings: dict[str, Any]) -> None:
    if settings.get("rules", "nes") != "nes":
        raise ValueError("frames=True needs nes rules: others have no frames")
    for name in ("taps", "quick_tap", "plain_moves", "misdrops"):
        if settings.get(name):
            raise ValueError(f"with frames=True your actions are the buttons, so {name} cannot be kept")


def _check_no_options(options: dict[str, Any] | None) -> None:
    if options:
        raise ValueError(f"reset() takes no options, and got {list(options)}; give settings to make() or make_vec()")


def _checked_seed(seed: int | None) -> int | None:
    return None if seed is None else count_of("the seed", seed, 0, 2**64 - 1)


class TetrisEnv(gymnasium.Env[Observation, Any]):
    """One game after another. A step is a placement, or with ``frames=True`` a frame of the console's buttons.

    An action that the mask forbids loses the game, or with ``strict=True`` raises. Other keywords are game settings.
    """

    metadata = _RENDERING

    def __init__(
        self, *, frames: bool = False, strict: bool = False, render_mode: str | None = None, **settings: Any
    ) -> None:
        self.render_mode = _checked_mode(render_mode)
        self._settings = _checked_settings(settings)
        self._placements = _native.Environments(self._settings, 1, 1)
        if frames:
            _check_frames_settings(settings)
        self._console = _native.Frames(self._settings, 0) if frames else None
        self._strict = strict
        self._seeded = False
        self._over = True
        self._seen: Observation = {}
        self._mask = np.zeros(self._placements.actions, np.bool_)
        self.observation_space = _observation_space(self._placements.rows, frames=frames)
        self.action_space = spaces.MultiBinary(len(BUTTONS)) if frames else spaces.Discrete(self._placements.actions)
        if frames:
            self.metadata = {**_RENDERING, "render_fps": 60}

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Info]:
        """With a seed, this and the next games meet the pieces of ``arena``'s games for that seed."""
        _check_no_options(options)
        super().reset(seed=_checked_seed(seed))
        drawn_seed = int(self.np_random.integers(2**63))
        if self._console is not None:
            self._console = _native.Frames(self._settings, drawn_seed if seed is None else seed)
            step = self._console.observe()
        else:
            step = self._placements.reset([drawn_seed if seed is None and not self._seeded else seed])
        self._seeded = True
        seen, _, _, _, info = self._take(step)
        return seen, info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if self._over:
            raise gymnasium.error.ResetNeeded("the game is over or has not begun; call reset()")
        if self._console is not None:
            pressed = np.asarray(action)
            if pressed.shape != (len(BUTTONS),) or not np.isin(pressed, (0, 1)).all():
                raise ValueError(f"the action is {action!r}; expected a 0 or 1 for each of {', '.join(BUTTONS)}")
            return self._take(self._console.step(int(pressed @ list(BUTTONS.values()))))
        number = count_of("the action", action, 0, len(self._mask) - 1)
        if self._strict and not self._mask[number]:
            raise ValueError(f"action {number} is not open; expected one of {np.flatnonzero(self._mask).tolist()}")
        return self._take(self._placements.step(np.array([number], np.int64)))

    def action_masks(self) -> NDArray[np.bool_]:
        """Which placements are open."""
        return self._mask.copy()

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return self._placements.picture(0) if self._console is None else self._console.picture()
        return _text_of(self._seen) if self.render_mode == "ansi" and self._seen else None

    def _take(self, step: "_native._Step") -> tuple[Observation, float, bool, bool, Info]:
        _, masks, counters, endings = step
        terminated, truncated, illegal = endings[:, 0].tolist()
        self._over = terminated or truncated
        self._seen = {name: values[0] for name, values in _observations(step).items()}
        info: Info = {"score": int(counters[5, 0])}
        if self._console is None:
            self._mask = masks[0]
            info |= {"action_mask": self._mask.astype(np.int8), "illegal": illegal}
        else:
            self._seen["falling"] = masks[0]
        return self._seen, float(counters[6, 0]), terminated, truncated, info


class TetrisVectorEnv(VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Many games that step together in C++, without the GIL. One that is over starts anew on its next step."""

    metadata = _RENDERING | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int, *, threads: int = 0, strict: bool = False, render_mode: str | None = None, **settings: Any
    ) -> None:
        self.num_envs = count_of("num_envs", num_envs, 1, _MOST_GAMES)
        self.render_mode = _checked_mode(render_mode)
        self._games = _native.Environments(_checked_settings(settings), self.num_envs, threads_of(threads))
        self._strict = strict
        self._step: _native._Step | None = None
        self.single_observation_space = _observation_space(self._games.rows)
        self.single_action_space = spaces.Discrete(self._games.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Game i is seeded with ``seed + i``, or by a list of seeds."""
        _check_no_options(options)
        seeds: list[int | None]
        if seed is None or isinstance(seed, Sequence):
            seeds = [None] * self.num_envs if seed is None else list(seed)
        else:
            seeds = [operator.index(seed) + index for index in range(self.num_envs)]
        if self._step is None:
            seeds = [int(self.np_random.integers(2**63)) if each is None else each for each in seeds]
        seen, _, _, _, info = self._take(self._games.reset([_checked_seed(each) for each in seeds]))
        return seen, info

    def step(self, actions: Any) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        masks = self.action_masks()
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu":
            raise TypeError(f"the actions must be whole numbers, and are of type {numbers.dtype}")
        if numbers.shape != (self.num_envs,):
            raise ValueError(f"the actions have shape {numbers.shape}; expected ({self.num_envs},)")
        if self._strict and ((numbers >= 0) & (numbers < masks.shape[1])).all():
            closed = ~masks[np.arange(self.num_envs), numbers] & masks.any(axis=1)
            if closed.any():
                raise ValueError(f"the actions of games {np.flatnonzero(closed).tolist()} are not open")
        return self._take(self._games.step(np.ascontiguousarray(numbers, np.int64)))

    def action_masks(self) -> NDArray[np.bool_]:
        """[games, actions]: which are open. A game that has just ended has none, and ignores its action."""
        if self._step is None:
            raise gymnasium.error.ResetNeeded("the games have not begun; call reset()")
        return self._step[1]

    def render(self) -> Any:
        if self.render_mode is None or self._step is None:
            return None
        if self.render_mode == "rgb_array":
            return tuple(self._games.picture(index) for index in range(self.num_envs))
        seen = _observations(self._step)
        return tuple(_text_of({name: part[index] for name, part in seen.items()}) for index in range(self.num_envs))

    def _take(self, step: "_native._Step") -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        self._step = step
        _, masks, counters, (terminated, truncated, illegal) = step
        info = {"action_mask": masks.view(np.int8), "score": ints_of(counters[5]), "illegal": illegal}
        everywhere = np.ones(self.num_envs, np.bool_)
        info |= {f"_{name}": everywhere for name in info}
        return _observations(step), counters[6].astype(np.float64), terminated, truncated, info


def make_vector(num_envs: int, *, frames: bool = False, **settings: Any) -> VectorEnv[Any, Any, Any]:
    """Games of placements step in C++, and games of frames one by one."""
    if settings.pop("max_episode_steps", None) is not None:
        raise ValueError("max_lines truncates these games; max_episode_steps needs vectorization_mode='sync'")
    if frames:
        return SyncVectorEnv(
            [lambda: TetrisEnv(frames=True, **settings)] * count_of("num_envs", num_envs, 1, _MOST_GAMES)
        )
    return TetrisVectorEnv(num_envs, **settings)


def register_environments() -> None:
    for name, rules in (("NES", "nes"), ("Research", "research")):
        gymnasium.register(
            f"longbar/{name}-v0",
            entry_point="longbar.envs:TetrisEnv",
            vector_entry_point="longbar.envs:make_vector",
            kwargs={"rules": rules},
        )
