"""A scene as the features see it, and the cells in it that are worth a closer look."""

from typing import NamedTuple

import numpy as np

from ..compiled import Bools, Floats, IntRows, Ints, ints, kernel, kernel_part
from ..constraints import MINE, NONE, Constraints
from .features import View, outlook
from .scene import Scene, regions_of
from .traps import FAINT, trap_table, weigh_traps

NOOK = 4  # a loose cell with more undecided neighbours is taken to be like any other
TRAP_CREDIT, LEAN_CREDIT, DEAD_DOUBT = 0.5, 0.15, 0.9


class Survey(NamedTuple):
    view: View
    notable: Ints  # the frontier, safe cells, and loose cells in nooks and corners
    promise: Floats  # a rough score for opening each cell; 0 for one that is no different


def survey(scene: Scene) -> Survey:
    (width, height, _), numbers, constraints = scene.board
    regions, count = regions_of(constraints, numbers)
    table, is_loose = trap_table(width, height), scene.tally.is_loose
    return _survey(constraints, numbers, scene.p_mine, is_loose, regions, count, table)


@kernel
def _survey(
    constraints: Constraints,
    numbers: Ints,
    p_mine: Floats,
    loose: Bools,
    regions: Ints,
    region_count: int,
    table: IntRows,
) -> Survey:
    p, size, around = p_mine.copy(), len(p_mine), constraints.members
    p[-1] = 1.0
    is_open, is_loose, sizes = ints(size, 0), ints(size, 0), ints(region_count, 0)
    for cell in range(size - 1):
        is_open[cell], is_loose[cell] = numbers[cell] != NONE, loose[cell]
        if not is_open[cell] and constraints.known[cell] != MINE:
            sizes[regions[cell]] += 1

    chances = np.empty(len(table))
    weigh_traps(table, p, is_open, around, chances)
    traps, credit = _likely_traps(table, chances, size)
    view = View(p, is_open, is_loose, regions, sizes, np.zeros(len(sizes)), traps, chances, around)
    notable, promise = _rate_cells(view, credit)
    return Survey(view, notable, promise)


@kernel_part
def _likely_traps(table: IntRows, chances: Floats, size: int) -> tuple[IntRows, Floats]:
    """With each cell's credit: a mine that would have cost a 50/50 anyway is only half a loss."""
    credit, traps, count = np.zeros(size), np.empty(table.shape, np.int64), 0
    for row, chance in enumerate(chances):
        if chance > FAINT:
            for k in range(table.shape[1]):
                traps[count, k] = table[row, k]
            for k in range(8):
                credit[table[row, k]] += TRAP_CREDIT * chance
            count += 1
    return traps[:count], credit


@kernel_part
def _rate_cells(view: View, credit: Floats) -> tuple[Ints, Floats]:
    p, is_open, is_loose, around = view.p, view.is_open, view.is_loose, view.around
    notable, promise, count = np.empty(len(p), np.int64), np.zeros(len(p)), 0
    is_first_of_its_kind = ints(9, 1)
    for cell in range(len(p) - 1):
        if is_open[cell] or p[cell] == 1:
            continue
        undecided, loose_around, _, lean, _, _, is_dead = outlook(p, is_loose, around, cell)
        if not is_loose[cell] or undecided <= NOOK:
            notable[count] = cell
            count += 1
        elif loose_around == undecided:
            if not is_first_of_its_kind[undecided]:
                continue
            is_first_of_its_kind[undecided] = 0
        safety = min((1 - p[cell]) * (1 + credit[cell]), 1.0)
        promise[cell] = safety * (DEAD_DOUBT if is_dead else 1 + LEAN_CREDIT * lean)
    return notable[:count], promise
