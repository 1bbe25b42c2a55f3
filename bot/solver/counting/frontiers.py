"""Splits the unknown cells into independent frontiers, each in an order that is cheap to count.

A constraint is *active* from the first of its cells in that order until the last. Counting must
remember the need of every active constraint, so the order keeps them few.
"""

import numpy as np

from ..compiled import IntRows, Ints, kernel_loop, kernel_part
from ..constraints import NONE, SAFE, UNKNOWN, Constraints

# With more constraints active than this no order can save the count, so the choice is cut short.
MOST_COMPARED = 48


@kernel_part
def order_frontiers(constraints: Constraints) -> tuple[Ints, Ints]:
    """The frontiers' cells end to end, and the index at which each frontier starts and ends."""
    members, watchers, _, room, _, known = constraints
    order, bounds = np.empty(len(known), np.int64), np.empty(len(known) + 1, np.int64)
    active = np.empty(len(room), np.int64)
    placed, left = known.copy(), room.copy()
    bounds[0] = length = frontiers = active_count = 0
    for first in range(len(room)):
        if not left[first]:
            continue
        active[0] = first
        cell = _cheapest_next(active[:1], members, watchers, placed, left, room)
        while cell != NONE:
            order[length], placed[cell] = cell, SAFE
            length += 1
            for k in range(watchers.shape[1]):
                c = watchers[cell, k]
                if room[c]:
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


@kernel_loop
def _drop_finished(active: Ints, count: int, left: Ints) -> int:
    kept = 0
    for i in range(count):
        if left[active[i]]:
            active[kept] = active[i]
            kept += 1
    return kept


@kernel_loop
def _cheapest_next(
    active: Ints, members: IntRows, watchers: IntRows, placed: Ints, left: Ints, room: Ints
) -> int:
    """The cell that starts the fewest constraints and brings the others nearest to their end."""
    best, lowest = NONE, np.inf
    for c in active:
        for i in range(members.shape[1]):
            cell = members[c, i]
            if placed[cell] != UNKNOWN:
                continue
            cost = 0.0
            for k in range(watchers.shape[1]):
                watcher = watchers[cell, k]
                if room[watcher]:
                    cost += 1.0 if left[watcher] == room[watcher] else -1.0 / left[watcher]
            if cost < lowest:
                best, lowest = cell, cost
    return best
