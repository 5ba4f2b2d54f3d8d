import json
import re
import subprocess
import sys

import numpy as np
import pytest

import longbar


def weights_of(name):
    return np.array(list(longbar.Player(name).weights.values()))


def test_evaluate_agrees_with_the_arena():
    good = weights_of("dt10")
    result = longbar.evaluate([good, -good, 3 * good], height=6, pieces=200_000)
    expected = longbar.arena("dt10", rules="research", height=6, games=1000).summary[0]
    assert result.lines_per_game[0] == pytest.approx(expected["mean_lines"], abs=2 * expected["lines_ci95"])
    assert result.lines_per_game[1] < 1
    assert result.deaths[2] == pytest.approx(result.deaths[0], rel=0.1)
    assert longbar.evaluate(np.zeros((0, 9))).lines.shape == (0,)


@pytest.mark.parametrize(
    ("weights", "settings", "words"),
    [
        (np.zeros(9), {}, "expected 2 dimensions"),
        (np.zeros((2, 8)), {}, "8 weights; expected 9"),
        (np.full((1, 9), np.inf), {}, "a weight is inf"),
        (np.zeros((1, 9)), {"height": 20}, "height is 20; expected 4 to 16"),
        (np.zeros((1, 9)), {"mix": ""}, "the mix is empty"),
    ],
)
def test_evaluate_names_a_mistake(weights, settings, words):
    with pytest.raises(ValueError, match=words):
        longbar.evaluate(weights, **settings)


def test_evolve_is_the_command_lines(command_line, tmp_path):
    command_line("evolve", "--population", 40, "--generations", 2, "--out", tmp_path / "a.json")
    longbar.evolve(population=40, generations=2).save(tmp_path / "b.json")
    assert json.loads((tmp_path / "a.json").read_text()) == json.loads((tmp_path / "b.json").read_text())


@pytest.mark.parametrize("method", ["ga", "cma"])
def test_evolution_follows_a_fitness_of_ones_own(method):
    goal = np.array([0.6, 0, -0.8])
    features = ["holes", "lines", "max_height"]
    player = longbar.evolve(
        lambda weights: weights @ goal / np.linalg.norm(weights, axis=1),
        method=method,
        features=features,
        population=60,
        generations=30,
    )
    assert np.array([player.weights[name] for name in features]) @ goal > 0.98
    with pytest.raises(ValueError, match="expected 60"):
        longbar.evolve(lambda weights: [1], method=method, population=60, generations=1)


def test_records_as_arrays(command_line, tmp_path):
    report = command_line("play", "--player", "dt10", "--max-lines", 3, "--record", tmp_path / "a.games")
    games = longbar.read_games(tmp_path / "a.games")
    assert len(games) == report["pieces"]
    assert games.origins == ["dt10, seed 1"]
    assert np.argwhere(games.boards[1]).tolist() == games.cells[0].tolist()
    assert (games.next[:-1] == games.piece[1:]).all()
    with pytest.raises(ValueError, match="missing"):
        longbar.read_games(tmp_path / "missing.games")


def test_a_dataset_has_the_arrays_of_its_npz(command_line, root, tmp_path):
    for name in ("a.dataset", "a.npz"):
        command_line("dataset", root / "tests/data/cnn/version1.dataset", "--input", "full", "--out", tmp_path / name)
    dataset, expected = longbar.read_dataset(tmp_path / "a.dataset", "full"), np.load(tmp_path / "a.npz")
    np.testing.assert_equal(dataset.training.pictures, expected["x_train"])
    np.testing.assert_equal(dataset.held_out.actions, expected["y_held_out"])


@pytest.mark.parametrize(
    ("example", "flags", "player", "least_lines"),
    [
        ("cross_entropy", "--generations 10", "cross-entropy", 500),
        ("own_player", "--games 10", "flat_and_low", 20),
        ("afterstates", "--steps 300 --games 4 --max-lines 100", "learnt", 20),
        ("ppo", "--updates 25 --games 10", "ppo", 50),
    ],
)
def test_an_example_learns_or_plays(root, example, flags, player, least_lines):
    if example in ("afterstates", "ppo"):
        pytest.importorskip("torch")
    output = subprocess.check_output(
        [sys.executable, root / f"examples/python/{example}.py", *flags.split()], text=True
    )
    mean = re.search(rf"^{player} +([\d,.]+) ±", output, re.MULTILINE)[1]
    assert float(mean.replace(",", "")) > least_lines


def test_a_fitness_of_ones_own_refuses_the_settings_of_the_trial_that_it_replaces():
    with pytest.raises(ValueError, match="train_height cannot be kept"):
        longbar.evolve(lambda weights: weights[:, 0], generations=1, train_height=6)
