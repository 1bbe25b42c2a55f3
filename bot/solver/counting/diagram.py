"""A frontier's arrangements as a decision diagram.

Layer i holds one node for each different thing that the first i cells can leave the active
constraints needing. A node has two exits, for cell i being safe or a mine, and every path from the
first node to the last is one arrangement. So the cost follows a frontier's width, not its length.

An exit is the number of nodes that it steps forwards, and 0 where there is none. So the diagrams
of several frontiers, laid end to end, are the diagram of them all.
"""

import numpy as np
from numpy.typing import NDArray

from ..compiled import IntRows, Ints, ints, kernel_loop, kernel_part
from ..constraints import NONE, Constraints

States = NDArray[np.int8]  # node of a layer x slot: the need of the constraint in that slot

BUILT, IMPOSSIBLE, OVER_BUDGET = 0, 1, 2
NODE_COST = 32  # beside its state; a unit of work is about a byte written


@kernel_part
def build_diagram(
    cells: Ints,
    constraints: Constraints,
    left: Ints,
    slots: Ints,
    budget: int,
    exits: list[int],
    layers: list[int],
) -> tuple[int, int]:
    """Appends two exits for each node and the end of each layer. Returns the outcome and the work.

    `left` starts as a copy of the room; it and `slots` are scratch space shared by all frontiers.
    """
    width = _assign_slots(cells, constraints.watchers, constraints.room, left, slots)
    states, following = np.zeros((32, width), np.int8), np.zeros((32, width), np.int8)
    table = ints(128, NONE)
    count, work = len(states[:1]), 0
    for cell in cells:
        work += 2 * count * (width + NODE_COST)
        if work > budget:
            return OVER_BUDGET, work
        if len(following) < 2 * count:
            following = np.zeros((3 * count, width), np.int8)
        if len(table) < 4 * count:
            table = ints(8 * count, NONE)
        layers.append(layers[-1] + count)
        count = _next_layer(states[:count], following, cell, constraints, left, slots, table, exits)
        if not count:
            return IMPOSSIBLE, work
        states, following = following, states
    return BUILT, work


@kernel_part
def _assign_slots(cells: Ints, watchers: IntRows, room: Ints, left: Ints, slots: Ints) -> int:
    """Gives each constraint a column of the states while it is active; returns how many it took."""
    free = [0]
    width = 1
    for cell in cells:
        for k in range(watchers.shape[1]):
            c = watchers[cell, k]
            if room[c] and left[c] == room[c]:
                if not free:
                    free.append(width)
                    width += 1
                slots[c] = free.pop()
        for k in range(watchers.shape[1]):
            c = watchers[cell, k]
            if room[c]:
                left[c] -= 1
                if not left[c]:
                    free.append(slots[c])
                    left[c] = room[c]
    return width


@kernel_part
def _next_layer(
    states: States,
    following: States,
    cell: int,
    constraints: Constraints,
    left: Ints,
    slots: Ints,
    table: Ints,
    exits: list[int],
) -> int:
    """Fills in the states after one more cell, and returns how many there are."""
    _, watchers, needs, room, _, _ = constraints
    table = table[: 4 * len(states)]
    for at in range(len(table)):
        table[at] = NONE
    count = 0
    for node in range(len(states)):
        for mine in range(2):
            for slot in range(states.shape[1]):
                following[count, slot] = states[node, slot]
            fits = True
            for k in range(watchers.shape[1]):
                c = watchers[cell, k]
                if room[c]:
                    need = (needs[c] if left[c] == room[c] else states[node, slots[c]]) - mine
                    fits &= 0 <= need < left[c]
                    following[count, slots[c]] = need
            to = _first_equal(following, count, table) if fits else NONE
            exits.append(len(states) - node + to if fits else 0)
            count += to == count
    for k in range(watchers.shape[1]):
        left[watchers[cell, k]] -= room[watchers[cell, k]] > 0
    return count


@kernel_loop
def _first_equal(states: States, new: int, table: Ints) -> int:
    """The first state that equals state `new`, found through a hash table, which learns `new`."""
    code = 0
    for slot in range(states.shape[1]):
        code = ((code + int(states[new, slot]) + 1) * 1_000_003 + (code >> 13)) & 0xFFFFFFFF
    at = ((code * 40_503) & 0xFFFFFFFF) * len(table) >> 32
    while table[at] != NONE:
        differs = False
        for slot in range(states.shape[1]):
            differs |= states[table[at], slot] != states[new, slot]
        if not differs:
            return int(table[at])
        at = at + 1 if at + 1 < len(table) else 0
    table[at] = new
    return new
