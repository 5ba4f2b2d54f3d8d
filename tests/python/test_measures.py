import _thread
import csv
import os
import signal
import sys
import threading
import traceback

import numpy as np
import pytest

import longbar

SHORT = {"rules": "research", "height": 6}


class Twin:
    """A shipped player that is called through Python."""

    def __init__(self, name):
        self.player = longbar.Player(name)
        self.batches = []

    def __call__(self, positions):
        self.batches.append(len(positions))
        return self.player(positions)


def test_the_arena_plays_the_command_lines_games(command_line, tmp_path):
    flags = "--player dt10 --player genetic --games 5 --level 19 --taps 12 --reaction 18 --max-lines 20 --seed 3"
    report = command_line("arena", *flags.split(), "--out", tmp_path / "games.csv")
    result = longbar.arena(["dt10", "genetic"], games=5, level=19, taps=12, reaction=18, max_lines=20, seed=3)
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))
    assert result.score.shape == (2, 5)
    assert result.score.ravel().tolist() == [int(row["score"]) for row in rows]
    assert result.lines.ravel().tolist() == [int(row["lines"]) for row in rows]
    assert result.summary[1]["score_difference"] == report["players"][1]["score_difference"]


@pytest.mark.parametrize(
    "settings",
    [
        SHORT,
        {"reaction": 12, "max_lines": 4},
        {"taps": "das", "misdrops": 0.2, "max_lines": 4, "gym_seeds": True},
        {"console": True, "taps": "das", "max_lines": 2},
    ],
)
def test_a_python_player_gets_batches_and_plays_its_own_moves(settings):
    twin = Twin("dt10")
    result = longbar.arena([twin, "dt10"], games=12, batch=8, **settings)
    assert result.players == ["Twin", "dt10"]
    assert (result.pieces[0] == result.pieces[1]).all()
    assert (result.score[0] == result.score[1]).all()
    assert twin.batches[:5] == [8] * 5


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="the threads are counted in /proc")
def test_a_python_player_runs_on_the_callers_thread_and_starts_none_for_its_games():
    before, seen = len(os.listdir("/proc/self/task")), set()

    def counting(positions):
        seen.add((threading.get_ident(), len(os.listdir("/proc/self/task")) <= before + 1))
        return np.zeros(len(positions.cells))

    longbar.arena(counting, threads=1, games=200, **SHORT)
    assert seen == {(threading.get_ident(), True)}


@pytest.mark.parametrize("settings", [{"max_lines": 4}, {"max_lines": 2, "console": True}, SHORT])
def test_recorded_games_are_the_command_lines_and_reach_the_review(command_line, tmp_path, settings):
    flags = [f"--{name.replace('_', '-')}" + f"={value}" * (value is not True) for name, value in settings.items()]
    command_line("arena", "--player=dt10", "--games=3", *flags, "--record", tmp_path / "native.csv")
    result = longbar.arena(Twin("dt10"), games=3, batch=2, record=tmp_path / "twin.csv", **settings)
    assert (tmp_path / "twin.csv").read_text().replace("Twin", "dt10") == (tmp_path / "native.csv").read_text()
    games = longbar.review(tmp_path / "twin.csv", "dt10")["games"]
    assert [len(game["moves"]) for game in games] == result.pieces[0].tolist()


def test_a_record_replaces_no_player_and_is_checked_before_play(tmp_path):
    path = tmp_path / "player.csv"
    longbar.Player("dt10").save(path)
    for player, record, words in [(path, path, "also an input"), (Twin("survivor"), tmp_path / "a.txt", "a.txt")]:
        with pytest.raises(ValueError, match=words):
            longbar.arena(player, record=record, rules="research")


def test_a_progress_bar_shows_only_where_it_is_wanted(capsys):
    def slow(positions):
        threading.Event().wait(0.01)
        return np.zeros(len(positions.cells))

    longbar.arena(slow, games=6, batch=1, progress=True, **SHORT)
    assert "of 6 games" in capsys.readouterr().err
    longbar.arena(slow, games=2, batch=1, **SHORT)
    assert capsys.readouterr().err == ""


def test_a_python_player_has_a_lifespan():
    settings = {"height": 5, "deaths": 20}
    found, expected = longbar.lifespan(Twin("dt10"), **settings), longbar.lifespan("dt10", **settings)
    assert found["mean_lines"] == expected["mean_lines"]


def test_review_agrees_with_the_command_line_and_takes_a_python_judge(command_line, root):
    path = root / "tests/data/records/version1.games"
    assert longbar.review(path, taps=12) == command_line("review", path, "--taps", 12)
    twin = Twin("dt10")
    by_twin, by_dt10 = (longbar.review(path, judge)["games"][0]["moves"] for judge in (twin, "dt10"))
    assert [move["best"] for move in by_twin] == [move["best"] for move in by_dt10]
    assert max(twin.batches) > 1


def test_a_players_exception_comes_through_with_its_traceback():
    def broken(positions):
        return 1 / 0

    with pytest.raises(ZeroDivisionError) as caught:
        longbar.arena(broken, rules="research")
    assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "broken"


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (lambda count: np.zeros(count + 1), ValueError, "one for each move"),
        (lambda count: np.zeros((count, 1)), ValueError, "expected 1 dimension"),
        (lambda count: np.full(count, np.nan), ValueError, "rated a move nan"),
        (lambda count: None, TypeError, "must be numbers"),
    ],
)
def test_a_players_nonsense_is_named(answer, error, words):
    with pytest.raises(error, match=words):
        longbar.arena(lambda positions: answer(len(positions.cells)), **SHORT)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: longbar.arena("survivor", rules="research", games=1000),
        lambda: longbar.arena(Twin("survivor"), rules="research"),
        lambda: longbar.lifespan("survivor", deaths=1000),
        lambda: longbar.evolve(seconds=1000),
    ],
)
def test_ctrl_c_stops_a_long_call(endless):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts by ignoring it
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_the_exec_example_plays_and_a_dead_player_is_named(root):
    player = f"exec:{sys.executable} {root / 'examples/python/exec_player.py'}"
    assert longbar.arena(player, games=2, max_lines=5).lines.min() >= 5
    with pytest.raises(RuntimeError, match="'exec:exit 3': it ended with status 3"):
        longbar.arena("exec:exit 3")


def scaled_dt20(scale):
    weights = longbar.Player("dt20").weights

    def rate(positions):
        return scale * (positions.features(list(weights)) @ list(weights.values()))

    return rate


def test_scaling_the_ratings_changes_no_move_and_no_grade(root):
    result = longbar.arena(["dt20", *map(scaled_dt20, (1, 1e-8, 1e12))], rules="research", height=8, games=8)
    assert (result.pieces == result.pieces[0]).all()
    plain, tiny = (longbar.review(root / "tests/data/records/version1.games", scaled_dt20(by)) for by in (1, 1e-8))
    assert tiny["games"][0]["grades"] == plain["games"][0]["grades"]
    assert tiny["games"][0]["accuracy"] < 1


@pytest.mark.parametrize(
    ("measure", "settings"),
    [(longbar.arena, {**SHORT, "games": 4}), (longbar.lifespan, {"height": 5, "repeats": 1, "copies": 16})],
)
def test_a_run_resumes_only_with_the_same_player(measure, settings, tmp_path):
    settings = {**settings, "checkpoint": tmp_path / "kept"}
    measure(scaled_dt20(1), **settings)
    measure(scaled_dt20(1), resume=True, batch=3, **settings)
    with pytest.raises(ValueError, match="other settings: player"):
        measure(scaled_dt20(-1), resume=True, **settings)
    measure(longbar.Player("dt10"), **settings)
    with pytest.raises(ValueError, match="other settings: player"):
        measure(longbar.Player("dt10", search=True), resume=True, **settings)


def test_a_checkpoint_replaces_neither_a_model_nor_an_unfinished_run(tmp_path):
    model, kept = tmp_path / "m.safetensors", tmp_path / "kept"
    longbar.Player("cnn").save(model)
    with pytest.raises(ValueError, match="it is not a checkpoint"):
        longbar.arena("dt10", checkpoint=model, restart=True, **SHORT)
    longbar.Player(model)

    twin = Twin("dt10")

    def interrupted(positions):
        if sum(twin.batches) > 2000:
            raise KeyboardInterrupt
        return twin(positions)

    with pytest.raises(KeyboardInterrupt):
        longbar.arena(interrupted, checkpoint=kept, games=1000, **SHORT)
    with pytest.raises(ValueError, match=r"resume=True .* restart=True"):
        longbar.arena("dt10", checkpoint=kept, **SHORT)
    assert "± ?" in str(longbar.arena("dt10", checkpoint=kept, restart=True, games=1, **SHORT))
