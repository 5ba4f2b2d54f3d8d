import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import longbar

RESEARCH, NES = "longbar/Research-v0", "longbar/NES-v0"
KINDS = [
    (RESEARCH, {}),
    (RESEARCH, {"height": 6, "observation": "flat"}),
    (RESEARCH, {"height": 6, "observation": "features", "features": "bcts"}),
    (NES, {"taps": "das", "misdrops": 0.3, "observation": "afterstates"}),
    (NES, {"gym_seed": "123456", "observation": "pixels"}),
    (NES, {"frames": True, "frame_skip": 20}),
    (NES, {"frames": True, "frame_skip": 9, "level": 29, "gym_seed": "123456", "observation": "flat"}),
]


def any_actions(env, random):
    masks = env.action_masks()
    if masks.shape[-1] == 10:
        return random.integers(0, 2, (*masks.shape[:-1], 5))
    return (random.random(masks.shape) * masks).argmax(axis=-1)


def play_on(env, steps):
    random = np.random.default_rng(1)
    played = []
    for _ in range(steps):
        played.append(env.step(any_actions(env, random)))
        if isinstance(env, gymnasium.Env) and any(played[-1][2:4]):
            played.append(env.reset())
    return played


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "settings"), [*KINDS, (NES, {}), (NES, {"frames": True})])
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


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("name", "settings", "count"), [*((*kind, 3) for kind in KINDS), (NES, {}, 70)])
def test_the_vector_environment_steps_as_single_ones_do(name, settings, count, mode):
    settings = {**settings, "max_episode_steps": 21}
    fast = gymnasium.make_vec(name, count, threads=2, autoreset_mode=mode, **settings)
    plain = gymnasium.make_vec(name, count, "sync", {"autoreset_mode": mode}, **settings)
    assert isinstance(fast, longbar.envs.TetrisVectorEnv)
    random = np.random.default_rng(1)
    (seen, _), (expected, _) = fast.reset(seed=7), plain.reset(seed=7)
    endings = 0
    for _ in range(50):
        assert seen in fast.observation_space
        np.testing.assert_equal(seen, expected)
        np.testing.assert_equal(fast.action_masks(), plain.call("action_masks"))
        actions = any_actions(fast, random)
        (seen, *outcome, info), (expected, *expected_outcome, expected_info) = fast.step(actions), plain.step(actions)
        np.testing.assert_equal(outcome, expected_outcome)
        over = outcome[1] | outcome[2]
        endings += over.sum()
        assert info.keys() == expected_info.keys()
        if over.any() and mode == AutoresetMode.SAME_STEP:
            np.testing.assert_equal(list(info["final_obs"]), list(expected_info["final_obs"]))
            np.testing.assert_equal(info["final_info"]["score"][over], expected_info["final_info"]["score"][over])
        if over.any() and mode == AutoresetMode.DISABLED:
            with pytest.raises(gymnasium.error.ResetNeeded):
                fast.step(actions)
            (seen, _), (expected, _) = (envs.reset(options={"reset_mask": over}) for envs in (fast, plain))
    assert endings >= 2 * count


@pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(("name", "settings"), KINDS)
def test_a_copy_goes_on_alike_and_apart(name, settings, twin_of):
    for env in gymnasium.make(name, **settings), gymnasium.make_vec(name, 3, max_episode_steps=25, **settings):
        assert twin_of(env).observation_space == env.observation_space
        env.reset(seed=2, options={"board": [[1] * 8 + [0] * 2], "piece": "O", "level": None})
        for steps in 4, 40, 40:
            twin = twin_of(env)
            np.testing.assert_equal(play_on(twin, steps), play_on(env, steps))


@pytest.mark.parametrize("settings", [{"rules": "research", "height": 6}, {"taps": "das"}])
def test_each_open_action_has_its_afterstate_and_features(settings):
    envs, by_features, by_boards = (
        gymnasium.make_vec(NES, 5, observation=look, **settings) for look in ("dict", "features", "afterstates")
    )
    (_, info), (features, _), (boards, _) = (each.reset(seed=1) for each in (envs, by_features, by_boards))
    random = np.random.default_rng(1)
    for _ in range(40):
        positions = envs.positions()
        assert (positions.masks == info["action_mask"]).all()
        assert (features[positions.position, positions.actions] == positions.features("dt")).all()
        assert not features[~positions.masks].any()
        actions = positions.best_actions(random.random(len(positions.actions)))
        foreseen, playing = boards[range(5), actions], positions.masks.any(axis=1)
        (seen, *_, info), (features, *_), (boards, *_) = (each.step(actions) for each in (envs, by_features, by_boards))
        assert (seen["board"] == foreseen)[playing].all()
        assert not info["illegal"].any()


def test_the_flat_observation_and_the_pixels():
    start = {"board": [[1] + [0] * 9], "piece": "O", "next": "I", "level": 20, "lines": 100, "taps": "das"}
    flat, _ = gymnasium.make(NES, observation="flat", **start).reset()
    assert dict(zip(np.flatnonzero(flat), flat[flat > 0], strict=True)) == {
        **{190: 1, 200 + 3: 1, 207 + 6: 1},
        **{214: 0.5, 215: 0.25, 216: 1},
    }
    assert gymnasium.make(RESEARCH, observation="flat", height=10).observation_space.shape == (107,)
    pixels, _ = gymnasium.make(NES, observation="pixels", **start).reset()
    squares = pixels[::4, ::4, 0]
    assert pixels.shape == (84, 84, 1)
    assert np.argwhere(squares == 160).tolist() == [[19, 1]]
    assert (squares == 255).sum(axis=1)[[2, 3, 7]].tolist() == [2, 2, 4]


def test_a_skipped_frame_holds_the_buttons():
    start = {"frames": True, "board": [[0] * 2 + [1] * 8] * 2, "piece": "O"}
    slow, quick = gymnasium.make(NES, **start), gymnasium.make(NES, frame_skip=4, **start)
    slow.reset(seed=1), quick.reset(seed=1)
    for _ in range(30):
        four = [slow.step([1, 0, 0, 0, 0]) for _ in range(4)]
        np.testing.assert_equal(quick.step([1, 0, 0, 0, 0])[:2], (four[-1][0], sum(each[1] for each in four)))
    assert four[-1][4]["score"] == 1900
    assert not four[-1][0]["board"].any()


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
def test_a_reset_starts_one_game_from_a_position(frames):
    env = gymnasium.make(NES, frames=frames)
    seen, info = env.reset(options={"board": np.tri(3, 10), "piece": "I", "level": 29, "lines": 7, "score": 50})
    assert (seen["board"].sum(), seen["piece"], seen["level"], seen["lines"], info["score"]) == (6, 6, 29, 7, 50)
    assert env.reset()[0]["level"] == 18

    envs = gymnasium.make_vec(NES, 2, frames=frames)
    seen, _ = envs.reset(options={"board": [np.tri(3, 10), np.tri(2, 10)], "piece": ["I", "J"], "level": 5})
    np.testing.assert_equal([seen["board"].sum(axis=(1, 2)), seen["piece"], seen["level"]], [[6, 3], [6, 1], [5, 5]])
    seen, _ = envs.reset(options={"board": np.tri(1, 10), "reset_mask": np.array([False, True])})
    assert seen["board"].sum(axis=(1, 2)).tolist() == [6, 1]
    for options, words in [({"height": 5}, "no option 'height'"), ({"board": [[1] * 10]}, "is full")]:
        for each in env, envs:
            with pytest.raises(ValueError, match=words):
                each.reset(options=options)


@pytest.mark.parametrize("part_of", [lambda board: board, lambda board: board[5:][::2].T, memoryview])
def test_an_observation_that_is_kept_never_changes(part_of):
    envs = gymnasium.make_vec(RESEARCH, 1000)
    envs.reset(seed=1)
    kept = []
    for step in range(40):
        board = envs.step(np.full(1000, step % 7))[0]["board"]
        if step % 2:
            kept.append((part_of(board), np.array(part_of(board))))
    assert all(np.array_equal(*pair) for pair in kept)


def test_the_vector_reset_seeds_np_random():
    envs = gymnasium.make_vec(RESEARCH, 2)
    envs.reset(seed=5)
    assert (envs.np_random_seed, envs.np_random.random()) == (5, np.random.default_rng(5).random())


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: gymnasium.make(NES, observation="colour"), "expected one of dict"),
        (lambda: gymnasium.make(NES, features="dt"), "features needs observation"),
        (lambda: gymnasium.make(NES, frame_skip=4), "needs frames=True"),
        (lambda: gymnasium.make(NES, frames=True, observation="features"), "have no features"),
        (lambda: gymnasium.make_vec(NES, 2, autoreset_mode="never"), "expected an AutoresetMode"),
        (lambda: gymnasium.make_vec(NES, 2).reset(seed=[1]), "1 seeds; expected 2"),
        (lambda: gymnasium.make_vec(NES, 2).reset(options={"piece": ["I"]}), "piece has 1 values"),
        (lambda: gymnasium.make_vec(NES, 2).reset(options={"reset_mask": [0, 1]}), "expected 2 bools"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake()


def test_buttons_are_0_or_1():
    env, envs = gymnasium.make(NES, frames=True), gymnasium.make_vec(NES, 1, frames=True)
    env.reset(), envs.reset()
    assert (env.action_masks().shape, envs.action_masks().shape) == ((10,), (1, 10))
    env.step(np.ones(5, np.float32)), envs.step(np.ones((1, 5), np.float32))
    for buttons in [2, 0, 0, 0, 0], [0.5] * 5, [0] * 4:
        with pytest.raises(ValueError, match="expected"):
            env.step(buttons)
        with pytest.raises(ValueError, match="expected"):
            envs.step([buttons])


@pytest.mark.parametrize(("region", "fps"), [("ntsc", 30), ("pal", 25)])
def test_frames_are_rendered_at_the_consoles_rate(region, fps):
    assert gymnasium.make(NES, frames=True, frame_skip=2, region=region).unwrapped.metadata["render_fps"] == fps
