"""Exact NES Tetris and the one-piece benchmark as environments, with strong players to measure against.

Settings are the command line's flags as keywords: ``max_lines=230`` for ``--max-lines 230``.
Importing this package registers ``longbar/NES-v0`` and ``longbar/Research-v0`` with Gymnasium.
"""

from importlib.metadata import version

from longbar.data import Dataset, Games, Samples, read_dataset, read_games
from longbar.drawing import Drawing, draw
from longbar.envs import register_environments
from longbar.evolution import Evaluation, evaluate, evolve
from longbar.game import Game
from longbar.measures import ArenaResult, arena, lifespan, review
from longbar.players import Player, PlayerLike, Rater, shipped_players
from longbar.policies import Policy
from longbar.positions import PIECES, UNSEEN, Positions, feature_names

__version__ = version("longbar")

__all__ = [
    "PIECES",
    "UNSEEN",
    "ArenaResult",
    "Dataset",
    "Drawing",
    "Evaluation",
    "Game",
    "Games",
    "Player",
    "PlayerLike",
    "Policy",
    "Positions",
    "Rater",
    "Samples",
    "arena",
    "draw",
    "evaluate",
    "evolve",
    "feature_names",
    "lifespan",
    "read_dataset",
    "read_games",
    "review",
    "shipped_players",
]

register_environments()
