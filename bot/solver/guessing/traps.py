"""Places where a 50/50 may form, and the chance that it does.

A pair of cells with one mine, or a square with two on a diagonal, can be swapped without any cell
noticing except its *walls*. If those are all mines or off the board, nothing will ever settle it.
"""

from functools import lru_cache

import numpy as np

from ..board import places_at
from ..compiled import Floats, IntRows, Ints, at, kernel_loop

FAINT = 0.0008  # a less likely trap is not followed
CLEAR = 0.02  # a likelier one is worth a look at the numbers around it
PAIR, SQUARE = 2, 4
# A row of the table has eight places, its own cells and then its walls, and last its kind.
KIND = 8


@lru_cache(maxsize=8)
def trap_table(width: int, height: int) -> IntRows:
    across = [(0, 0), (1, 0), *((x, y) for x in (-1, 2) for y in (-1, 0, 1))]
    square = [(0, 0), (1, 0), (0, 1), (1, 1), (-1, -1), (2, -1), (-1, 2), (2, 2)]
    tables = []
    for kind, offsets in ((PAIR, across), (PAIR, [(y, x) for x, y in across]), (SQUARE, square)):
        rows = places_at(offsets, width, height)
        rows = rows[(rows[:, :kind] < width * height).all(axis=1)]
        tables.append(np.column_stack([rows, np.full(len(rows), kind)]))
    return np.vstack(tables)


@kernel_loop
def weigh_traps(traps: IntRows, p: Floats, is_open: Ints, around: IntRows, chances: Floats) -> None:
    """Writes roughly the chance that each trap closes. `p` has a 1 for the padding cell."""
    for row in range(len(traps)):
        a, b, chance = p[at(traps[row, 0])], p[at(traps[row, 1])], 0.0
        if 0 < a < 1 and 0 < b < 1:
            c, d, walls = p[at(traps[row, 2])], p[at(traps[row, 3])], 1.0
            for k in range(4, 8):
                walls *= p[at(traps[row, k])]
            if traps[row, KIND] == PAIR:
                chance = walls * c * d * (a + b - 2 * a * b)
            elif c and d < 1:
                chance = walls * 2 * a * d * (1 - b) * (1 - c)
        if chance > CLEAR:
            chance = _closer_look(traps[row], p, is_open, around)
        chances[row] = chance


@kernel_loop
def _closer_look(trap: Ints, p: Floats, is_open: Ints, around: IntRows) -> float:
    """Allows for cells that share a number, whose risks are far from independent."""
    a, b, c, d = trap[0], trap[1], trap[2], trap[3]
    walls = p[trap[4]] * p[trap[5]] * p[trap[6]] * p[trap[7]]
    if trap[KIND] == PAIR:
        for k in (2, 3, 5, 6):
            if p[trap[k]] < 1 and p[trap[k + 1]] < 1:
                walls *= _affinity(trap[k], trap[k + 1], p, is_open, around)
        both = p[a] * p[b] * _affinity(a, b, p, is_open, around)
        return float(walls * p[c] * p[d] * (p[a] + p[b] - 2 * both))
    chance = p[a] * p[d] / ((1 - p[b]) * (1 - p[c]))
    for mine in (a, d):
        for safe in (b, c):
            chance *= 1 - p[safe] * _affinity(mine, safe, p, is_open, around)
    return float(walls * 2 * min(chance, p[a], p[b], p[c], p[d], 0.5))


@kernel_loop
def _affinity(a: int, b: int, p: Floats, is_open: Ints, around: IntRows) -> float:
    """How much likelier two cells are both mines than by chance, going by the tightest number."""
    affinity = 1.0
    for i in range(around.shape[1]):
        number = around[a, i]
        if is_open[number]:
            needs, room, sees_both = 0.0, 0, False
            for k in range(around.shape[1]):
                cell = around[number, k]
                sees_both |= cell == b
                if 0 < p[cell] < 1:
                    needs += p[cell]
                    room += 1
            if sees_both:
                affinity = min(affinity, max(needs - 1, 0.0) * room / (needs * (room - 1)))
    return float(max(affinity, (p[a] + p[b] - 1) / (p[a] * p[b])))
