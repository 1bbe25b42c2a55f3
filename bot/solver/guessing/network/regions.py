"""The regions of a foreseen position: sets of undecided cells that tell nothing of one another,
except through the mine total. Each costs a share of the games, so each is judged by itself."""

from typing import NamedTuple

import numpy as np

from ...compiled import (
    FloatRows,
    Floats,
    Ints,
    at,
    fill,
    ints,
    kernel_loop,
    kernel_part,
    kernel_step,
)
from ...constraints import NONE
from ..outlook import WHOLE, View, is_whole, outlook

TRAITS = 13
(
    # Its undecided cells, and their share of the board's.
    CELLS, LOOSE, MINES, DOUBT, IS_FIXED, SHARE, OTHER_REGIONS,
    # Its live safe cells, its best guesses, and its 50/50s to come.
    SAFE, SAFEST, SECOND, TRAPS, CLOSED_TRAPS,
    # What needs no learning: a guess must be survived, and each closed trap halves the chance.
    ROUGH_WORTH,
) = range(TRAITS)  # fmt: skip


class Finder(NamedTuple):
    """Joins cells into trees. The loose ones are joined once, into *blocks*, each of which then
    stands for all its cells as one node, numbered after the cells."""

    block_of: Ints
    blocks: Ints
    block_sizes: Ints  # by node
    parents: Ints  # of each node; at a root, NONE less one more than the number of its region


@kernel_part
def new_finder(now: View, size: int) -> Finder:
    """For the first `size` cells."""
    parents, block_of, sizes = ints(2 * size, NONE), ints(size, NONE), ints(2 * size, 0)
    blocks, count = np.empty(size, np.int64), 0
    _join_loose(now, parents[:size])
    for cell in range(size):
        if now.is_loose[cell]:
            block = block_of[cell] = size + _root(parents, cell)
            blocks[count], count = block, count + (sizes[block] == 0)
            sizes[block] += 1
    return Finder(block_of, blocks[:count], sizes, parents)


@kernel_loop
def _join_loose(now: View, parents: Ints) -> None:
    for cell in range(len(parents)):
        for k in range(4 if now.is_loose[cell] else 0):
            if now.is_loose[at(now.around[cell, k])]:
                _join(parents, cell, now.around[cell, k])


@kernel_loop
def find_regions(
    finder: Finder, view: View, opened: int, notable: Ints, density: float, out: FloatRows
) -> int:
    """Writes each region's traits, and returns how many there are."""
    block_of, blocks, sizes, parents = finder
    p, is_loose, count = view.p, view.is_loose, 0
    fill(parents, NONE)
    for cell in notable:
        for k in range(0 if is_loose[cell] else 8):
            other = view.around[at(cell), k]
            if (p[at(other)] < 1) & (p[at(cell)] + p[at(other)] > 0):
                _join(parents, cell, block_of[at(other)] if is_loose[at(other)] else other)
    for block in blocks:
        size = sizes[block] - (block_of[opened] == block)
        for cell in view.around[opened]:
            size -= block_of[cell] == block
        if size and 0 < density < 1:
            count = _add_cells(parents, block, size, density, out, count)
            out[_region_at(parents, block), LOOSE] += size
    for cell in notable:
        if p[cell] and not is_loose[cell]:
            count = _add_cells(parents, cell, 1, p[cell], out, count)
    for cell in notable:
        if not p[cell] and not outlook(view, cell).is_dead:
            out[region_of(finder, view, cell), SAFE] += 1
    for row in range(len(view.traps)):
        chance = view.trap_chances[row]
        if chance:
            trait = CLOSED_TRAPS if chance > 1 - WHOLE else TRAPS
            out[region_of(finder, view, view.traps[row, 0]), trait] += chance
    _sum_up(out[:count])
    return count


@kernel_step
def region_of(finder: Finder, view: View, cell: int) -> int:
    """NONE for a safe cell that has no undecided one near."""
    node = finder.block_of[cell] if view.is_loose[cell] else cell
    return _region_at(finder.parents, node)


@kernel_step
def _region_at(parents: Ints, node: int) -> int:
    return int(NONE - 1 - parents[_root(parents, node)])


@kernel_step
def _add_cells(
    parents: Ints, node: int, cells: int, risk: float, out: FloatRows, count: int
) -> int:
    """Returns how many regions there are by now."""
    root = _root(parents, node)
    if parents[root] == NONE:
        fill(out[count], 0.0)
        parents[root], count = NONE - 1 - count, count + 1
    traits: Floats = out[_region_at(parents, root)]
    traits[CELLS] += cells
    traits[MINES] += cells * risk
    traits[DOUBT] += cells * risk * (1 - risk)
    for _ in range(min(cells, 2)):
        traits[SECOND] = max(traits[SECOND], min(traits[SAFEST], 1 - risk))
        traits[SAFEST] = max(traits[SAFEST], 1 - risk)
    return count


@kernel_step
def _sum_up(regions: FloatRows) -> None:
    all_cells = 0.0
    for traits in regions:
        all_cells += traits[CELLS]
    for traits in regions:
        traits[IS_FIXED] = is_whole(traits[MINES])
        traits[SHARE], traits[OTHER_REGIONS] = traits[CELLS] / all_cells, len(regions) - 1
        safety = 1.0 if traits[SAFE] else traits[SAFEST]
        traits[ROUGH_WORTH] = min(safety, 0.5 ** traits[CLOSED_TRAPS])


@kernel_step
def _join(parents: Ints, a: int, b: int) -> None:
    a, b = _root(parents, a), _root(parents, b)
    if a != b:
        parents[at(min(a, b))] = max(a, b)


@kernel_step
def _root(parents: Ints, node: int) -> int:
    """Also shortens the way there."""
    root = node
    while parents[at(root)] >= 0:
        root = parents[at(root)]
    if root != node:
        parents[at(node)] = root
    return root
