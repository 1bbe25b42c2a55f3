"""Cheap proofs from one constraint, or from two that overlap. They shrink what must be counted."""

import numpy as np

from .compiled import Ints, kernel
from .constraints import NONE

UNKNOWN, SAFE, MINE = -1, 0, 1


@kernel
def deduce(members: Ints, needs: Ints, watchers: Ints) -> tuple[bool, Ints, Ints, Ints]:
    """Whether the constraints may hold; each cell's verdict; and for each constraint, the mines
    that it still needs and the unknown cells that it has left for them."""
    known = np.full(len(watchers), UNKNOWN)
    needs, room = needs.copy(), np.full(len(needs), 0)
    for c in range(len(needs)):
        for cell in members[c]:
            room[c] += cell != NONE
    stale = np.full(len(needs), 1)
    progress = True
    while progress:
        progress = False
        for c in range(len(needs)):
            if not stale[c]:
                continue
            stale[c] = 0
            if not 0 <= needs[c] <= room[c]:
                return False, known, needs, room
            for cell, verdict in _proofs(c, members, watchers, known, needs, room):
                progress = True
                known[cell] = verdict
                for watcher in watchers[cell]:
                    if watcher != NONE:
                        needs[watcher] -= verdict
                        room[watcher] -= 1
                        stale[watcher] = 1
    return True, known, needs, room


@kernel
def _proofs(
    c: int, members: Ints, watchers: Ints, known: Ints, needs: Ints, room: Ints
) -> list[tuple[int, int]]:
    """The cells that constraint c settles, alone or with the first neighbour that helps."""
    unknown = _unknown_outside(members[c], members[c, :0], known)
    if needs[c] == 0 or needs[c] == room[c]:
        return [(cell, MINE if needs[c] else SAFE) for cell in unknown]
    for shared in unknown:
        for other in watchers[shared]:
            if other in (NONE, c):
                continue
            for a, b in ((c, other), (other, c)):
                # If a needs as many more than b as it has cells of its own, those are all mines
                # and the overlap gives b all that it needs.
                if needs[a] < needs[b]:
                    continue
                only_a = _unknown_outside(members[a], members[b], known)
                if needs[a] - needs[b] == len(only_a):
                    only_b = _unknown_outside(members[b], members[a], known)
                    proofs = [(cell, MINE) for cell in only_a] + [(cell, SAFE) for cell in only_b]
                    if proofs:
                        return proofs
    return [(0, SAFE) for _ in range(0)]  # numba must see the type of an empty list


@kernel
def _unknown_outside(cells: Ints, others: Ints, known: Ints) -> list[int]:
    outside = []
    for cell in cells:
        if cell != NONE and known[cell] == UNKNOWN:
            for other in others:
                if other == cell:
                    break
            else:
                outside.append(cell)
    return outside
