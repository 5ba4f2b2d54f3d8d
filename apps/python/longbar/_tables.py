"""What the single and the vector environment share: their games in C++, and what an agent sees of them."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import longbar._native as _native
from longbar._settings import count_of, names_of, settings_of
from longbar.drawing import Drawing, draw, text_of
from longbar.positions import PIECES, Positions, feature_names

BUTTONS = ("left", "right", "down", "a", "b")
"""With ``frames=True``, an action has a 0 or 1 for each of these."""

START_OPTIONS = ("board", "piece", "next", "level", "lines", "score", "gym_seed")

_LOOKS = {
    "dict": _native.Look.DICT,
    "flat": _native.Look.FLAT,
    "pixels": _native.Look.PIXELS,
    "features": _native.Look.NONE,
    "afterstates": _native.Look.NONE,
}
_LARGEST_FEATURE = 65_535
_STATE_VERSION = 1


class Tables:
    """Games of one kind. A copy or a pickle goes on from where they stand, with the same pieces."""

    def __init__(
        self,
        count: int,
        threads: int,
        most_steps: int,
        *,
        frames: bool = False,
        frame_skip: int = 1,
        observation: str = "dict",
        features: str | Sequence[str] | None = None,
        **settings: Any,
    ) -> None:
        if "seed" in settings:
            raise TypeError("give the seed to reset()")
        if observation not in _LOOKS:
            raise ValueError(f"observation is {observation!r}; expected one of {', '.join(_LOOKS)}")
        if features is not None and observation != "features":
            raise ValueError('features needs observation="features"')
        self.frames = frames
        self.frame_skip = count_of("frame_skip", frame_skip, 1, 1000)
        self.observation = observation
        self.features = names_of(features or "dt")
        self._arguments = settings_of(settings), count, threads, most_steps
        self._open()
        if frames:
            _check_frames_settings(observation, settings)
        elif frame_skip != 1:
            raise ValueError("frame_skip needs frames=True")

    def _open(self) -> None:
        settings, count, threads, most_steps = self._arguments
        kind = _native.Frames if self.frames else _native.Placements
        self.native = kind(settings, count, threads, _LOOKS[self.observation], self.frame_skip, most_steps)

    def __getstate__(self) -> tuple[Any, ...]:
        members = self.frames, self.frame_skip, self.observation, self.features, self._arguments
        return _STATE_VERSION, members, self.native.state()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != _STATE_VERSION:
            raise ValueError(f"the environment was pickled in version {state[0]}; this Longbar reads {_STATE_VERSION}")
        self.frames, self.frame_skip, self.observation, self.features, self._arguments = state[1]
        self._open()
        self.native.restore(state[2])

    def action_space(self) -> gymnasium.Space[Any]:
        return spaces.MultiBinary(len(BUTTONS)) if self.frames else spaces.Discrete(self.native.actions)

    def observation_space(self) -> gymnasium.Space[Any]:
        rows, actions = self.native.rows, self.native.actions
        if self.observation == "features":
            shape = actions, len(feature_names(self.features))
            return spaces.Box(-_LARGEST_FEATURE, _LARGEST_FEATURE, shape, np.float32)
        if self.observation == "afterstates":
            return spaces.Box(0, 1, (actions, rows, 10), np.uint8)
        if self.observation != "dict":
            sample = self.native.step_alone(None, False)[0]
            return spaces.Box(0, 255 if self.observation == "pixels" else 1, sample.shape, sample.dtype)
        parts: dict[str, gymnasium.Space[Any]] = {
            "board": spaces.Box(0, 1, (rows, 10), np.uint8),
            "piece": spaces.Discrete(7),
            "next": spaces.Discrete(8),
            "level": spaces.Discrete(256),
            "lines": spaces.Box(0, 2**53, (1,), np.int64),
            "charge": spaces.Discrete(17),
        }
        return spaces.Dict({**parts, "falling": spaces.Box(0, 1, (rows, 10), np.uint8)} if self.frames else parts)

    def observe(self, positions: Positions) -> Any:
        """The observations that these games would give in the positions."""
        if self.observation == "features":
            return positions.by_action(positions.features(self.features))
        if self.observation == "afterstates":
            return positions.by_action(positions.afterstates)
        return _native.observe(positions._native, _LOOKS[self.observation])

    def positions(self) -> Positions:
        if not isinstance(self.native, _native.Placements):
            raise ValueError("with frames=True the actions are buttons, so there are no moves to list")
        return Positions(self.native.positions())

    def masks(self) -> NDArray[np.bool_]:
        if isinstance(self.native, _native.Placements):
            return self.native.masks().view(np.bool_)
        return np.ones((self._arguments[1], 2 * len(BUTTONS)), np.bool_)

    def render(self, mode: str, index: int) -> Any:
        if mode == "rgb_array":
            return self.native.picture(index)
        board, caption = self._sketch(index)
        return f"{text_of(board)}\n{caption}\n"

    def drawing(self) -> Drawing:
        boards, captions = zip(*map(self._sketch, range(self._arguments[1])), strict=True)
        return draw(boards, [caption.replace(", lines", "\nlines") for caption in captions])

    def _sketch(self, index: int) -> tuple[NDArray[np.uint8], str]:
        seen = self.native.dict_of(index)
        piece, following = PIECES[seen["piece"]], (PIECES + "?")[seen["next"]]
        return seen["board"] | seen.get("falling", 0), f"piece {piece}, next {following}, lines {seen['lines'][0]}"


def start_of(options: dict[str, Any]) -> list[tuple[str, str]]:
    """The options of a reset, as settings."""
    if unknown := [name for name in options if name not in START_OPTIONS]:
        raise ValueError(
            f"reset() has no option {unknown[0]!r}; expected {', '.join(START_OPTIONS)}. Other settings go to make()"
        )
    return settings_of(options)


def part_of(seen: Any, index: Any) -> Any:
    """Some of a batch of observations, by a NumPy index."""
    return {name: values[index] for name, values in seen.items()} if isinstance(seen, dict) else seen[index]


def _check_frames_settings(observation: str, settings: dict[str, Any]) -> None:
    if settings.get("rules", "nes") != "nes":
        raise ValueError("frames=True needs nes rules: others have no frames")
    if _LOOKS[observation] == _native.Look.NONE:
        raise ValueError(f"with frames=True your actions are the buttons, so they have no {observation}")
    for name in ("taps", "quick_tap", "plain_moves", "misdrops"):
        if settings.get(name):
            raise ValueError(f"with frames=True your actions are the buttons, so {name} cannot be kept")
