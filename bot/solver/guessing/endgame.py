"""Solves a scene exactly, where it has few enough arrangements."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..compiled import Floats, IntRows, Ints, kernel
from ..constraints import NONE
from ..ladder import Effort
from .layouts import layouts_of, spell_out
from .scene import Scene
from .search import BOMB, Shown, solve, solve_after

MOST_CELLS = 1000
MOST_ENTRIES = 2_000_000  # cells times arrangements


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


def chances_after(scene: Scene, firsts: Ints, effort: Effort) -> Floats | None:
    """The chance of winning by opening each of these cells and playing perfectly from there."""
    if not (table := table_of(scene, effort)):
        return None
    places, shown = table
    wins = solve_after(shown, (places == firsts[:, None]).argmax(axis=1), effort.work)
    return None if wins is None else wins / shown.shape[1]


def chance_after(scene: Scene, place: int, effort: Effort) -> float | None:
    chances = chances_after(scene, np.array([place]), effort)
    return None if chances is None else float(chances[0])


def table_of(scene: Scene, effort: Effort) -> tuple[Ints, Shown] | None:
    """The cells still to be opened, and what each shows in each arrangement."""
    if not scene.has_at_most(effort.arrangements):
        return None
    cells = scene.undecided_count + len(scene.safe)
    is_small = cells <= MOST_CELLS and scene.has_at_most(MOST_ENTRIES // cells)
    if not (is_small and (layouts := layouts_of(scene))):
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
