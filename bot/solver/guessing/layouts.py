"""All arrangements of a scene as one graph, which can be conditioned on a cell or spelled out.

It is the census's diagram with the number of mines so far made part of each node, and without
the nodes that no arrangement passes. An exit that leads nowhere leads to a last, empty node.
"""

import math
from typing import NamedTuple

import numpy as np

from ..compiled import Bools, Floats, IntRows, Ints, chosen, ints, kernel, kernel_part
from ..counting.paths import entry_step, lay_out
from ..counting.totals import scatter_weights
from .scene import Scene

MOST_NODES = 400_000  # looking ahead through these takes about a quarter of a second
MOST_CELLS = 900  # a float holds 2^1023 paths


class Layouts(NamedTuple):
    cells: Ints
    layers: Ints  # each cell's first node, then the first end, then the empty node
    exits: IntRows
    loose: Ints  # the cells that no number touches
    is_loose: Bools
    left: Ints  # the mines that each end leaves for them
    chances: Floats  # of one path to each end


def layouts_of(scene: Scene) -> Layouts | None:
    """None if the graph would be too large."""
    counted, census = scene.tally, scene.tally.census
    if not census.is_whole or len(census.cells) > MOST_CELLS:
        return None
    layouts = _unroll(
        census.cells,
        census.exits,
        census.layers,
        counted.is_loose,
        counted.spare,
        counted.log_count,
    )
    return layouts if len(layouts.left) else None


@kernel
def _unroll(
    cells: Ints, steps: IntRows, layers: Ints, is_loose: Bools, spare: int, log_count: float
) -> Layouts:
    """With no ends if it would have too many nodes."""
    fewest, starts = lay_out(steps)
    loose = chosen(is_loose)
    if starts[-1] > MOST_NODES:
        return Layouts(cells, layers, steps, loose, is_loose, loose[:0], np.empty(0))
    weights = scatter_weights(len(loose), spare, starts[-1] - starts[-2])
    passed = _passed_entries(steps, fewest, starts, weights)
    rank = ints(len(passed) + 1, 0)
    for entry in range(len(passed)):
        rank[entry + 1] = rank[entry] + (passed[entry] == 2)
    bounds = ints(len(layers) + 1, rank[-1])
    for i, node in enumerate(layers):
        bounds[i] = rank[starts[node]]

    exits = np.empty((bounds[-2], 2), np.int64)
    for node in range(len(steps)):
        for mine in range(2):
            step = entry_step(steps, fewest, starts, node, mine) if steps[node, mine] else 0
            for entry in range(starts[node], starts[node + 1]):
                if passed[entry] == 2:
                    leads_on = step != 0 and passed[entry + step] == 2
                    exits[rank[entry], mine] = rank[entry + step] if leads_on else rank[-1]
    left, chances = ints(bounds[-1] - bounds[-2], 0), np.empty(bounds[-1] - bounds[-2])
    for taken, weight in enumerate(weights):
        if passed[starts[-2] + taken] == 2:
            end = rank[starts[-2] + taken] - bounds[-2]
            left[end], chances[end] = spare - taken, math.exp(weight - log_count)
    return Layouts(cells, bounds, exits, loose, is_loose, left, chances)


@kernel_part
def _passed_entries(steps: IntRows, fewest: Ints, starts: Ints, weights: Floats) -> Ints:
    """2 for an entry that some arrangement passes; 1 if it only leads to a possible end."""
    passed = ints(starts[-1], 0)
    for taken, weight in enumerate(weights):
        passed[starts[-2] + taken] = weight > -np.inf
    for node in range(len(steps) - 1, -1, -1):
        for mine in range(2):
            if steps[node, mine]:
                step = entry_step(steps, fewest, starts, node, mine)
                for entry in range(starts[node], starts[node + 1]):
                    passed[entry] |= passed[entry + step]
    passed[0] = 2
    for node in range(len(steps)):
        for mine in range(2):
            if steps[node, mine]:
                step = entry_step(steps, fewest, starts, node, mine)
                for entry in range(starts[node], starts[node + 1]):
                    if passed[entry] == 2 and passed[entry + step]:
                        passed[entry + step] = 2
    return passed


@kernel
def spell_out(layouts: Layouts) -> tuple[Ints, IntRows]:
    """The undecided cells, and a row of 0s and 1s over them for each of a few arrangements."""
    cells, layers, exits, loose, _, left, _ = layouts
    onward = ints(layers[-1] + 1, 0)
    for end, mines in enumerate(left):
        onward[layers[-2] + end] = 1
        for k in range(min(mines, len(loose) - mines)):
            onward[layers[-2] + end] = onward[layers[-2] + end] * (len(loose) - k) // (k + 1)
    for node in range(len(exits) - 1, -1, -1):
        onward[node] = onward[exits[node, 0]] + onward[exits[node, 1]]

    places = ints(len(cells) + len(loose), 0)
    for i in range(len(places)):
        places[i] = cells[i] if i < len(cells) else loose[i - len(cells)]
    rows = np.empty((onward[0], len(places)), np.int64)
    for row in range(len(rows)):
        # Arrangements in which a cell is safe come before those in which it is a mine.
        rank, node = row, 0
        for i in range(len(cells)):
            rows[row, i] = rank >= onward[exits[node, 0]]
            rank -= rows[row, i] * onward[exits[node, 0]]
            node = exits[node, rows[row, i]]
        ways, mines = onward[node], left[node - layers[-2]]
        for i in range(len(cells), len(places)):
            mined = ways * mines // (len(places) - i)
            rows[row, i] = rank >= ways - mined
            if rows[row, i]:
                rank, ways, mines = rank - (ways - mined), mined, mines - 1
            else:
                ways -= mined
    return places, rows
