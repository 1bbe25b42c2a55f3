"""Splits the unknown cells into independent frontiers, each in an order that is cheap to count.

A constraint is *active* from the first of its cells in that order until the last. Counting must
remember the need of every active constraint, so the order keeps them few.
"""

import numpy as np

from .compiled import Ints, kernel
from .constraints import NONE
from .deduction import UNKNOWN

# With more constraints active than this no order can save the count, so the choice is cut short.
MOST_COMPARED = 48


@kernel
def order_frontiers(members: Ints, watchers: Ints, known: Ints, room: Ints) -> tuple[Ints, Ints]:
    """The frontiers' cells end to end, and the index at which each frontier starts and ends."""
    order, bounds = np.full(len(known), NONE), np.full(len(known) + 1, 0)
    placed, left = known.copy(), room.copy()
    active = np.full(len(room), NONE)
    length = frontiers = active_count = 0
    for start in range(len(known)):
        if placed[start] != UNKNOWN or watchers[start, 0] == NONE:
            continue
        cell = start
        while cell != NONE:
            order[length], placed[cell] = cell, 0
            length += 1
            for c in watchers[cell]:
                if c != NONE:
                    if left[c] == room[c]:
                        active[active_count] = c
                        active_count += 1
                    left[c] -= 1
            active_count = _drop_finished(active, active_count, left)
            compared = active[: min(active_count, MOST_COMPARED)]
            cell = _cheapest_next(compared, members, watchers, placed, left, room)
        frontiers += 1
        bounds[frontiers] = length
    return order[:length], bounds[: frontiers + 1]


@kernel
def _drop_finished(active: Ints, count: int, left: Ints) -> int:
    kept = 0
    for i in range(count):
        if left[active[i]]:
            active[kept] = active[i]
            kept += 1
    return kept


@kernel
def _cheapest_next(
    active: Ints, members: Ints, watchers: Ints, placed: Ints, left: Ints, room: Ints
) -> int:
    """The cell that starts the fewest constraints and brings the others nearest to their end."""
    best, lowest = NONE, np.inf
    for c in active:
        for cell in members[c]:
            if cell == NONE or placed[cell] != UNKNOWN:
                continue
            cost = 0.0
            for watcher in watchers[cell]:
                if watcher != NONE:
                    cost += 1.0 if left[watcher] == room[watcher] else -1.0 / left[watcher]
            if cost < lowest:
                best, lowest = cell, cost
    return best
