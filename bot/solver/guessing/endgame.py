"""Solves a scene exactly, where it has few enough arrangements."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..compiled import IntRows, Ints, kernel
from ..constraints import NONE
from .layouts import layouts_of, spell_out
from .scene import Scene
from .search import BOMB, Shown, solve

MOST_CELLS = 1000
MOST_ENTRIES = 2_000_000  # cells times arrangements


class Effort(NamedTuple):
    arrangements: int
    work: int


class Solution(NamedTuple):
    place: int  # NONE on a cleared board
    chance: float


def solution_of(scene: Scene, effort: Effort) -> Solution | None:
    """Perfect play, or None if that takes more than this effort."""
    if scene.is_cleared:
        return Solution(NONE, 1.0)
    if not (table := table_of(scene, effort)):
        return None
    places, shown = table
    if not (solved := _solve(shown.tobytes(), len(shown), effort.work)):
        return None
    wins, cell = solved
    if cell == NONE:
        cell = int(scene.p_mine[places].argmin())
    return Solution(int(places[cell]), wins / shown.shape[1])


def chance_after(scene: Scene, place: int, effort: Effort) -> float | None:
    """The chance of winning by opening this cell and playing perfectly from there."""
    if not (table := table_of(scene, effort)):
        return None
    places, shown = table
    (numbers,) = shown[places == place]
    wins = 0
    for number in set(numbers.tolist()) - {BOMB}:
        if not (solved := solve(shown.compress(numbers == number, axis=1), effort.work)):
            return None
        wins += solved[0]
    return wins / len(numbers)


def table_of(scene: Scene, effort: Effort) -> tuple[Ints, Shown] | None:
    """The cells still to be opened, and what each shows in each arrangement."""
    cells = scene.tally.loose + len(scene.tally.census.cells) + len(scene.safe)
    if not scene.has_at_most(min(effort.arrangements, MOST_ENTRIES // cells)):
        return None
    if cells > MOST_CELLS or not (layouts := layouts_of(scene)):
        return None
    undecided, rows = spell_out(layouts)
    places = np.concatenate([undecided, scene.safe])
    return places, _numbers_shown(places, rows, scene.board.constraints.members)


@lru_cache(maxsize=16)
def _solve(table: bytes, cells: int, work: int) -> tuple[int, int] | None:
    """The rest of a board stays the same while its pockets are played."""
    return solve(np.frombuffer(table, np.uint8).reshape(cells, -1).copy(), work)


@kernel
def _numbers_shown(places: Ints, rows: IntRows, around: IntRows) -> Shown:
    shown = np.zeros((len(places), len(rows)), np.uint8)
    for i, place in enumerate(places):
        for j in range(rows.shape[1]):
            for k in range(around.shape[1]):
                if around[place, k] == places[j]:
                    for row in range(len(rows)):
                        shown[i, row] += rows[row, j]
        if i < rows.shape[1]:
            for row in range(len(rows)):
                if rows[row, i]:
                    shown[i, row] = BOMB
    return shown
