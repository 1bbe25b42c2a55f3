"""Counts the arrangements of each frontier: all that the constraints say, whatever the total."""

from typing import NamedTuple

import numpy as np

from ..compiled import Floats, IntRows, Ints, ints, kernel, kernel_loop, kernel_part
from ..constraints import Constraints
from ..deduction import deduce_all
from .diagram import BUILT, IMPOSSIBLE, build_diagram
from .frontiers import order_frontiers
from .paths import count_forwards, lay_out

BUDGET = 120_000_000  # about as many bytes at the peak, and a fraction of a second
ENTRY_COST = 16  # a count forwards and a weight backwards
MOST_PATHS = 1e250  # times the floor on weights, still nothing


class Contradiction(Exception):
    """The constraints cannot all hold."""


class Census(NamedTuple):
    """The frontiers that the budget allowed, end to end."""

    cells: Ints
    bounds: Ints  # frontier f is cells[bounds[f] : bounds[f + 1]]
    exits: IntRows
    layers: Ints  # each cell's first node, and then the last node of all
    counts: Floats  # each frontier's arrangements by their number of mines, from its fewest up
    count_bounds: Ints
    fewest: int  # mines in all these frontiers
    is_whole: bool  # no frontier was left out


def take_census(constraints: Constraints, budget: int = BUDGET) -> Census:
    """Settles what is cheap to deduce, then counts each frontier. Raises Contradiction."""
    possible, census = _count_frontiers(constraints, budget)
    if not possible:
        raise Contradiction
    return census


@kernel
def _count_frontiers(constraints: Constraints, budget: int) -> tuple[bool, Census]:
    possible = deduce_all(constraints, True)
    order, bounds = order_frontiers(constraints)
    left, slots = constraints.room.copy(), np.empty(len(constraints.room), np.int64)
    cells, exits, counts = [0][:0], [0][:0], [0.0][:0]  # numba must see what a list will hold
    kept, layers, count_bounds = [0], [0], [0]
    all_fewest = 0
    for f in _shortest_first(bounds):
        if not possible:
            break
        frontier = order[bounds[f] : bounds[f + 1]]
        outcome, work = build_diagram(
            frontier, constraints, left, slots, budget // 2, exits, layers
        )
        budget -= work
        possible &= outcome != IMPOSSIBLE
        first = layers[len(cells)]
        if outcome == BUILT:
            own_exits = _pairs(exits, first)
            fewest, starts = lay_out(own_exits)
            if ENTRY_COST * starts[-1] <= budget:
                budget -= ENTRY_COST * starts[-1]
                ways = count_forwards(own_exits, fewest, starts)
                if _all_below(ways, MOST_PATHS):
                    for cell in frontier:
                        cells.append(cell)
                    for count in ways[starts[-2] :]:
                        counts.append(count)
                    kept.append(len(cells))
                    count_bounds.append(len(counts))
                    all_fewest += fewest[-1]
                    continue
        _cut(exits, 2 * first)
        _cut(layers, len(cells) + 1)
    return possible, Census(
        np.array(cells),
        np.array(kept),
        _pairs(exits, 0),
        np.array(layers),
        np.array(counts),
        np.array(count_bounds),
        all_fewest,
        len(cells) == len(order),
    )


@kernel_part
def _shortest_first(bounds: Ints) -> Ints:
    """So that a hopeless frontier does not use up the budget of the easy ones."""
    turns, starts = ints(len(bounds) - 1, 0), ints(bounds[-1] + 2, 0)
    for f in range(len(turns)):
        starts[bounds[f + 1] - bounds[f] + 1] += 1
    for length in range(1, len(starts)):
        starts[length] += starts[length - 1]
    for f in range(len(turns)):
        turns[starts[bounds[f + 1] - bounds[f]]] = f
        starts[bounds[f + 1] - bounds[f]] += 1
    return turns


@kernel_part
def _pairs(exits: list[int], first: int) -> IntRows:
    pairs = np.empty((len(exits) // 2 - first, 2), np.int64)
    for i in range(2 * len(pairs)):
        pairs[i // 2, i % 2] = exits[2 * first + i]
    return pairs


@kernel_part
def _cut(items: list[int], length: int) -> None:
    while len(items) > length:
        items.pop()


@kernel_loop
def _all_below(values: Floats, limit: float) -> bool:
    largest = 0.0
    for value in values:
        largest = max(largest, value)
    return largest < limit
