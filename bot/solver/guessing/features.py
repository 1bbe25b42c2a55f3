"""A position summed up in a few numbers, from which its worth is judged."""

from ..compiled import Floats, Ints, kernel_loop, kernel_step
from .outlook import WHOLE, View, outlook
from .traps import weigh_traps

FEATURES = 14
(
    # The whole board. Its edges are counted in loose cells.
    UNDECIDED, MINES, LOG_COUNT, LOOSE, DENSITY, EDGES,
    # The live cells: how many are safe, and the safety of the best guesses.
    SAFE, SAFEST, SECOND, THIRD,
    # The 50/50s to come; the last, those among loose cells alone.
    TRAPS, WORST_TRAP, CLOSED_TRAPS, FAR_TRAPS,
) = range(FEATURES)  # fmt: skip


@kernel_loop
def describe(view: View, cells: Ints, out: Floats) -> None:
    """Adds to `out`, which holds the totals, what these cells and the traps show."""
    plain = out[LOOSE]  # the loose cells that are not among these
    for cell in cells:
        safety = 1 - view.p[cell]
        plain -= view.is_loose[cell]
        if safety <= out[THIRD] or outlook(view, cell).is_dead:
            continue
        if safety == 1:
            out[SAFE] += 1
        else:
            _add_guess(out, safety)
    for _ in range(min(int(plain), 2)):
        _add_guess(out, 1 - out[DENSITY])
    _add_traps(out, view)


@kernel_step
def _add_guess(out: Floats, safety: float) -> None:
    out[THIRD] = max(out[THIRD], min(out[SECOND], safety))
    out[SECOND] = max(out[SECOND], min(out[SAFEST], safety))
    out[SAFEST] = max(out[SAFEST], safety)


@kernel_step
def _add_traps(out: Floats, view: View) -> None:
    traps, chances = view.traps, view.trap_chances
    weigh_traps(traps, view.p, view.is_open, view.around, chances)
    closed = likely = worst = 0.0
    for row in range(len(traps)):
        if chances[row] > 1 - WHOLE:
            closed += 1
        else:
            likely, worst = likely + chances[row], max(worst, chances[row])
    out[CLOSED_TRAPS], out[TRAPS], out[WORST_TRAP] = closed, likely, worst
