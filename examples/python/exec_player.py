"""A player in a process of its own, as any language can be: longbar play --player 'exec:python3 exec_player.py'"""

import json
import sys


def rating_of(board: str) -> float:
    """The board is 200 characters 0 or 1, row by row from the top."""
    columns = [board[x::10].lstrip("0") for x in range(10)]
    holes = sum(column.count("0") for column in columns)
    bumpiness = sum(abs(len(columns[x]) - len(columns[x + 1])) for x in range(9))
    return -4 * holes - bumpiness - 0.1 * sum(len(column) ** 2 for column in columns)


for line in sys.stdin:
    print(*(rating_of(move["after"]) for move in json.loads(line)["moves"]), flush=True)
