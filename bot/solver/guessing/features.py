"""A position summed up in a few dozen numbers, from which its worth is judged."""

import math
from typing import NamedTuple

from ..compiled import Floats, IntRows, Ints, at, kernel_loop
from .traps import KIND, PAIR, weigh_traps

FEATURES = 48
(
    # The whole board. Corners and nooks are loose cells with few undecided neighbours.
    UNDECIDED, MINES, LOG_COUNT, LOOSE, DENSITY, CORNERS, NOOKS,
    # The best guesses among the live cells, and among those of the frontier alone.
    SAFEST, SECOND, THIRD, SAFEST_LEAN, SAFEST_LOOSE, BEST_PROMISE, BEST_LEAN,
    FRONT_SAFEST, FRONT_SECOND, FRONT_PROMISE, FRONT_SHUT, FRONT_OPTIONS,
    # The live safe cells: how many, how they lie, and what they may show.
    SAFE, SAFE_SHUT, SAFE_NARROW, SAFE_WIDE, SAFE_CALM, SAFE_LEAN, SAFE_STALL, SAFE_TERRITORY,
    SAFE_EXPOSED, SAFE_SEEN, SAFE_DOUBT, SAFE_FEW, SAFE_WHOLE, SAFE_BEST,
    # The frontier. Its shore touches loose cells, and the rest is shut in.
    FRONTIER, SHORE, DOUBT, SHUT_DOUBT, LOW_RISKS, EVEN_RISKS, DEAD, DEAD_RISK,
    # What it will cost to finish.
    STUCK_REGIONS, STUCK_RISK, MOVING_SHARE, TRAPS, WORST_TRAP, SQUARE_TRAPS, CLOSED_TRAPS,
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
    trap_counts: Ints  # how many traps each stands for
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
    for k in range(8):
        other = at(around[at(cell), k])
        risk = p[other]
        if 0 < risk < 1:
            undecided += 1
            calm *= 1 - risk
            if is_loose[other]:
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
def describe_briefly(view: View, cells: Ints, out: Floats) -> None:
    """Adds only the safe cells, the two safest guesses and the traps, which is far quicker."""
    p, nooks = view.p, 0
    for cell in cells:
        safety = 1 - p[cell]
        if not view.is_open[cell] and (safety > out[SECOND] or view.is_loose[cell]):
            seen = outlook(p, view.is_loose, view.around, cell)
            nooks += view.is_loose[cell] and seen.undecided <= 4
            if safety == 1:
                out[SAFE] += not seen.is_dead
            elif not seen.is_dead:
                _add_guess(out, safety, 0.0, 0.0)
    for _ in range(2 if out[LOOSE] > nooks else 0):
        _add_guess(out, 1 - out[DENSITY], 0.0, 0.0)
    _add_traps(out, view)


@kernel_loop
def describe(view: View, cells: Ints, out: Floats) -> None:
    """Adds to `out`, which holds the totals, what these cells and the traps show."""
    p, region_safety = view.p, view.region_safety
    for region in range(len(region_safety)):
        region_safety[region] = 0.0
    out[SAFE_STALL] = 1.0
    for cell in cells:
        if p[cell] == 1 or view.is_open[cell]:
            continue
        seen, safety = outlook(p, view.is_loose, view.around, cell), 1 - p[cell]
        if safety == 1 and seen.is_dead:
            continue
        region = view.regions[cell]
        region_safety[region] = max(region_safety[region], safety)
        if safety == 1:
            _add_safe_cell(out, seen)
            continue
        if view.is_loose[cell]:
            out[CORNERS] += seen.undecided <= 3
            out[NOOKS] += seen.undecided == 4
        else:
            _add_frontier_cell(out, p[cell], seen)
        if not seen.is_dead:
            _add_guess(out, safety, float(seen.loose), seen.lean)
    if out[LOOSE] > out[CORNERS] + out[NOOKS] and out[DENSITY]:
        for _ in range(2):  # any other loose cells, taken to lie on an edge
            _add_guess(out, 1 - out[DENSITY], 5.0, (1 - out[DENSITY]) ** 5.0)
    _add_regions(out, view.region_sizes, region_safety)
    _add_traps(out, view)


@kernel_loop
def _add_safe_cell(out: Floats, seen: Outlook) -> None:
    out[SAFE] += 1
    out[SAFE_SHUT] += seen.loose == 0
    out[SAFE_NARROW] += 0 < seen.loose < 3
    out[SAFE_WIDE] += seen.loose > 3
    out[SAFE_CALM] += seen.calm
    out[SAFE_LEAN] += seen.lean
    out[SAFE_STALL] *= 1 - 0.9 * seen.lean
    out[SAFE_TERRITORY] += seen.lean * seen.loose
    out[SAFE_EXPOSED] += seen.loose
    out[SAFE_SEEN] += seen.undecided - seen.loose
    out[SAFE_DOUBT] += seen.doubt
    out[SAFE_FEW] += 1 / seen.undecided
    out[SAFE_WHOLE] += seen.is_whole
    out[SAFE_BEST] = max(out[SAFE_BEST], seen.lean * min(seen.loose, 3))


@kernel_loop
def _add_frontier_cell(out: Floats, risk: float, seen: Outlook) -> None:
    out[FRONTIER] += 1
    out[SHORE] += seen.loose > 0
    out[DOUBT if seen.loose else SHUT_DOUBT] += risk * (1 - risk)
    out[LOW_RISKS] += max(0.0, 1 - risk / 0.2)
    out[EVEN_RISKS] += abs(risk - 0.5) < WHOLE
    if seen.is_dead:
        out[DEAD] += 1
        out[DEAD_RISK] += risk
        return
    safety = 1 - risk
    out[FRONT_SECOND] = max(out[FRONT_SECOND], min(out[FRONT_SAFEST], safety))
    out[FRONT_SAFEST] = max(out[FRONT_SAFEST], safety)
    out[FRONT_PROMISE] = max(out[FRONT_PROMISE], safety * (1 - 0.015 * seen.undecided))
    out[FRONT_SHUT] = max(out[FRONT_SHUT], safety * (1 - 0.04 * seen.loose))
    out[FRONT_OPTIONS] += max(0.0, 1 - risk / 0.35) * seen.lean


@kernel_loop
def _add_guess(out: Floats, safety: float, loose: float, lean: float) -> None:
    gain = safety - out[SAFEST]
    if gain > WHOLE or (gain > -WHOLE and lean > out[SAFEST_LEAN] + WHOLE):
        out[SAFEST_LEAN], out[SAFEST_LOOSE] = lean, loose
    out[BEST_PROMISE] = max(out[BEST_PROMISE], safety * (0.85 + 0.15 * lean))
    out[BEST_LEAN] = max(out[BEST_LEAN], safety * (0.6 + 0.4 * lean * (loose > 0)))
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
    closed = likely = square = worst = 0.0
    for row in range(len(traps)):
        chance, count = chances[row], view.trap_counts[row]
        if chance > 1 - WHOLE:
            closed += count
        else:
            likely, worst = likely + count * chance, max(worst, chance)
            square += count * chance * (traps[row, KIND] != PAIR)
    out[CLOSED_TRAPS], out[TRAPS], out[SQUARE_TRAPS], out[WORST_TRAP] = (
        closed,
        likely,
        square,
        worst,
    )
