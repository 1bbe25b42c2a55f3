"""Counts the paths through a diagram, by their number of mines.

Each node has one entry for every number of mines on the way to it: the entry for m mines is at
starts[node] + m - fewest[node]. Counts are whole numbers held in floats, so none is ever lost to
underflow, and a count is 0 only if there is no such path.
"""

import numpy as np

from .compiled import Floats, Ints, kernel
from .constraints import NONE


@kernel
def lay_out(exits: Ints) -> tuple[Ints, Ints]:
    """For each node, the fewest mines on a path to it, and where its entries start."""
    nodes = len(exits) + 1
    fewest, most, starts = np.full(nodes, nodes), np.full(nodes, 0), np.full(nodes + 1, 0)
    fewest[0] = 0
    for node in range(len(exits)):
        for mine in range(2):
            to = exits[node, mine]
            if to != NONE:
                fewest[to] = min(fewest[to], fewest[node] + mine)
                most[to] = max(most[to], most[node] + mine)
    for node in range(nodes):
        starts[node + 1] = starts[node] + most[node] - fewest[node] + 1
    return fewest, starts


@kernel
def count_forwards(exits: Ints, fewest: Ints, starts: Ints) -> Floats:
    """The number of paths to each entry."""
    ways = np.zeros(starts[-1])
    ways[0] = 1.0
    for node in range(len(exits)):
        for mine in range(2):
            to = exits[node, mine]
            if to != NONE:
                shift = starts[to] - starts[node] + fewest[node] + mine - fewest[to]
                for entry in range(starts[node], starts[node + 1]):
                    ways[entry + shift] += ways[entry]
    return ways


@kernel
def weigh_backwards(
    exits: Ints, layers: Ints, fewest: Ints, starts: Ints, ways: Floats, weights: Floats
) -> Floats:
    """For each cell, the weight of the paths on which it is safe, and on which it is a mine.

    A whole path weighs what `weights` gives for its entry at the last node.
    """
    onward = np.zeros(len(ways))
    for i, weight in enumerate(weights):
        onward[starts[-2] + i] = weight
    totals = np.zeros((len(layers) - 2, 2))
    for cell in range(len(totals) - 1, -1, -1):
        for node in range(layers[cell], layers[cell + 1]):
            for mine in range(2):
                to = exits[node, mine]
                if to != NONE:
                    shift = starts[to] - starts[node] + fewest[node] + mine - fewest[to]
                    for entry in range(starts[node], starts[node + 1]):
                        onward[entry] += onward[entry + shift]
                        totals[cell, mine] += ways[entry] * onward[entry + shift]
    return totals
