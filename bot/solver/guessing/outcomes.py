"""What opening one cell could show, and every other cell's risk in each case.

One pass backwards and one forwards through the graph of layouts give all of it, because each
count is kept apart by the number of mines beside the opened cell: its *outcome*.
"""

from typing import NamedTuple

import numpy as np

from ..compiled import FloatRows, Floats, IntRows, Ints, at, fill, ints, kernel_loop, kernel_part
from .layouts import Layouts

OUTCOMES = 9
FAR, BESIDE, OPENED = 0, 1, 2  # where a cell lies


class Weighing(NamedTuple):
    """Space for `weigh_outcomes`."""

    where: Ints  # how each cell lies to the opened one
    before: FloatRows  # a row for each node
    after: FloatRows
    chances: Floats  # of each outcome: the first row of `after`
    # The chance of each outcome together with a mine in a cell: a row for each frontier cell,
    # then one for a loose cell that is FAR and one for a loose cell BESIDE.
    mined: FloatRows


@kernel_part
def new_weighing(layouts: Layouts) -> Weighing:
    counts = np.zeros((2, layouts.layers[-1] + 1, OUTCOMES + 1))
    mined = np.empty((len(layouts.cells) + 2, 2 * OUTCOMES))
    where = ints(len(layouts.is_loose), FAR)
    return Weighing(where, counts[0], counts[1], counts[1, 0, 1:], mined)


@kernel_loop
def weigh_outcomes(layouts: Layouts, around: IntRows, cell: int, weighing: Weighing) -> None:
    """Fills in the weighing for this cell."""
    cells, layers, _, loose, is_loose, left, end_chances = layouts
    where, before, after, _, mined = weighing
    fill(where, FAR)
    where[cell], opened, beside = OPENED, int(is_loose[cell]), 0
    for other in around[cell]:
        where[other], beside = BESIDE, beside + is_loose[other]
    for end in range(len(left)):
        for mines in range(OUTCOMES):
            share = _share_beside(len(loose), left[end], beside, opened, mines)
            after[layers[-2] + end, mines + 1] = end_chances[end] * share
    _count_after(layouts, where, after)
    for row in range(len(mined)):
        fill(mined[row], 0.0)
    width = _count_before(layouts, where, before, after, mined)

    far = max(len(loose) - beside - opened, 1)
    for end in range(len(left)):
        for earlier in range(width):
            for mines in range(beside + 1):
                chance = before[layers[-2] + end, earlier] * after[layers[-2] + end, mines + 1]
                mined[len(cells) + FAR, earlier + mines] += chance * (left[end] - mines) / far
                mined[len(cells) + BESIDE, earlier + mines] += chance * mines / max(beside, 1)


@kernel_loop
def _share_beside(loose: int, left: int, beside: int, opened: int, mines: int) -> float:
    """The chance that exactly so many of the loose cells beside are mines, and none is opened."""
    if mines > beside:
        return 0.0
    ways = all_ways = 1.0
    for k in range(mines):
        ways, all_ways = (
            ways * (max(left - k, 0) * (beside - k)),
            all_ways * ((loose - k) * (k + 1)),
        )
    for k in range(beside + opened - mines):
        ways, all_ways = ways * max(loose - left - k, 0), all_ways * (loose - mines - k)
    return ways / all_ways


@kernel_loop
def _count_after(layouts: Layouts, where: Ints, after: FloatRows) -> None:
    """after[node, m + 1]: the chance of the rest of a path having m mines beside."""
    cells, layers, exits = layouts[:3]
    for i in range(len(cells) - 1, -1, -1):
        shift = int(where[cells[i]] == BESIDE)
        for node in range(layers[i], layers[i + 1]):
            safe, mine = exits[node, 0], layers[-1] if where[cells[i]] == OPENED else exits[node, 1]
            for m in range(OUTCOMES):
                after[at(node), m + 1] = after[at(safe), m + 1] + after[at(mine), at(m + 1 - shift)]


@kernel_loop
def _count_before(
    layouts: Layouts, where: Ints, before: FloatRows, after: FloatRows, mined: FloatRows
) -> int:
    """before[node, m]: the paths to a node with m mines beside. Returns the columns used."""
    cells, layers, exits = layouts[:3]
    before[0, 0], width = 1.0, 1
    for i in range(len(cells)):
        shift = int(where[cells[i]] == BESIDE)
        for node in range(layers[i + 1], layers[i + 2]):
            for m in range(width + shift):
                before[node, m] = 0.0
        for node in range(layers[i], layers[i + 1]):
            safe, mine = exits[node, 0], layers[-1] if where[cells[i]] == OPENED else exits[node, 1]
            for earlier in range(width):
                ways = before[at(node), earlier]
                before[at(safe), earlier] += ways
                if mine != layers[-1] and ways:
                    before[at(mine), at(earlier + shift)] += ways
                    for m in range(OUTCOMES):
                        mined[i, at(earlier + shift + m)] += ways * after[at(mine), m + 1]
        width += shift
    return width
