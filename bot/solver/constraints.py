"""What is known, as constraints over cells.

Constraint c says that exactly needs[c] of its room[c] unknown members are mines. One with no room
says nothing. Rows of `members` and `watchers` are padded with a last cell, which is always safe,
and a last constraint, which never has room, so that no loop has to test for padding.
"""

from typing import NamedTuple

from .compiled import IntRows, Ints, at, kernel, kernel_step

NONE = -1
UNKNOWN, SAFE, MINE = -1, 0, 1
CHECKED, UNPAIRED, CHANGED = 0, 1, 2  # how far deduction has got with a constraint


class Constraints(NamedTuple):
    members: IntRows  # each constraint's cells
    watchers: IntRows  # each cell's constraints
    needs: Ints
    room: Ints
    stale: Ints
    known: Ints  # each cell's verdict

    def copy(self) -> "Constraints":
        members, watchers, needs, room, stale, known = self
        return Constraints(members, watchers, needs.copy(), room.copy(), stale.copy(), known.copy())


@kernel_step
def settle(constraints: Constraints, cell: int, verdict: int) -> None:
    _, watchers, needs, room, stale, known = constraints
    known[cell] = verdict
    for k in range(watchers.shape[1]):
        c = at(watchers[cell, k])
        is_active = room[c] > 0  # as a factor, since a processor could not predict a branch
        needs[c], room[c] = needs[c] - verdict * is_active, room[c] - is_active
        stale[c] = max(stale[c], CHANGED * is_active)


@kernel
def settle_all(constraints: Constraints, verdicts: Ints) -> int:
    """Takes over the verdicts that are news, and returns how many were."""
    news = 0
    for cell in range(len(verdicts)):
        if verdicts[cell] != UNKNOWN and constraints.known[cell] == UNKNOWN:
            settle(constraints, cell, verdicts[cell])
            news += 1
    return news


@kernel_step
def require(constraints: Constraints, c: int, mines: int) -> None:
    """Brings constraint c into force: this many of its members are mines."""
    members, _, needs, room, stale, known = constraints
    unknown = 0
    for k in range(members.shape[1]):
        verdict = known[at(members[c, k])]
        mines, unknown = mines - (verdict == MINE), unknown + (verdict == UNKNOWN)
    needs[c], room[c], stale[c] = mines, unknown, CHANGED
