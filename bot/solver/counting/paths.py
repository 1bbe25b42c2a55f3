"""Counts the paths through a diagram, by their number of mines.

Each node has one entry for every number of mines on the way to it: the entry for m mines is at
starts[node] + m - fewest[node]. Counts are whole numbers held in floats, so none is ever lost to
underflow, and a count is 0 only if there is no such path.
"""

import numpy as np

from ..compiled import FloatRows, Floats, IntRows, Ints, ints, kernel_loop, kernel_part


@kernel_part
def lay_out(exits: IntRows) -> tuple[Ints, Ints]:
    """For each node, the fewest mines on a path to it, and where its entries start."""
    nodes = len(exits) + 1
    fewest, most, starts = ints(nodes, nodes), ints(nodes, 0), ints(nodes + 1, 0)
    fewest[0] = 0
    for node in range(len(exits)):
        for mine in range(2):
            if exits[node, mine]:
                to = node + exits[node, mine]
                fewest[to] = min(fewest[to], fewest[node] + mine)
                most[to] = max(most[to], most[node] + mine)
    for node in range(nodes):
        starts[node + 1] = starts[node] + most[node] - fewest[node] + 1
    return fewest, starts


@kernel_loop
def entry_step(exits: IntRows, fewest: Ints, starts: Ints, node: int, mine: int) -> int:
    """How many entries forwards an exit leads."""
    to = node + exits[node, mine]
    return int(starts[to] - starts[node] + fewest[node] + mine - fewest[to])


@kernel_part
def count_forwards(exits: IntRows, fewest: Ints, starts: Ints) -> Floats:
    """The number of paths to each entry."""
    ways = np.zeros(starts[-1])
    ways[0] = 1.0
    for node in range(len(exits)):
        for mine in range(2):
            if exits[node, mine]:
                step = entry_step(exits, fewest, starts, node, mine)
                for entry in range(starts[node], starts[node + 1]):
                    ways[entry + step] += ways[entry]
    return ways


@kernel_part
def weigh_cells(
    exits: IntRows, layers: Ints, weights: Floats, cells: Ints, odds: FloatRows
) -> None:
    """Adds to each cell's odds the weight of the paths on which it is safe, or a mine.

    A whole path weighs what `weights` gives for its entry at the last node.
    """
    fewest, starts = lay_out(exits)
    ways = count_forwards(exits, fewest, starts)
    onward = np.zeros(len(ways))
    for i, weight in enumerate(weights):
        onward[starts[-2] + i] = weight
    for i in range(len(cells) - 1, -1, -1):
        for node in range(layers[i] - layers[0], layers[i + 1] - layers[0]):
            for mine in range(2):
                if exits[node, mine]:
                    step = entry_step(exits, fewest, starts, node, mine)
                    for entry in range(starts[node], starts[node + 1]):
                        onward[entry] += onward[entry + step]
                        odds[cells[i], mine] += ways[entry] * onward[entry + step]
