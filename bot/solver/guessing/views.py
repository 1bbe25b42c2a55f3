"""A scene as the features see it, and the cells in it that are worth a closer look."""

from typing import NamedTuple

import numpy as np

from ..compiled import Bools, Floats, IntRows, Ints, at, ints, kernel_loop, kernel_part, kernel_step
from ..constraints import NONE
from .layouts import Layouts
from .outcomes import OUTCOMES
from .outlook import View, outlook
from .traps import FAINT, KIND, weigh_traps

NOOK = 4  # a loose cell with more undecided neighbours is taken to be like any other
TRAP_CREDIT, LEAN_CREDIT, DEAD_DOUBT = 0.5, 0.15, 0.9


class Survey(NamedTuple):
    now: View
    notable: Ints  # the frontier, safe cells, and loose cells in nooks and corners
    promise: Floats  # a rough score for opening each cell; 0 for one that is no different


@kernel_part
def survey(around: IntRows, numbers: Ints, p_mine: Floats, loose: Bools, table: IntRows) -> Survey:
    """`table` has the board's traps."""
    p, size = p_mine.copy(), len(p_mine)
    p[-1] = 1.0
    is_open, is_loose = ints(size, 0), ints(size, 0)
    for cell in range(size - 1):
        is_open[cell], is_loose[cell] = numbers[cell] != NONE, loose[cell]
    chances = np.empty(len(table))
    weigh_traps(table, p, is_open, around, chances)
    traps, credit = _likely_traps(table, chances, size)
    view = View(p, is_open, is_loose, traps, chances, around)
    notable, promise = np.empty(size, np.int64), np.zeros(size)
    return Survey(view, notable[: _rate_cells(view, credit, notable, promise)], promise)


@kernel_part
def spare_view(now: View) -> View:
    """Space for `opened_view`."""
    p, is_open, is_loose, traps, _, around = now
    p, is_open, is_loose, chances = p.copy(), is_open.copy(), is_loose.copy(), np.empty(len(traps))
    return View(p, is_open, is_loose, traps.copy(), chances, around)


@kernel_step
def opened_view(now: View, opened: int, spare: View) -> tuple[View, float, int]:
    """One more cell is open in it, and it has only the traps that its number may change much.

    Also the chances of the others, which lie among loose cells, and the loose cells on an edge.
    """
    p, is_open, is_loose, traps, chances, around = spare
    padding, edges, far, count = len(around) - 1, 0, 0.0, 0
    for cell in range(len(p)):
        p[cell], is_open[cell], is_loose[cell] = now.p[cell], now.is_open[cell], now.is_loose[cell]
    is_open[opened], is_loose[opened] = 1, 0
    for cell in around[opened]:
        is_loose[cell] = 0
    for cell in range(padding):
        if is_loose[cell]:
            edges += max(around[cell, 0], around[cell, 7]) == padding
    is_loose[padding] = 1
    for row in range(len(traps)):
        is_far = 1
        for k in range(8):
            is_far &= is_loose[at(now.traps[row, k])]
        if is_far:
            far += now.trap_chances[row]
        else:
            for k in range(KIND + 1):
                traps[count, k] = now.traps[row, k]
            count += 1
    is_loose[padding] = 0
    view = View(p, is_open, is_loose, traps[:count], chances, around)
    return view, far, edges


@kernel_step
def most_notable(seen: Survey, layouts: Layouts) -> int:
    """After one more cell, which can leave every loose cell safe if few mines remain for them."""
    loose = len(layouts.loose)
    new = loose if layouts.left[-1] < OUTCOMES else min(loose, len(layouts.cells) + 24)
    return len(seen.notable) + new


@kernel_step
def list_notable(
    seen: Survey, layouts: Layouts, then: View, opened: int, density: float, out: Ints
) -> int:
    """The notable cells of a foreseen view, but for new nooks. Returns how many."""
    (now, notable, _), p, count = seen, then.p, 0
    are_loose_safe = density == 0
    for cell in notable:
        if cell != opened and p[cell] < 1 and not (are_loose_safe and then.is_loose[cell]):
            out[count], count = cell, count + 1
    for cell in then.around[opened]:
        if now.is_loose[cell] and p[cell] < 1:
            count = _add_once(out, count, cell)
    for cell in layouts.loose[: len(layouts.loose) * are_loose_safe]:
        if then.is_loose[cell] and count < len(out):
            out[count], count = cell, count + 1
    return count


@kernel_step
def add_nooks(now: View, layouts: Layouts, then: View, opened: int, out: Ints, count: int) -> int:
    """Without them the network would judge a position one way when foreseen, and another later."""
    p = then.p
    for cells in (layouts.cells, then.around[opened]):
        for cell in cells:
            is_newly_settled = p[cell] != now.p[cell] and p[cell] * (1 - p[cell]) == 0
            for k in range(8 if is_newly_settled else 0):
                other = then.around[cell, k]
                if then.is_loose[other] and p[other] < 1 and _undecided_around(then, other) <= NOOK:
                    count = _add_once(out, count, other)
    return count


@kernel_step
def _add_once(cells: Ints, count: int, cell: int) -> int:
    for i in range(count):
        if cells[i] == cell:
            return count
    if count < len(cells):
        cells[count], count = cell, count + 1
    return count


@kernel_step
def _undecided_around(view: View, cell: int) -> int:
    undecided = 0
    for k in range(8):
        risk = view.p[at(view.around[at(cell), k])]
        undecided += (risk > 0) & (risk < 1)
    return undecided


@kernel_part
def _likely_traps(table: IntRows, chances: Floats, size: int) -> tuple[IntRows, Floats]:
    """With each cell's credit: a mine that would have cost a 50/50 anyway is only half a loss.

    Their chances move to the front.
    """
    credit, traps, count = np.zeros(size), np.empty(table.shape, np.int64), 0
    for row in range(len(table)):
        chance = chances[row]
        if chance > FAINT:
            for k in range(KIND + 1):
                traps[count, k] = table[row, k]
            for k in range(8):
                credit[table[row, k]] += TRAP_CREDIT * chance
            chances[count], count = chance, count + 1
    return traps[:count], credit


@kernel_loop
def _rate_cells(view: View, credit: Floats, notable: Ints, promise: Floats) -> int:
    """Returns how many are notable."""
    p, is_open, is_loose, around = view.p, view.is_open, view.is_loose, view.around
    count = kinds_met = 0
    for cell in range(len(p) - 1):
        if is_open[cell] or p[cell] == 1:
            continue
        undecided, loose = _undecided_around(view, cell), 0
        for k in range(8):
            loose += is_loose[at(around[cell, k])]
        if not is_loose[cell] or undecided <= NOOK:
            notable[count], count = cell, count + 1
        elif loose == undecided:
            if kinds_met >> loose & 1:
                continue
            kinds_met |= 1 << loose
        seen, safety = outlook(view, cell), (1 - p[cell]) * (1 + credit[cell])
        bonus = DEAD_DOUBT if seen.is_dead else 1 + LEAN_CREDIT * seen.lean
        promise[cell] = min(safety, 1.0) * bonus
    return count
