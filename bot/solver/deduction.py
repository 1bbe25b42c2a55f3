"""Cheap proofs from one constraint, or from two that overlap. They shrink what must be counted."""

from .compiled import IntRows, at, kernel, kernel_loop, kernel_step
from .constraints import CHANGED, CHECKED, MINE, NONE, SAFE, UNKNOWN, UNPAIRED, Constraints, settle


@kernel
def deduce(constraints: Constraints, in_pairs: bool) -> bool:
    """Settles all that it can. False if the constraints turn out to conflict."""
    return deduce_all(constraints, in_pairs)


@kernel_loop
def deduce_all(constraints: Constraints, in_pairs: bool) -> bool:
    """`deduce`, for other kernels."""
    _, _, needs, room, stale, _ = constraints
    progress, done = True, CHECKED if in_pairs else UNPAIRED
    while progress:
        progress = False
        for c in range(len(needs)):
            if stale[c] <= done:
                continue
            if stale[c] == CHANGED:
                if not 0 <= needs[c] <= room[c]:
                    return False
                stale[c] = UNPAIRED if room[c] else CHECKED
                if room[c] and (needs[c] == 0 or needs[c] == room[c]):
                    _settle_outside(constraints, c, NONE, MINE if needs[c] else SAFE)
                    progress = True
            else:
                stale[c] = CHECKED
                progress |= _pair_up(constraints, c)
            progress |= in_pairs and stale[c] == UNPAIRED
    return True


@kernel_loop
def _pair_up(constraints: Constraints, c: int) -> bool:
    """Whether constraint c settles a cell together with one that it overlaps."""
    members, watchers, needs, room, _, known = constraints
    for i in range(members.shape[1]):
        if known[at(members[c, i])] != UNKNOWN:
            continue
        for k in range(watchers.shape[1]):
            other = watchers[at(members[c, i]), k]
            if other == c or not room[at(other)]:
                continue
            shared = _shared_from(constraints, c, other, i)
            for a, b in ((c, other), (other, c)):
                # If a needs as many more than b as it has cells of its own, those are all mines
                # and the overlap gives b all that it needs.
                is_tight = shared and needs[a] - needs[b] == room[a] - shared
                if is_tight and room[a] + room[b] > 2 * shared:
                    _settle_outside(constraints, a, b, MINE)
                    _settle_outside(constraints, b, a, SAFE)
                    constraints.stale[c] = CHANGED
                    return True
    return False


@kernel_step
def _shared_from(constraints: Constraints, c: int, other: int, first: int) -> int:
    """How many unknown cells the two share; 0 unless member `first` of c is the first of those."""
    members, shared = constraints.members, 1
    for j in range(members.shape[1]):
        cell = members[c, j]
        if j != first and constraints.known[at(cell)] == UNKNOWN and _holds(members, other, cell):
            if j < first:
                return 0
            shared += 1
    return shared


@kernel_loop
def _settle_outside(constraints: Constraints, c: int, other: int, verdict: int) -> None:
    members = constraints.members
    for k in range(members.shape[1]):
        cell = members[c, k]
        is_unknown = constraints.known[at(cell)] == UNKNOWN
        if is_unknown and (other == NONE or not _holds(members, other, cell)):
            settle(constraints, cell, verdict)


@kernel_step
def _holds(members: IntRows, c: int, cell: int) -> bool:
    found = False
    for k in range(members.shape[1]):
        found |= members[at(c), k] == cell
    return found
