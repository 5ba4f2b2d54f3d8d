import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers import FlattenObservation, FrameStackObservation

import longbar

RESEARCH, NES = "longbar/Research-v0", "longbar/NES-v0"


def by_all_it_sees(seen, mask):
    """Any change in the observation or the mask changes its action."""
    numbers = (
        np.concatenate([np.ravel(seen[name]) for name in sorted(seen)]) if isinstance(seen, dict) else seen.ravel()
    )
    return np.flatnonzero(mask)[int(numbers @ np.arange(1.0, len(numbers) + 1)) % mask.sum()]


@pytest.mark.parametrize("look", ["dict", "flat", "pixels", "features", "afterstates", "flattened"])
@pytest.mark.parametrize("settings", [{"rules": "research", "height": 8}, {"taps": 12}])
def test_a_policy_plays_in_the_arena_as_in_its_environment(look, settings):
    env = gymnasium.make(NES, observation=look.replace("flattened", "dict"), max_episode_steps=999, **settings)
    env = FlattenObservation(env) if look == "flattened" else env
    pieces = []
    for game in range(8):
        (seen, info), over = env.reset(seed=None if game else 5), False
        pieces.append(0)
        while not over:
            seen, _, over, _, info = env.step(by_all_it_sees(seen, info["action_mask"]))
            pieces[-1] += 1
    result = longbar.arena(longbar.Policy(by_all_it_sees, env, batched=False), games=8, seed=5, **settings)
    assert (result.players, result.pieces[0].tolist()) == (["by_all_it_sees"], pieces)


@pytest.mark.parametrize("hands", [{}, {"taps": "das"}, {"reaction": 18}])
def test_a_policy_may_give_scores_or_be_a_model(hands):
    weights = list(longbar.Player("dt20").weights.values())

    class Model:
        def predict(self, seen, deterministic=False, action_masks=None):
            assert deterministic
            return np.where(action_masks, seen @ weights, -np.inf).argmax(axis=1), None

    envs = gymnasium.make_vec(NES, 2, observation="features")
    players = [lambda positions: positions.features() @ weights, longbar.Policy(lambda seen, _: seen @ weights, envs)]
    result = longbar.arena([*players, longbar.Policy(Model(), envs)], games=4, max_lines=10, **hands)
    assert (result.score[0] == result.score[1]).all()
    assert result.lines[2].min() >= 10


def test_a_tuck_keeps_its_action_among_fewer_moves():
    board = np.zeros((6, 10))
    board[[0, 3], 0] = 1
    start = {"board": board, "piece": "O", "next": "O", "level": 5, "taps": "das"}
    game = longbar.Game(**start)
    expected = dict(zip(map(bytes, game.moves), game.position.actions, strict=True))
    assert {40, 80} <= set(expected.values())

    def checking(positions):
        assert [expected[bytes(cells)] for cells in positions.cells] == positions.actions.tolist()
        assert len(positions.cells) > len(expected) * len(positions)
        raise StopIteration

    with pytest.raises(StopIteration):
        longbar.arena(checking, games=1, **start)


@pytest.mark.parametrize(
    ("policy", "env", "words"),
    [
        (lambda seen, masks: np.full(len(masks), 39), lambda: gymnasium.make(RESEARCH), "action 39, which is not open"),
        (lambda seen, masks: 0, lambda: gymnasium.make(RESEARCH), "expected whole numbers of shape"),
        (print, lambda: gymnasium.make(RESEARCH, height=10), "the same rules and height"),
        (print, lambda: gymnasium.make(NES), "the same rules and height"),
        (print, lambda: gymnasium.make(NES, frames=True), "cannot be one"),
        (print, lambda: FrameStackObservation(gymnasium.make(RESEARCH), 2), "FrameStackObservation cannot be kept"),
    ],
)
def test_a_mistake_is_named(policy, env, words):
    with pytest.raises(ValueError, match=words):
        longbar.arena(longbar.Policy(policy, env()), rules="research")
