import copy
import pickle

import numpy as np
import pytest

import longbar


def play_out(game, player):
    while not game.over:
        game.play(game.ratings(player).argmax())
    return game.score, game.lines, game.pieces


@pytest.mark.parametrize("settings", [{"rules": "research", "height": 6}, {"level": 19, "max_lines": 10}])
def test_a_game_is_the_arenas_first(settings):
    result = longbar.arena("dt10", games=1, seed=5, **settings)
    played = play_out(longbar.Game(seed=5, **settings), longbar.Player("dt10"))
    assert played == (result.score[0, 0], result.lines[0, 0], result.pieces[0, 0])


@pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
@pytest.mark.parametrize("settings", [{"taps": "das"}, {"gym_seed": "123456", "lines": 3}, {"rules": "research"}])
def test_a_copy_goes_on_alike_and_apart(twin_of, settings):
    player = pickle.loads(pickle.dumps(longbar.Player("dt10")))
    game = longbar.Game(max_lines=12, **settings)
    for _ in range(9):
        game.play(game.ratings(player).argmax())
    twin = twin_of(game)
    played = play_out(game, player)
    assert twin.pieces == 9
    assert play_out(twin, player) == played
    assert twin_of(game).over
    assert not twin_of(game).topped_out


def test_the_arrays_of_a_position():
    game = longbar.Game(rules="research", height=4, board=[[1] * 9 + [0]], piece="I")
    assert game.board.tolist() == [[0] * 10] * 3 + [[1] * 9 + [0]]
    (well,) = np.flatnonzero(game.position.cleared)
    assert game.moves[well].tolist() == [[0, 9], [1, 9], [2, 9], [3, 9]]
    assert game.afterstates[well].sum(axis=0).tolist() == [0] * 9 + [3]
    assert game.features(["lines", "landing_height"])[well].tolist() == [1, 1.5]
    assert game.position.actions[well] == 19
    assert (game.piece, game.next, game.play(well)) == ("I", None, 1)


def test_a_linear_players_ratings_are_its_features_times_its_weights():
    game = longbar.Game(rules="research", board=np.tri(6, 10), piece="T")
    weights = np.array(list(longbar.Player("dt20").weights.values()))
    expected = game.features("dt") @ weights
    np.testing.assert_allclose(game.ratings("dt20"), expected, atol=0.02)
    np.testing.assert_allclose(game.ratings(longbar.Player.linear(weights)), expected, atol=0.02)


def test_the_best_move_of_each_position():
    over = longbar.Game(rules="research", height=4, board=[[1, 0] * 5] * 4, piece="O")
    positions = longbar.Positions.of([over, longbar.Game(rules="research", height=4, piece="O"), over])
    assert over.topped_out
    assert positions.best([0, 1, 5, 5, 0, 0, 0, 0, 0]).tolist() == [-1, 2, -1]
    assert longbar.Player("dt10")(positions).shape == (9,)


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: longbar.Game(level=300), ValueError, "level is 300; expected 0 to 255"),
        (lambda: longbar.Game(max_lines=-1), ValueError, "^max_lines is -1"),
        (lambda: longbar.Game(level=1.5), ValueError, "expected a whole number"),
        (lambda: longbar.Game(level=[1]), TypeError, "level is a list"),
        (lambda: longbar.Game(colour="red"), TypeError, "unknown setting 'colour'"),
        (lambda: longbar.Game(board=np.zeros((10, 20))), ValueError, r"shape \(10, 20\)"),
        (lambda: longbar.Game(reaction=18), ValueError, "reaction cannot be kept"),
        (lambda: longbar.Game().play(10**30), IndexError, "expected 0 to"),
        (lambda: longbar.Game().play(-1), IndexError, "the move is -1"),
        (lambda: longbar.Game().play(0.0), TypeError, "integer"),
        (lambda: longbar.Game().features("holez"), ValueError, "unknown features"),
        (lambda: longbar.Game().ratings("nobody"), ValueError, "unknown player"),
        (lambda: longbar.Game().ratings(3), TypeError, "not a int"),
        (lambda: longbar.Positions.of([None]), TypeError, "Game objects"),
        (
            lambda: longbar.Positions.of([longbar.Game(), longbar.Game(rules="research", height=5)]),
            ValueError,
            "heights",
        ),
        (lambda: longbar.Player.linear([1, 2]), ValueError, "2 weights; expected 9"),
        (lambda: longbar.Player("champion").weights, ValueError, "is a network"),
        (lambda: longbar.Game().__setstate__((1, [], [-1] * 16)), ValueError, "damaged"),
    ],
)
def test_a_mistake_is_named(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake()


def test_a_finished_game_takes_no_move():
    game = longbar.Game(rules="research", height=4)
    play_out(game, lambda positions: np.zeros(len(positions.cells)))
    with pytest.raises(ValueError, match="the game is over"):
        game.play(0)
