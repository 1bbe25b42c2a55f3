"""A position summed up in a few dozen numbers, from which its worth is judged."""

import math
from typing import NamedTuple

from ..compiled import Floats, IntRows, Ints, kernel_loop
from .traps import PAIR, weigh_traps

NAMES = """
    undecided mines log_count loose density corners nooks
    safest second third safest_lean safest_loose best_promise best_lean
    safe safe_shut safe_narrow safe_wide safe_calm safe_lean safe_stall safe_territory safe_exposed
    frontier shore doubt shut_doubt low_risks even_risks dead dead_risk
    stuck_regions stuck_risk moving_share
    traps worst_trap square_traps closed_traps
""".split()  # noqa: SIM905
(
    UNDECIDED, MINES, LOG_COUNT, LOOSE, DENSITY, CORNERS, NOOKS,
    SAFEST, SECOND, THIRD, SAFEST_LEAN, SAFEST_LOOSE, BEST_PROMISE, BEST_LEAN,
    SAFE, SAFE_SHUT, SAFE_NARROW, SAFE_WIDE, SAFE_CALM, SAFE_LEAN, SAFE_STALL, SAFE_TERRITORY,
    SAFE_EXPOSED,
    FRONTIER, SHORE, DOUBT, SHUT_DOUBT, LOW_RISKS, EVEN_RISKS, DEAD, DEAD_RISK,
    STUCK_REGIONS, STUCK_RISK, MOVING_SHARE,
    TRAPS, WORST_TRAP, SQUARE_TRAPS, CLOSED_TRAPS,
) = range(len(NAMES))  # fmt: skip
FEATURES = len(NAMES)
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


@kernel_loop
def outlook(
    p: Floats, is_loose: Ints, around: IntRows, cell: int
) -> tuple[int, int, float, float, bool]:
    """A cell's undecided neighbours, and the loose ones among them; the chance that all of them
    are safe, and that its number is the least it is likely to be; whether it seems dead."""
    undecided, loose, calm, loose_calm, mines = 0, 0, 1.0, 1.0, 0.0
    for k in range(around.shape[1]):
        other = around[cell, k]
        if 0 < p[other] < 1:
            undecided += 1
            calm *= 1 - p[other]
            if is_loose[other]:
                loose += 1
                loose_calm *= 1 - p[other]
            else:
                mines += p[other]
    lean = loose_calm * (1 - (mines - math.floor(mines + WHOLE)))
    # A dead cell can show only one number: its block of nine holds a fixed number of mines.
    block = mines + p[cell]
    is_dead = not undecided or (not loose and abs(block - math.floor(block + 0.5)) < WHOLE)
    return undecided, loose, calm, lean, is_dead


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
        undecided, loose, calm, lean, is_dead = outlook(p, view.is_loose, view.around, cell)
        if view.is_loose[cell] and p[cell]:
            out[CORNERS] += undecided <= 3
            out[NOOKS] += undecided == 4
        elif p[cell]:
            _add_frontier_cell(out, p[cell], loose, is_dead)
        if not is_dead:
            _add_live_cell(out, 1 - p[cell], loose, calm, lean)
        if not is_dead or p[cell]:
            region = view.regions[cell]
            region_safety[region] = max(region_safety[region], 1 - p[cell])
    if out[LOOSE] > out[CORNERS] + out[NOOKS] and out[DENSITY]:
        calm = (1 - out[DENSITY]) ** 5.0  # any other loose cell, taken to lie on an edge
        for _ in range(2):
            _add_live_cell(out, 1 - out[DENSITY], 5, calm, calm)
    _add_regions(out, view.region_sizes, region_safety)
    _add_traps(out, view)


@kernel_loop
def _add_frontier_cell(out: Floats, risk: float, loose: int, is_dead: bool) -> None:
    out[FRONTIER] += 1
    out[SHORE] += loose > 0
    out[DOUBT if loose else SHUT_DOUBT] += risk * (1 - risk)
    out[LOW_RISKS] += max(0.0, 1 - risk / 0.2)
    out[EVEN_RISKS] += abs(risk - 0.5) < WHOLE
    out[DEAD] += is_dead
    out[DEAD_RISK] += is_dead * risk


@kernel_loop
def _add_live_cell(out: Floats, safety: float, loose: int, calm: float, lean: float) -> None:
    if safety == 1:
        out[SAFE] += 1
        out[SAFE_SHUT] += loose == 0
        out[SAFE_NARROW] += 0 < loose < 3
        out[SAFE_WIDE] += loose > 3
        out[SAFE_CALM] += calm
        out[SAFE_LEAN] += lean
        out[SAFE_STALL] *= 1 - 0.9 * lean
        out[SAFE_TERRITORY] += lean * loose
        out[SAFE_EXPOSED] += loose
        return
    if safety > out[SAFEST] - WHOLE and (safety > out[SAFEST] + WHOLE or lean > out[SAFEST_LEAN]):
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
        chance = chances[row]
        if chance > 1 - WHOLE:
            closed += 1
        else:
            likely, worst = likely + chance, max(worst, chance)
            square += chance * (traps[row, 8] != PAIR)
    out[CLOSED_TRAPS], out[TRAPS], out[SQUARE_TRAPS], out[WORST_TRAP] = (
        closed,
        likely,
        square,
        worst,
    )
