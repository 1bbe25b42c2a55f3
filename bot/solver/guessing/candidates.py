"""Which cells are worth looking ahead from."""

from typing import NamedTuple

import numpy as np

from ..compiled import Floats, Ints, kernel_part
from ..constraints import Constraints
from .flips import forced_flip, pseudo_flip
from .safest import TIE
from .views import Survey

SAFETY_MARGIN = 1.6  # a cell may fall this many times as far short in safety as in promise


class Breadth(NamedTuple):
    """How many candidates there may be."""

    frontier: int
    loose: int  # they are much alike, and would crowd out the frontier
    margin: float  # below the most promising cell, as a share


@kernel_part
def guesses(constraints: Constraints, seen: Survey, breadth: Breadth) -> tuple[Ints, bool]:
    """The cells of a coin flip, and True; or else the most promising cells."""
    flip = forced_flip(constraints)[: breadth.frontier]
    if not len(flip):
        flip = pseudo_flip(constraints, seen.now.traps)
    if len(flip):
        return flip, True
    frontier, loose, margin = breadth
    is_loose, promise = seen.now.is_loose, seen.promise
    ranked, count, last_loose = _good_ones(seen.now.p, promise, margin), 0, np.inf
    for cell in ranked:
        if not is_loose[cell] and frontier:
            ranked[count], count, frontier = cell, count + 1, frontier - 1
        elif is_loose[cell] and loose and promise[cell] < last_loose - TIE:  # one of each kind
            ranked[count], count, loose, last_loose = cell, count + 1, loose - 1, promise[cell]
    return ranked[:count], False


@kernel_part
def _good_ones(p: Floats, promise: Floats, margin: float) -> Ints:
    """Those that come near to the most promising cell, in promise or in safety. Best first."""
    ranked, count, best = np.empty(len(promise), np.int64), 0, 0
    for cell in range(len(promise)):
        best = cell if promise[cell] > promise[best] + TIE else best
    least_promise = (1 - margin) * promise[best]
    least_safety = (1 - SAFETY_MARGIN * margin) * (1 - p[best])
    for cell in range(len(promise)):
        if promise[cell] and (promise[cell] >= least_promise or 1 - p[cell] > least_safety - TIE):
            at = count
            while at and promise[ranked[at - 1]] < promise[cell] - TIE:
                ranked[at], at = ranked[at - 1], at - 1
            ranked[at], count = cell, count + 1
    return ranked[:count]
