"""The opening book: early guesses on the standard boards, worked out ahead by a deep search."""

import json
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any

import numpy as np

from ..board import Board
from ..compiled import Ints
from ..constraints import NONE

VERSION = 1
MOST_OPEN = 20


def book_move(board: Board) -> tuple[int, float] | None:
    """The place to open, and the chance of winning that the search gave it."""
    width, height, mines = board.level
    pages = _book().get(f"{max(width, height)}x{min(width, height)}x{mines}")
    if not pages or np.count_nonzero(board.numbers[:-1] != NONE) > MOST_OPEN:
        return None
    key, places = folded(board)
    if key not in pages:
        return None
    x, y, chance = pages[key]
    return int(places[y, x]), chance


def folded(board: Board) -> tuple[str, Ints]:
    """One name for all mirror images of a position, and the places as that image lays them out."""
    width, height, _ = board.level
    grid = np.arange(width * height).reshape(height, width)
    images = []
    for wide, down, across in product((grid, grid.T), (1, -1), (1, -1)):
        if wide.shape[1] >= wide.shape[0]:
            places = wide[::down, ::across]
            numbers = board.numbers[places]
            ys, xs = np.nonzero(numbers != NONE)
            images.append((np.column_stack([ys, xs, numbers[ys, xs]]).tolist(), places))
    cells, places = min(images, key=lambda image: image[0])
    return " ".join(f"{x},{y}={number}" for y, x, number in cells), places


@cache
def _book() -> Any:
    """For each level, and each position's name: x, y and the chance of winning."""
    return json.loads((files(__package__) / "book.json").read_bytes())["levels"]
