"""Scores guesses by what they lead to: the sum, over a cell's numbers, of chance times worth."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..compiled import Floats, Ints, ints, kernel
from .candidates import Breadth
from .forecast import ANY, Forecast, forecast
from .safest import TIE
from .scene import Scene

WIDE, MODEST, NARROW = Breadth(16, 5, 0.1), Breadth(12, 3, 0.06), Breadth(7, 2, 0.07)


class Judge(NamedTuple):
    worths: Callable[[Forecast], Floats]  # of each row
    sees_patches: bool


class Scores(NamedTuple):
    ahead: Forecast
    worths: Floats  # of each row of `ahead`
    totals: Floats  # of each candidate

    @classmethod
    def of(cls, ahead: Forecast, worths: Floats) -> "Scores":
        return cls(ahead, worths, _totals(len(ahead.places), ahead.candidate, ahead.chance, worths))


def score(scene: Scene, judge: Judge, only: Ints = ANY, breadth: Breadth = WIDE) -> Scores | None:
    """Scores the most promising cells, or `only` these. None if the scene is too large for it."""
    ahead = forecast(scene, breadth, only, judge.sees_patches)
    return ahead and Scores.of(ahead, judge.worths(ahead))


@kernel
def _totals(count: int, candidates: Ints, chances: Floats, worths: Floats) -> Floats:
    """A dead cell, which can show only one number, is a last resort."""
    totals, outcomes = np.zeros(count), ints(count, 0)
    for row, candidate in enumerate(candidates):
        totals[candidate] += chances[row] * worths[row]
        outcomes[candidate] += 1
    for i in range(count):
        is_passed_over = outcomes[i] == 1 and len(candidates) > count
        totals[i] = 0.0 if is_passed_over else np.rint(totals[i] / TIE) * TIE
    return totals
