"""A position by its risks alone, and what opening one of its cells is likely to tell."""

import math
from typing import NamedTuple

from ..compiled import Floats, IntRows, Ints, at, kernel_step

WHOLE = 1e-7  # a sum of risks this near to a whole number is one


class View(NamedTuple):
    """With this, a position that is only foreseen needs no board."""

    p: Floats  # 0 for an open cell, 1 for the padding cell
    is_open: Ints
    is_loose: Ints
    traps: IntRows  # the rows of the trap table that may close
    trap_chances: Floats
    around: IntRows


class Outlook(NamedTuple):
    """What a cell would see of its undecided neighbours."""

    undecided: int
    loose: int
    calm: float  # the chance that all of them are safe
    lean: float  # the chance that its number is the least that it is likely to be
    doubt: float  # the sum of the variances of those on the frontier
    is_whole: bool  # those seem to hold a fixed number of mines
    is_dead: bool  # it seems able to show only one number


class Overlap(NamedTuple):
    """What a cell's number would prove, together with one that shares undecided cells with it."""

    own: int  # the undecided cells that only it touches
    theirs: int
    own_safe: float  # roughly the chance that it proves them safe
    theirs_safe: float


@kernel_step
def outlook(view: View, cell: int) -> Outlook:
    """With no branch in the loop, since a processor could not predict it."""
    p, is_loose = view.p, view.is_loose
    undecided, loose, calm, loose_calm, mines, doubt = 0, 0, 1.0, 1.0, 0.0, 0.0
    for k in range(8):
        other = at(view.around[at(cell), k])
        is_undecided = (p[other] > 0) & (p[other] < 1)
        risk = p[other] * is_undecided
        undecided, loose = undecided + is_undecided, loose + (is_undecided & is_loose[other])
        calm, loose_calm = calm * (1 - risk), loose_calm * (1 - risk * is_loose[other])
        risk *= 1 - is_loose[other]
        mines, doubt = mines + risk, doubt + risk * (1 - risk)
    extra = mines - math.floor(mines + WHOLE)
    is_dead = not undecided or (not loose and is_whole(mines + p[cell]))
    return Outlook(
        undecided,
        loose,
        calm,
        loose_calm * (1 - extra),
        doubt,
        undecided > loose and extra < WHOLE,
        is_dead,
    )


@kernel_step
def is_whole(mines: float) -> bool:
    return abs(mines - math.floor(mines + 0.5)) < WHOLE


@kernel_step
def overlap(view: View, cell: int, touched: int, needs: float, room: int) -> Overlap:
    """The other number needs so many mines in so many cells. `touched` has a bit for each
    neighbour of the cell that it touches, and a ninth for the cell itself."""
    own, shared, calm, full, mines = 0, 0, 1.0, 1.0, 0.0
    for k in range(8):
        risk = view.p[at(view.around[at(cell), k])]
        is_undecided, is_touched = (risk > 0) & (risk < 1), touched >> k & 1
        is_own, is_shared = is_undecided & (1 - is_touched), is_undecided & is_touched
        own, shared, mines = own + is_own, shared + is_shared, mines + risk * is_shared
        calm, full = calm * (1 - risk * is_own), full * (1 - (1 - risk) * is_own)
    if touched >> 8 and view.p[cell]:  # it will have turned out safe
        room, mines = room - 1, mines * needs / (needs - view.p[cell])
    need, theirs = int(needs + 0.5), room - shared
    fewest, most = max(need - theirs, 0), min(need, shared)
    at_fewest = at_most = 1.0 if shared else 0.0
    for _ in range(most - fewest):
        share = min(max((mines - fewest) / (most - fewest), 0.0), 1.0)
        at_fewest, at_most = at_fewest * (1 - share), at_most * share
    own_safe, theirs_safe = at_fewest * calm, at_most * full * (most == need)
    return Overlap(own, theirs, own_safe * (own > 0), theirs_safe * (theirs > 0))
