"""The Gymnasium environments. docs/python.md describes their actions and observations."""

import copy
import operator
from collections.abc import Sequence
from itertools import product
from typing import Any, TypeAlias, TypeVar

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import longbar._native as _native
from longbar._settings import count_of, seed_of, threads_of
from longbar._tables import BUTTONS, Tables, part_of, start_of
from longbar.positions import Positions

Info: TypeAlias = dict[str, Any]
_Env = TypeVar("_Env")

_RENDERING: dict[str, Any] = {"render_modes": ["rgb_array", "ansi"], "render_fps": 8}
_MOST_GAMES = 1_000_000

# The engine takes a bit for each button.
_BITS = 1 << np.arange(len(BUTTONS), dtype=np.int64)
_BITS_OF = {pressed: int(_BITS @ pressed) for pressed in product((0, 1), repeat=len(BUTTONS))}
_EXPECTED_BUTTONS = f"expected a 0 or 1 for each of {', '.join(BUTTONS)}"


class _Showing:
    """What one game and many show alike."""

    metadata: dict[str, Any]
    render_mode: str | None
    _tables: Tables
    _begun = False

    def _show(self, tables: Tables, render_mode: str | None) -> None:
        if render_mode not in (None, *_RENDERING["render_modes"]):
            raise ValueError(f"render_mode is {render_mode!r}; expected rgb_array or ansi")
        self._tables, self.render_mode = tables, render_mode
        if tables.frames:
            steps_per_second = tables.native.frames_per_second / tables.frame_skip
            self.metadata = self.metadata | {"render_fps": max(round(steps_per_second), 1)}

    def positions(self) -> Positions:
        """Where the games stand, with a move for each open action: its afterstate, its features and so on."""
        self._check_begun()
        return self._tables.positions()

    def _check_begun(self) -> None:
        if not self._begun:
            raise gymnasium.error.ResetNeeded("no game has begun; call reset()")

    def _repr_svg_(self) -> str | None:
        return self._tables.drawing()._repr_svg_() if self._begun else None

    def __copy__(self: _Env) -> _Env:
        return copy.deepcopy(self)


class TetrisEnv(_Showing, gymnasium.Env[Any, Any]):
    """One game after another. A step is a placement, or with ``frames=True`` a frame of the console's buttons.

    An action that the mask forbids loses the game, or with ``strict=True`` raises. ``observation`` is dict, flat,
    pixels, features or afterstates. Other keywords are ``features``, ``frame_skip`` and the game's settings.
    """

    metadata = _RENDERING

    def __init__(self, *, strict: bool = False, render_mode: str | None = None, **settings: Any) -> None:
        self._show(Tables(1, 1, 0, **settings), render_mode)
        self._strict = bool(strict)
        self._over = True
        self.observation_space = self._tables.observation_space()
        self.action_space = self._tables.action_space()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, Info]:
        """With a seed, this and the next games meet the pieces of ``arena``'s games for that seed.

        ``options`` say where this one game starts: board, piece, next, level, lines, score and gym_seed.
        """
        seed, start = seed_of(seed), start_of(options or {})
        super().reset(seed=seed)
        if seed is None and not self._begun:
            seed = int(self.np_random.integers(2**63))
        self._tables.native.reset([seed], [start], None)
        self._begun = True
        seen, _, _, _, info = self._step(None)
        return seen, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        if self._over:
            raise gymnasium.error.ResetNeeded("the game is over or has not begun; call reset()")
        if not self._tables.frames:
            return self._step(count_of("the action", action, 0, self._tables.native.actions - 1))
        pressed = np.asarray(action)
        bits = _BITS_OF.get(tuple(pressed.tolist())) if pressed.ndim == 1 else None
        if bits is None:
            raise ValueError(f"the action is {action!r}; {_EXPECTED_BUTTONS}")
        return self._step(bits)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which placements are open. With frames, as sb3-contrib has it: whether each button may be 0, and may be 1."""
        mask: NDArray[np.bool_] = self._tables.masks()[0]
        return mask if self._begun or self._tables.frames else np.zeros_like(mask)

    def render(self) -> Any:
        return self._tables.render(self.render_mode, 0) if self.render_mode and self._begun else None

    def _step(self, action: int | None) -> tuple[Any, float, bool, bool, Info]:
        tables = self._tables
        seen, reward, terminated, truncated, score, mask, illegal = tables.native.step_alone(action, self._strict)
        self._over = terminated or truncated
        if seen is None:
            seen = tables.observe(tables.positions())[0]
        info: Info = {"score": score} if tables.frames else {"score": score, "action_mask": mask, "illegal": illegal}
        return seen, reward, terminated, truncated, info


class TetrisVectorEnv(_Showing, VectorEnv[Any, NDArray[Any], NDArray[Any]]):
    """Many games that step together in C++, without the GIL. It takes the keywords of TetrisEnv.

    ``autoreset_mode`` says when a game that is over starts anew: on its next step, in the same step, or not by itself.
    """

    metadata = _RENDERING | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        *,
        threads: int = 0,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        strict: bool = False,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.num_envs = count_of("num_envs", num_envs, 1, _MOST_GAMES)
        self.autoreset_mode = _autoreset_mode_of(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        most_steps = 0 if max_episode_steps is None else count_of("max_episode_steps", max_episode_steps, 1, 10**15)
        self._show(Tables(self.num_envs, threads_of(threads), most_steps, **settings), render_mode)
        self._strict = bool(strict)
        self._awaiting_reset = np.zeros(self.num_envs, np.bool_)
        self.single_observation_space = self._tables.observation_space()
        self.single_action_space = self._tables.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        """Game i is seeded with ``seed + i``, or by a list of seeds. The first seed also seeds ``np_random``.

        ``options`` are those of TetrisEnv, each with one value or a list of one for each game. With ``reset_mask``,
        only the games that it marks start anew.
        """
        options = dict(options or {})
        choice = self._choice_of(options.pop("reset_mask", None))
        seeds, starts = self._seeds_of(seed), self._starts_of(options)
        super().reset(seed=next((each for each in seeds if each is not None), None))
        if not self._begun:
            drawn = self.np_random.integers(2**63, size=self.num_envs).tolist() if None in seeds else seeds
            seeds = [other if each is None else each for each, other in zip(seeds, drawn, strict=True)]
        step = self._tables.native.reset(seeds, starts, choice)
        self._begun = True
        self._awaiting_reset[slice(None) if choice is None else choice] = False
        return self._take(step)

    def step(self, actions: Any) -> tuple[Any, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        self._check_begun()
        if self.autoreset_mode is AutoresetMode.DISABLED and self._awaiting_reset.any():
            over = np.flatnonzero(self._awaiting_reset)[0]
            raise gymnasium.error.ResetNeeded(f"game {over} is over; call reset() with a reset_mask")
        step = self._tables.native.step(self._numbers_of(np.asarray(actions)), self._strict)
        seen, info = self._take(step)
        _, rewards, terminated, truncated, *_ = step
        if self.autoreset_mode is AutoresetMode.DISABLED:
            self._awaiting_reset = terminated | truncated
        elif self.autoreset_mode is AutoresetMode.SAME_STEP and (over := terminated | truncated).any():
            finals = _finals_of(seen, info, over)
            seen, info = self._take(self._tables.native.reset([], [], over))
            info |= finals
        return seen, rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """[games, actions]: which are open. A game that is over ignores its action, and may have none."""
        self._check_begun()
        return self._tables.masks()

    def render(self) -> Any:
        if self.render_mode is None or not self._begun:
            return None
        return tuple(self._tables.render(self.render_mode, index) for index in range(self.num_envs))

    def _take(self, step: "_native._Step") -> tuple[Any, Info]:
        seen, _, _, _, score, masks, illegal = step
        everywhere = np.ones(self.num_envs, np.bool_)
        info = {"score": score, "_score": everywhere}
        if not self._tables.frames:
            info |= {"action_mask": masks, "_action_mask": everywhere, "illegal": illegal, "_illegal": everywhere}
        return self._tables.observe(self.positions()) if seen is None else seen, info

    def _numbers_of(self, actions: NDArray[Any]) -> NDArray[np.int64]:
        frames = self._tables.frames
        if actions.dtype.kind not in ("biuf" if frames else "iu"):
            raise TypeError(f"the actions must be whole numbers, and are of type {actions.dtype}")
        if actions.shape != self.action_space.shape:
            raise ValueError(f"the actions have shape {actions.shape}; expected {self.action_space.shape}")
        if frames:
            pressed = actions.astype(np.bool_)
            if (pressed != actions).any():
                raise ValueError(f"an action has the value {actions[pressed != actions][0]}; {_EXPECTED_BUTTONS}")
            actions = pressed @ _BITS
        return np.ascontiguousarray(actions, np.int64)

    def _choice_of(self, reset_mask: Any) -> NDArray[np.bool_] | None:
        if reset_mask is None:
            return None
        choice = np.ascontiguousarray(reset_mask)
        if choice.dtype != np.bool_ or choice.shape != (self.num_envs,):
            raise ValueError(f"reset_mask is {choice.dtype} of shape {choice.shape}; expected {self.num_envs} bools")
        if not choice.all():
            self._check_begun()
        return choice

    def _seeds_of(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, Sequence | np.ndarray):
            if len(seed) != self.num_envs:
                raise ValueError(f"there are {len(seed)} seeds; expected {self.num_envs}")
            return [seed_of(each) for each in seed]
        first = operator.index(seed)
        return [seed_of(each) for each in range(first, first + self.num_envs)]

    def _starts_of(self, options: dict[str, Any]) -> list[list[tuple[str, str]]]:
        lists = {name: values for name, values in options.items() if _has_one_for_each_game(name, values)}
        for name, values in lists.items():
            if len(values) != self.num_envs:
                raise ValueError(f"{name} has {len(values)} values; expected one, or {self.num_envs}")
        games = range(self.num_envs if lists else 1)
        return [start_of(options | {name: values[game] for name, values in lists.items()}) for game in games]


def _autoreset_mode_of(mode: AutoresetMode | str) -> AutoresetMode:
    for each in AutoresetMode:
        if mode in (each, each.value, each.name.lower()):
            return each
    raise ValueError(f"autoreset_mode is {mode!r}; expected an AutoresetMode, or next_step, same_step or disabled")


def _has_one_for_each_game(name: str, values: Any) -> bool:
    if not isinstance(values, list | tuple | np.ndarray):
        return False
    return name != "board" or (len(values) > 0 and np.ndim(values[0]) != 1)  # a board is a list of rows


def _finals_of(seen: Any, info: Info, over: NDArray[np.bool_]) -> Info:
    """What Gymnasium's same-step autoreset keeps of the games that are over."""
    theirs = part_of(seen, over)
    observations = np.full(len(over), None, object)
    for index, game in enumerate(np.flatnonzero(over).tolist()):
        observations[game] = part_of(theirs, index)
    last = {name: over if name.startswith("_") else values for name, values in info.items()}
    return {"final_obs": observations, "_final_obs": over, "final_info": last, "_final_info": over}


def register_environments() -> None:
    """They need no wrapper to check them, and without one ``env.action_masks()`` reaches them."""
    for name, rules in (("NES", "nes"), ("Research", "research")):
        gymnasium.register(
            f"longbar/{name}-v0",
            entry_point="longbar.envs:TetrisEnv",
            vector_entry_point="longbar.envs:TetrisVectorEnv",
            kwargs={"rules": rules},
            order_enforce=False,
            disable_env_checker=True,
        )
