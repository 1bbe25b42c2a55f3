"""Which cells are worth looking ahead from."""

from typing import NamedTuple

import numpy as np

from ..compiled import Floats, Ints, kernel_loop, kernel_part
from ..constraints import NONE, Constraints
from .flips import forced_flip, pseudo_flip
from .views import Survey

SAFE_ENOUGH, PROMISING_ENOUGH = 0.84, 0.9  # as shares of the best
TIE = 1e-9  # equal scores reached by different sums differ in their last digits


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
    p, is_loose, promise = seen.now.p, seen.now.is_loose, seen.promise.copy()
    for cell in range(len(p)):
        promise[cell] *= p[cell] > 0
    places, room = np.empty(breadth.frontier + breadth.loose, np.int64), np.empty(2, np.int64)
    room[0], room[1], count = breadth.frontier, breadth.loose, 0
    best = most_promising(promise)
    for cell in range(len(p)):
        is_promising = promise[cell] >= PROMISING_ENOUGH * seen.promise[best]
        promise[cell] *= is_promising or 1 - p[cell] >= SAFE_ENOUGH * (1 - p[best])
    while count < len(places) and best != NONE:
        promise[best], places[count] = 0.0, best
        count += room[is_loose[best]] > 0
        room[is_loose[best]] -= 1
        best = most_promising(promise)
    return places[:count], False


@kernel_loop
def most_promising(promise: Floats) -> int:
    """NONE if all are 0."""
    best, highest = NONE, 0.0
    for cell in range(len(promise)):
        if promise[cell] > highest + TIE:
            best, highest = cell, promise[cell]
    return best
