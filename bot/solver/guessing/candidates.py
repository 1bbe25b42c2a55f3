"""Which cells are worth looking ahead from."""

from typing import NamedTuple

import numpy as np

from ..compiled import Floats, Ints, kernel_part
from ..constraints import Constraints
from .flips import forced_flip, pseudo_flip
from .safest import TIE
from .views import Survey

SAFE_ENOUGH, PROMISING_ENOUGH = 0.84, 0.9  # as shares of the best


class Breadth(NamedTuple):
    """The most candidates. Loose cells are much alike, and would crowd out the frontier."""

    frontier: int
    loose: int


@kernel_part
def guesses(constraints: Constraints, seen: Survey, breadth: Breadth) -> tuple[Ints, bool]:
    """The cells of a coin flip, and True; or else the most promising cells."""
    flip = forced_flip(constraints)[: breadth.frontier]
    if not len(flip):
        flip = pseudo_flip(constraints, seen.now.traps)
    if len(flip):
        return flip, True
    p, is_loose, promise = seen.now.p, seen.now.is_loose, seen.promise
    ranked, count = _by_promise(promise), 0
    least_promise = PROMISING_ENOUGH * promise[ranked[0]]
    least_safety = SAFE_ENOUGH * (1 - p[ranked[0]])
    frontier, loose = breadth
    for cell in ranked:
        is_good = promise[cell] >= least_promise or 1 - p[cell] > least_safety - TIE
        if is_good and (loose if is_loose[cell] else frontier):
            ranked[count], count = cell, count + 1
            frontier, loose = frontier - 1 + is_loose[cell], loose - is_loose[cell]
    return ranked[:count], False


@kernel_part
def _by_promise(promise: Floats) -> Ints:
    """The cells that have any, best first."""
    ranked, count = np.empty(len(promise), np.int64), 0
    for cell in range(len(promise)):
        if promise[cell]:
            at = count
            while at and promise[ranked[at - 1]] < promise[cell] - TIE:
                ranked[at], at = ranked[at - 1], at - 1
            ranked[at], count = cell, count + 1
    return ranked[:count]
