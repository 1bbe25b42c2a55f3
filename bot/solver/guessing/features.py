"""A position summed up in a few numbers, from which its worth is judged."""

import math
from typing import NamedTuple

from ..compiled import Floats, IntRows, Ints, kernel_loop
from .traps import weigh_traps

FEATURES = 16
(
    # The whole board. Its edges are counted in loose cells.
    UNDECIDED, MINES, LOG_COUNT, LOOSE, DENSITY, EDGES,
    # The live cells: how many are safe, and the safety of the best guesses.
    SAFE, SAFEST, SECOND, THIRD,
    # What it will cost to finish.
    STUCK_REGIONS, STUCK_RISK, MOVING_SHARE, TRAPS, WORST_TRAP, CLOSED_TRAPS,
) = range(FEATURES)  # fmt: skip
WHOLE = 1e-7  # a sum of risks this near to a whole number is one


class View(NamedTuple):
    """A position by its risks alone, so that one which is only foreseen needs no board."""

    p: Floats  # 0 for an open cell, 1 for the padding cell
    is_open: Ints
    is_loose: Ints
    regions: Ints
    region_sizes: Ints
    region_safety: Floats  # scratch space
    traps: IntRows  # the rows of the trap table that may close
    trap_chances: Floats  # scratch space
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


@kernel_loop
def outlook(p: Floats, is_loose: Ints, around: IntRows, cell: int) -> Outlook:
    undecided, loose, calm, loose_calm, mines, doubt = 0, 0, 1.0, 1.0, 0.0, 0.0
    for k in range(around.shape[1]):
        risk = p[around[cell, k]]
        if 0 < risk < 1:
            undecided += 1
            calm *= 1 - risk
            if is_loose[around[cell, k]]:
                loose += 1
                loose_calm *= 1 - risk
            else:
                mines, doubt = mines + risk, doubt + risk * (1 - risk)
    extra = mines - math.floor(mines + WHOLE)
    block = mines + p[cell]
    is_dead = not undecided or (not loose and abs(block - math.floor(block + 0.5)) < WHOLE)
    is_whole = undecided > loose and extra < WHOLE
    return Outlook(undecided, loose, calm, loose_calm * (1 - extra), doubt, is_whole, is_dead)


@kernel_loop
def describe(view: View, cells: Ints, out: Floats) -> None:
    """Adds to `out`, which holds the totals, what these cells and the traps show."""
    p, region_safety = view.p, view.region_safety
    for region in range(len(region_safety)):
        region_safety[region] = 0.0
    plain = out[LOOSE]  # the loose cells that are not among these
    for cell in cells:
        region, safety = view.regions[cell], 1 - p[cell]
        plain -= view.is_loose[cell]
        if safety < 1:
            region_safety[region] = max(region_safety[region], safety)
        if safety <= out[THIRD] or outlook(p, view.is_loose, view.around, cell).is_dead:
            continue
        if safety == 1:
            out[SAFE] += 1
            region_safety[region] = 1.0
        else:
            _add_guess(out, safety)
    for _ in range(min(int(plain), 2)):
        _add_guess(out, 1 - out[DENSITY])
    _add_regions(out, view.region_sizes, region_safety)
    _add_traps(out, view)


@kernel_loop
def _add_guess(out: Floats, safety: float) -> None:
    out[THIRD] = max(out[THIRD], min(out[SECOND], safety))
    out[SECOND] = max(out[SECOND], min(out[SAFEST], safety))
    out[SAFEST] = max(out[SAFEST], safety)


@kernel_loop
def _add_regions(out: Floats, sizes: Ints, safety: Floats) -> None:
    """A region with no safe cell needs a guess of its own, unless the mine total helps."""
    moving, all_cells = 0, 1
    for region in range(len(sizes)):
        all_cells += sizes[region]
        if safety[region] == 1:
            moving += sizes[region]
        elif safety[region]:
            out[STUCK_REGIONS] += 1
            out[STUCK_RISK] -= math.log(safety[region])
    out[MOVING_SHARE] = moving / all_cells


@kernel_loop
def _add_traps(out: Floats, view: View) -> None:
    traps, chances = view.traps, view.trap_chances
    weigh_traps(traps, view.p, view.is_open, view.around, chances)
    closed = likely = worst = 0.0
    for row in range(len(traps)):
        if chances[row] > 1 - WHOLE:
            closed += 1
        else:
            likely, worst = likely + chances[row], max(worst, chances[row])
    out[CLOSED_TRAPS], out[TRAPS], out[WORST_TRAP] = closed, out[TRAPS] + likely, worst
