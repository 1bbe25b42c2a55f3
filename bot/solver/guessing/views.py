"""A scene as the features see it, and the cells in it that are worth a closer look."""

from typing import NamedTuple

import numpy as np

from ..compiled import Bools, Floats, IntRows, Ints, ints, kernel_part
from ..constraints import MINE, NONE, Constraints
from .features import View, outlook
from .scene import regions_of
from .traps import FAINT, weigh_traps

NOOK = 4  # a loose cell with more undecided neighbours is taken to be like any other
TRAP_CREDIT, LEAN_CREDIT, DEAD_DOUBT = 0.5, 0.15, 0.9


class Survey(NamedTuple):
    now: View
    notable: Ints  # the frontier, safe cells, and loose cells in nooks and corners
    promise: Floats  # a rough score for opening each cell; 0 for one that is no different


@kernel_part
def survey(
    constraints: Constraints, numbers: Ints, p_mine: Floats, loose: Bools, table: IntRows
) -> Survey:
    """`table` has the board's traps."""
    regions, region_count = regions_of(constraints, numbers)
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
def near_view(now: View, opened: int) -> tuple[View, float, int]:
    """A copy in which one more cell is open, with only the traps that its number may change much.

    Also the chances of the others, which lie among loose cells, and the loose cells on an edge.
    """
    is_open, is_loose, around = now.is_open.copy(), now.is_loose.copy(), now.around
    padding, edges, far, count = len(around) - 1, 0, 0.0, 0
    is_open[opened], is_loose[opened] = opened != padding, 0
    for cell in around[opened]:
        is_loose[cell] = 0
    for cell in range(padding):
        edges += is_loose[cell] & (max(around[cell, 0], around[cell, 7]) == padding)
    traps, chances = np.empty(now.traps.shape, np.int64), np.empty(len(now.traps))
    is_loose[padding] = 1
    for row in range(len(traps)):
        is_far = 1
        for k in range(8):
            is_far &= is_loose[np.uint64(now.traps[row, k])]
        if is_far:
            far += now.trap_chances[row]
        else:
            for k in range(traps.shape[1]):
                traps[count, k] = now.traps[row, k]
            chances[count], count = now.trap_chances[row], count + 1
    is_loose[padding] = 0
    p, regions, sizes, safety = now.p.copy(), now.regions, now.region_sizes, now.region_safety
    view = View(p, is_open, is_loose, regions, sizes, safety, traps[:count], chances, around)
    return view, far, edges


@kernel_part
def _likely_traps(table: IntRows, chances: Floats, size: int) -> tuple[IntRows, Floats]:
    """With each cell's credit: a mine that would have cost a 50/50 anyway is only half a loss.

    Their chances move to the front.
    """
    credit, traps, count = np.zeros(size), np.empty(table.shape, np.int64), 0
    for row, chance in enumerate(chances):
        if chance > FAINT:
            for k in range(table.shape[1]):
                traps[count, k] = table[row, k]
            for k in range(8):
                credit[table[row, k]] += TRAP_CREDIT * chance
            chances[count], count = chance, count + 1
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
