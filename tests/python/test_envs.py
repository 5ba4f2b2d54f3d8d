import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import longbar

RESEARCH, NES = "longbar/Research-v0", "longbar/NES-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "settings"), [(RESEARCH, {}), (RESEARCH, {"height": 6}), (NES, {}), (NES, {"frames": True})]
)
def test_gymnasium_accepts_it(name, settings):
    check_env(gymnasium.make(name, **settings).unwrapped)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        (RESEARCH, {"rules": "research", "height": 5}),
        (RESEARCH, {"rules": "research"}),
        (NES, {}),
        (NES, {"rules": "free"}),
    ],
)
def test_its_masks_and_rewards_are_those_of_a_game(name, settings):
    env = gymnasium.make(name, **settings)
    random = np.random.default_rng(1)
    tucks = 0
    for seed in range(40):
        game = longbar.Game(seed=seed, **settings)
        seen, info = env.reset(seed=seed)
        while not game.over:
            actions = game.position.actions
            assert np.flatnonzero(info["action_mask"]).tolist() == sorted(actions)
            move = random.integers(len(actions))
            tucks += actions[move] >= 40
            seen, reward, terminated, truncated, info = env.step(actions[move])
            assert (reward, terminated, truncated) == (game.play(move), game.over, False)
            assert (seen["board"] == game.board).all()
    assert (tucks > 0) == (settings == {})


def test_the_line_cap_truncates():
    env = gymnasium.make(NES, max_lines=1, board=[[1] * 9 + [0]], piece="I")
    env.reset(seed=1)
    assert env.step(19)[1:4] == (760, False, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_closed_action_loses_the_game_or_raises():
    env = gymnasium.make(RESEARCH, piece="O")
    env.reset()
    _, _, terminated, _, info = env.step(9)
    assert terminated
    assert info["illegal"]
    strict = gymnasium.make(RESEARCH, piece="O", strict=True)
    strict.reset()
    for action, error in [(9, ValueError), (40, ValueError), (-1, ValueError), (1.0, TypeError), ([1, 2], TypeError)]:
        with pytest.raises(error):
            strict.unwrapped.step(action)


def test_frames_are_the_consoles():
    env = gymnasium.make(NES, frames=True, piece="O", lines=1, render_mode="ansi")
    env.reset(seed=1)
    for buttons in [[1, 0, 0, 0, 0], [0] * 5, [0] * 5]:
        seen, *_ = env.step(buttons)
    assert np.argwhere(seen["falling"]).tolist() == [[1, 3], [1, 4], [2, 3], [2, 4]]
    assert env.render().splitlines()[1] == "...##....."
    while not env.step([0] * 5)[2]:
        pass


@pytest.mark.parametrize(("name", "count"), [(RESEARCH, 3), (NES, 70)])
def test_the_vector_environment_steps_as_single_ones_do(name, count):
    fast = gymnasium.make_vec(name, count, threads=2)
    plain = gymnasium.make_vec(name, count, vectorization_mode="sync")
    assert isinstance(fast, longbar.envs.TetrisVectorEnv)
    random = np.random.default_rng(1)
    (seen, info), (expected, _) = fast.reset(seed=7), plain.reset(seed=7)
    endings = 0
    for _ in range(60):
        assert seen in fast.observation_space
        np.testing.assert_equal(seen, dict(expected))
        actions = (random.random(info["action_mask"].shape) * info["action_mask"]).argmax(axis=1)
        (seen, *outcome, info), (expected, *expected_outcome, _) = fast.step(actions), plain.step(actions)
        np.testing.assert_equal(outcome, expected_outcome)
        endings += outcome[1].sum()
    assert endings >= count


def test_the_vector_environment_refuses_bad_actions():
    envs = gymnasium.make_vec(RESEARCH, 2, piece="O", strict=True, render_mode="rgb_array")
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset(seed=1)
    for actions, error in [([0], ValueError), ([0.0, 0.0], TypeError), ([0, 9], ValueError), ([0, 40], ValueError)]:
        with pytest.raises(error):
            envs.step(actions)
    assert envs.render()[1].shape == (480, 512, 3)


@pytest.mark.parametrize("hands", [{"taps": 5}, {"taps": "das"}, {"plain_moves": True}, {"reaction": 18}])
def test_hands_are_refused_where_the_actions_are_buttons(hands):
    with pytest.raises(ValueError, match="cannot be kept"):
        gymnasium.make("longbar/NES-v0", frames=True, **hands)


@pytest.mark.parametrize("frames", [False, True])
def test_options_of_a_reset_are_refused(frames):
    for env in gymnasium.make("longbar/NES-v0", frames=frames), gymnasium.make_vec("longbar/NES-v0", 2, frames=frames):
        with pytest.raises(ValueError, match="takes no options"):
            env.reset(options={"level": 29})
