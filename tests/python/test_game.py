import copy
import pickle
from xml.etree import ElementTree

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


def pieces_of(game, count=12):
    pieces = ""
    for _ in range(count):
        pieces += game.piece
        game.play(game.moves[:, 0, 0].argmax())
    return pieces


def pickled(game):
    return pickle.loads(pickle.dumps(game))


@pytest.mark.parametrize("redealt", [False, True])
@pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, pickled, lambda game: game.copy(same_pieces=True)])
@pytest.mark.parametrize("settings", [{"taps": "das"}, {"gym_seed": "123456", "lines": 3}, {"rules": "research"}])
def test_a_copy_goes_on_alike_and_apart(twin_of, settings, redealt):
    player = pickle.loads(pickle.dumps(longbar.Player("dt10")))
    game = longbar.Game(max_lines=12, **settings)
    for move in range(9):
        game.play(game.ratings(player).argmax())
        game = game.copy() if redealt and move in (2, 5) else game
    game.copy()
    twin = twin_of(game)
    assert pieces_of(twin.copy(), 6) == pieces_of(game.copy(), 6)
    played = play_out(game, player)
    assert twin.pieces == 9
    assert play_out(twin, player) == played
    assert twin_of(game).over
    assert not twin_of(game).topped_out


@pytest.mark.parametrize("settings", [{}, {"no_preview": True}, {"gym_seed": "123456"}, {"rules": "research"}])
def test_a_copy_for_search_keeps_what_is_seen_and_deals_the_rest_anew(settings):
    def futures():
        game = longbar.Game(seed=3, **settings)
        copies = [game.copy(), game.copy(), game.copy().copy(), game.copy(seed=3), game.copy(seed=4)]
        assert {str(each) for each in copies} == {str(game)}
        assert pieces_of(game.copy(seed=4)) == pieces_of(game.copy(seed=4))
        return [pieces_of(each) for each in (game, *copies)]

    assert len(set(futures())) == 6
    assert futures() == futures()
    assert futures()[0] == pieces_of(longbar.Game(seed=3, **settings))


@pytest.mark.parametrize(("settings", "place"), [({"next": "L"}, 2), ({"piece": "L", "no_preview": True}, 1)])
def test_a_copy_deals_by_the_odds_of_the_nes(settings, place):
    game = longbar.Game(**settings)
    dealt = [pieces_of(game.copy(), 3)[place] for _ in range(4000)]
    assert [dealt.count(piece) / 4000 * 64 for piece in "TJZOSLI"] == pytest.approx(
        [12, 10, 10, 10, 10, 2, 10], abs=1.3
    )


@pytest.mark.parametrize("rules", ["nes", "research"])
def test_the_next_piece_can_be_set(rules):
    game = longbar.Game(rules=rules)
    pieces_of(game, 3)
    for piece in longbar.PIECES:
        assert pieces_of(game.copy(next=piece), 2) == game.piece + piece
        game.next = piece
        assert game.next == game.copy().next == (piece if rules == "nes" else None)
        assert pieces_of(pickled(game).copy(), 2) == game.piece + piece
    assert game.pieces == 3


@pytest.mark.parametrize(("version", "ending"), [(1, (11600, 13, 34)), (2, (10400, 12, 33))])
def test_a_stored_pickle_loads(root, version, ending):
    game, player, *tables = pickle.loads((root / f"tests/data/pickles/version{version}.pickle").read_bytes())
    assert game.pieces == 9
    assert play_out(game, player) == ending
    # Of an environment it has only Longbar's part, since Gymnasium's holds pickles of one version of NumPy.
    assert [each.native.step_alone(0, False)[0]["board"].sum() for each in tables] == [14, 20] * (version - 1)


def test_boards_draw_themselves():
    game = longbar.Game(rules="research", board=np.tri(3, 10))
    boards = longbar.draw(game.afterstates, ["<b>"])
    for shown, count in (game, 1), (game.position, 1), (boards, len(game.moves)), (longbar.draw([game.board] * 99), 40):
        paths = ElementTree.fromstring(shown._repr_svg_()).findall(".//{*}path")
        assert [path.get("d").count("M") for path in paths] == [10 if shown is boards else 6] * count
    assert ElementTree.fromstring(boards._repr_svg_()).find(".//{*}text").text == "<b>"
    assert repr(longbar.draw(np.tri(2, 10), [0.5])) == "#.........\n##........\n0.5"


def test_the_arrays_of_a_position():
    game = longbar.Game(rules="research", height=4, board=[[1] * 9 + [0]], piece="I")
    assert game.board.tolist() == [[0] * 10] * 3 + [[1] * 9 + [0]]
    (well,) = np.flatnonzero(game.position.cleared)
    assert game.moves[well].tolist() == [[0, 9], [1, 9], [2, 9], [3, 9]]
    assert game.afterstates[well].sum(axis=0).tolist() == [0] * 9 + [3]
    assert game.features(["lines", "landing_height"])[well].tolist() == [1, 1.5]
    assert game.position.actions[well] == 19
    assert (game.piece, game.next, game.play(well)) == ("I", None, 1)


@pytest.mark.parametrize("settings", [{"rules": "research", "height": 9}, {"no_preview": True}])
def test_a_linear_players_ratings_are_its_features_times_its_weights(settings):
    random = np.random.default_rng(1)
    boards = [np.tri(6, 10), *(random.random((30, 8, 10)) < 0.8) * (np.arange(10) != 4)]
    if "height" not in settings:
        boards.append(np.ones((19, 10)) * (np.arange(10) < 4))
    positions = longbar.Positions.of(
        longbar.Game(board=each, seed=seed, **settings) for seed, each in enumerate(boards)
    )
    assert positions.cleared.any()
    names = longbar.feature_names("rich,article")
    for name, column in zip(names, positions.features(names).T, strict=True):
        np.testing.assert_allclose(longbar.Player.linear([1], [name])(positions), column, rtol=1e-3)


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
        (lambda: longbar.Game().copy(next="X"), ValueError, "^next: "),
        (lambda: longbar.Game().copy(next=3), TypeError, "next is a int"),
        (lambda: longbar.Game().copy(seed=-1), ValueError, "the seed is -1"),
        (lambda: longbar.Game().copy(seed=1, same_pieces=True), ValueError, "cannot be kept"),
        (lambda: longbar.Game().position.by_action([1]), ValueError, "the values have shape"),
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
