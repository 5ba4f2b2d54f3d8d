"""A policy that was trained in an environment, as a player."""

import inspect
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import VectorActionWrapper, VectorEnv, VectorObservationWrapper, VectorWrapper
from gymnasium.vector.utils import concatenate, create_empty_array
from numpy.typing import ArrayLike, NDArray

from longbar._settings import floats_of
from longbar._tables import part_of
from longbar.envs import TetrisEnv, TetrisVectorEnv
from longbar.positions import Positions

Act = Callable[[Any, NDArray[np.bool_]], ArrayLike]

_CHANGING_WRAPPERS = gymnasium.ActionWrapper, VectorActionWrapper, VectorObservationWrapper


class Policy:
    """Lets a policy play in ``arena``, ``lifespan`` and ``review``. It sees what it would in ``env``.

    ``policy(observations, masks)`` takes a batch, and returns an action for each position, or a score for each of its
    actions, such as logits. With ``batched=False`` it takes one observation and one mask. A model of Stable-Baselines3
    or sb3-contrib may stand in its place. The observation wrappers of a single environment are applied.
    """

    def __init__(
        self,
        policy: Any,
        env: gymnasium.Env[Any, Any] | VectorEnv[Any, Any, Any],
        *,
        batched: bool = True,
        name: str | None = None,
    ) -> None:
        own = getattr(env, "unwrapped", None)
        if not isinstance(own, TetrisEnv | TetrisVectorEnv):
            raise TypeError(f"env is a {type(env).__name__}; expected one of Longbar's, from make() or make_vec()")
        if own._tables.frames:
            raise ValueError("a player chooses placements, so a policy for frames=True cannot be one")
        self._tables = own._tables
        self._wrappers = _observation_wrappers_of(env)
        self._act = _act_of(policy)
        self._batched = batched
        self.__name__ = name or str(getattr(policy, "__name__", type(policy).__name__))

    def __call__(self, positions: Positions) -> NDArray[np.float64]:
        self._check_rules(positions)
        seen, masks = self._observe(positions), positions.masks
        if self._batched:
            answers = np.asarray(self._act(seen, masks))
        else:
            answers = np.array([np.asarray(self._act(part_of(seen, index), mask)) for index, mask in enumerate(masks)])
        if answers.shape == masks.shape:
            return floats_of("the scores", answers[positions.position, positions.actions], 1)
        if answers.shape != masks.shape[:1] or answers.dtype.kind not in "iu":
            raise ValueError(
                f"the policy gave {answers.dtype} of shape {answers.shape}; "
                f"expected whole numbers of shape {masks.shape[:1]}, or scores of shape {masks.shape}"
            )
        closed = masks.any(axis=1) & ~(masks & (answers[:, None] == np.arange(masks.shape[1]))).any(axis=1)
        if closed.any():
            raise ValueError(
                f"the policy chose action {answers[closed][0]}, which is not open; let it use the mask, or give scores"
            )
        return floats_of("the choices", positions.actions == answers[positions.position], 1)

    def _check_rules(self, positions: Positions) -> None:
        own, given = self._tables.native, positions._native
        sees_rows = self._tables.observation not in ("features", "pixels")
        if given.action_count != own.actions or (sees_rows and given.rows != own.rows):
            raise ValueError(
                f"the policy's environment has {own.rows} rows and {own.actions} actions, and these games have "
                f"{given.rows} and {given.action_count}; give them the same rules and height"
            )

    def _observe(self, positions: Positions) -> Any:
        seen = self._tables.observe(positions)
        if not self._wrappers:
            return seen
        each = [part_of(seen, index) for index in range(len(positions))]
        for wrapper in self._wrappers:
            each = [wrapper.observation(one) for one in each]
        space = self._wrappers[-1].observation_space
        return concatenate(space, each, create_empty_array(space, len(each)))


def _act_of(policy: Any) -> Act:
    if not hasattr(policy, "predict"):
        if not callable(policy):
            raise TypeError(f"a policy is a function or a model with predict(), and not a {type(policy).__name__}")
        act: Act = policy
        return act
    if "action_masks" in inspect.signature(policy.predict).parameters:
        return lambda seen, masks: policy.predict(seen, action_masks=masks, deterministic=True)[0]
    return lambda seen, masks: policy.predict(seen, deterministic=True)[0]


def _spaces_of(env: Any) -> tuple[object, object]:
    return env.observation_space, env.action_space


def _observation_wrappers_of(env: Any) -> list[gymnasium.ObservationWrapper[Any, Any, Any]]:
    """From the inside out. Other wrappers are passed over, unless they change what the policy sees or does."""
    wrappers: list[gymnasium.ObservationWrapper[Any, Any, Any]] = []
    while isinstance(env, gymnasium.Wrapper | VectorWrapper):
        if isinstance(env, gymnasium.ObservationWrapper):
            wrappers.insert(0, env)
        elif isinstance(env, _CHANGING_WRAPPERS) or _spaces_of(env) != _spaces_of(env.env):
            raise ValueError(f"{type(env).__name__} cannot be kept; give the bare env, and do its work in the policy")
        env = env.env
    return wrappers
