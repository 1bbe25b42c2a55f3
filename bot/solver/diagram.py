"""A frontier's arrangements as a decision diagram.

Layer i holds one node for each different thing that the first i cells can leave the active
constraints needing. A node has two exits, for cell i being safe or a mine, and every path from the
first node to the last is one arrangement. So the cost follows a frontier's width, not its length.
"""

import numpy as np
from numpy.typing import NDArray

from .compiled import Ints, kernel
from .constraints import NONE

States = NDArray[np.int8]  # node of a layer x slot: the need of the constraint in that slot

BUILT, IMPOSSIBLE, OVER_BUDGET = 0, 1, 2
NODE_COST = 32  # beside its state; a unit of work is about a byte written


@kernel
def build_diagram(
    cells: Ints, watchers: Ints, needs: Ints, room: Ints, left: Ints, slots: Ints, budget: int
) -> tuple[int, int, Ints, Ints]:
    """The outcome, the work spent, each node's two exits, and the first node of each layer.

    `left` starts as a copy of `room`; it and `slots` are scratch space shared by all frontiers.
    """
    width = _assign_slots(cells, watchers, room, left, slots)
    states = np.zeros((1, width), np.int8)
    layers = np.full(len(cells) + 2, 0)
    exits = [np.full((0, 2), NONE)]
    work = 0
    for i, cell in enumerate(cells):
        layers[i + 1] = layers[i] + len(states)
        work += 2 * len(states) * (width + NODE_COST)
        if work > budget:
            return OVER_BUDGET, work, exits[0], layers
        states, layer_exits = _next_layer(states, watchers[cell], needs, room, left, slots)
        if not len(states):
            return IMPOSSIBLE, work, exits[0], layers
        exits.append(layer_exits)
    layers[-1] = layers[-2] + 1

    joined = np.full((layers[-2], 2), NONE)
    for i in range(len(cells)):
        for node in range(layers[i + 1] - layers[i]):
            for mine in range(2):
                if exits[i + 1][node, mine] != NONE:
                    joined[layers[i] + node, mine] = layers[i + 1] + exits[i + 1][node, mine]
    return BUILT, work, joined, layers


@kernel
def _assign_slots(cells: Ints, watchers: Ints, room: Ints, left: Ints, slots: Ints) -> int:
    """Gives each constraint a column of the states while it is active; returns how many it took."""
    free = [0 for _ in range(0)]
    width = 0
    for cell in cells:
        for c in watchers[cell]:
            if c != NONE and left[c] == room[c]:
                if not free:
                    free.append(width)
                    width += 1
                slots[c] = free.pop()
        for c in watchers[cell]:
            if c != NONE:
                left[c] -= 1
                if not left[c]:
                    free.append(slots[c])
                    left[c] = room[c]
    return width


@kernel
def _next_layer(
    states: States, watching: Ints, needs: Ints, room: Ints, left: Ints, slots: Ints
) -> tuple[States, Ints]:
    """The states after one more cell, and which of them each old state leads to."""
    following = np.zeros((2 * len(states), states.shape[1]), np.int8)
    exits = np.full((len(states), 2), NONE)
    table = np.full(4 * len(states) + 1, NONE)
    count = 0
    for node in range(len(states)):
        for mine in range(2):
            for slot in range(states.shape[1]):
                following[count, slot] = states[node, slot]
            fits = True
            for c in watching:
                if c != NONE:
                    need = (needs[c] if left[c] == room[c] else states[node, slots[c]]) - mine
                    fits = fits and 0 <= need < left[c]
                    following[count, slots[c]] = need
            if fits:
                exits[node, mine] = _first_equal(following, count, table)
                count += exits[node, mine] == count
    for c in watching:
        if c != NONE:
            left[c] -= 1
    return following[:count], exits


@kernel
def _first_equal(states: States, new: int, table: Ints) -> int:
    """The first state that equals state `new`, found through a hash table, which learns `new`."""
    code = 0
    for need in states[new]:
        code = (code * 1_000_003 + int(need)) & 0xFFFFFFFFFF
    at = (code ^ (code >> 17)) % len(table)
    while table[at] != NONE:
        for slot in range(states.shape[1]):
            if states[table[at], slot] != states[new, slot]:
                break
        else:
            return int(table[at])
        at = (at + 1) % len(table)
    table[at] = new
    return new
