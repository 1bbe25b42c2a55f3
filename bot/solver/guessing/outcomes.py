"""What opening one cell could show, and every other cell's risk in each case.

One pass backwards and one forwards through the graph of layouts give all of it, because each
count is kept apart by the number of mines beside the opened cell: its *outcome*.
"""

import numpy as np

from ..compiled import FloatRows, Floats, Ints, kernel_loop, kernel_part
from .layouts import Layouts

OUTCOMES = 9
FAR, BESIDE, OPENED = 0, 1, 2  # where a cell lies


@kernel_part
def weigh_outcomes(
    layouts: Layouts, where: Ints, before: FloatRows, after: FloatRows
) -> tuple[Floats, FloatRows]:
    """The chance of each outcome, and of that outcome together with a mine in a cell.

    The second has a row for each frontier cell, then one for a loose cell that is FAR and one for
    a loose cell BESIDE. `before` and `after` are scratch space, a row for each node.
    """
    cells, layers, _, loose, _, left, end_chances = layouts
    beside = opened = 0
    for cell in loose:
        beside += where[cell] == BESIDE
        opened += where[cell] == OPENED
    for end in range(len(left)):
        for mines in range(OUTCOMES):
            share = _share_beside(len(loose), left[end], beside, opened, mines)
            after[layers[-2] + end, mines + 1] = end_chances[end] * share
    _count_after(layouts, where, after)
    mined = np.zeros((len(cells) + 2, 2 * OUTCOMES))
    width = _count_before(layouts, where, before, after, mined)

    far = max(len(loose) - beside - opened, 1)
    for end in range(len(left)):
        for earlier in range(width):
            for mines in range(beside + 1):
                chance = before[layers[-2] + end, earlier] * after[layers[-2] + end, mines + 1]
                mined[len(cells) + FAR, earlier + mines] += chance * (left[end] - mines) / far
                mined[len(cells) + BESIDE, earlier + mines] += chance * mines / max(beside, 1)
    return after[0, 1:], mined


@kernel_loop
def _share_beside(loose: int, left: int, beside: int, opened: int, mines: int) -> float:
    """The chance that exactly so many of the loose cells beside are mines, and none is opened."""
    if mines > beside:
        return 0.0
    share = 1.0
    for k in range(mines):
        share *= max(left - k, 0) * (beside - k) / ((loose - k) * (k + 1))
    for k in range(beside + opened - mines):
        share *= max(loose - left - k, 0) / (loose - mines - k)
    return share


@kernel_loop
def _count_after(layouts: Layouts, where: Ints, after: FloatRows) -> None:
    """after[node, m + 1]: the chance of the rest of a path having m mines beside."""
    cells, layers, exits = layouts[:3]
    for i in range(len(cells) - 1, -1, -1):
        shift = int(where[cells[i]] == BESIDE)
        for node in range(layers[i], layers[i + 1]):
            safe, mine = exits[node, 0], layers[-1] if where[cells[i]] == OPENED else exits[node, 1]
            for m in range(OUTCOMES):
                after[node, m + 1] = after[safe, m + 1] + after[mine, m + 1 - shift]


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
                ways = before[node, earlier]
                before[safe, earlier] += ways
                if mine != layers[-1] and ways:
                    before[mine, earlier + shift] += ways
                    for m in range(OUTCOMES):
                        mined[i, earlier + shift + m] += ways * after[mine, m + 1]
        width += shift
    return width
