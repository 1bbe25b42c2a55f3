"""A deeper look at close candidates: their likelier outcomes are scored in turn, not judged."""

import numpy as np

from ..compiled import Bools, Floats
from ..ladder import Depth, Effort
from . import features as f
from .endgame import solution_of
from .forecast import Forecast
from .scene import Scene
from .scoring import NARROW, Judge, Scores, score
from .survival import SURVIVAL

ALIKE = 1e-6  # the scores of mirror images differ by less, as a share
LEAST_CHANCE = 0.06  # of an outcome that is worth following


def deepened(
    scene: Scene, scores: Scores, judge: Judge, depth: Depth, trust: float
) -> tuple[int, float]:
    """The best candidate, and its chance of winning.

    The judge and the plain score err in different ways, and a blend does better than either.
    """
    ahead, worths = scores.ahead, scores.worths.copy()
    plain = Scores.of(ahead, SURVIVAL.worths(ahead)).totals ** (1 - trust)
    plain *= are_distinct(scores.totals)
    is_left = (ahead.features[:, f.UNDECIDED] > 0) & (ahead.chance >= LEAST_CHANCE)
    for _ in range(depth.outcomes):
        if (row := _most_telling(ahead, scores.totals**trust * plain, is_left, depth)) is None:
            break
        is_left[row] = False
        after = scene.showing(ahead.places[ahead.candidate[row]], ahead.number[row])
        if (worth := worth_of(after, judge, depth.effort)) is not None:
            worths[row] = worth
            scores = Scores.of(ahead, worths)
    best = int((scores.totals**trust * plain).argmax())
    return best, float(scores.totals[best])


def are_distinct(totals: Floats) -> Bools:
    """False for a candidate that is the mirror image of an earlier one."""
    firsts = (abs(totals - totals[:, None]) <= ALIKE * totals).argmax(axis=1)
    distinct: Bools = firsts == np.arange(len(totals))
    return distinct


def _most_telling(ahead: Forecast, totals: Floats, is_left: Bools, depth: Depth) -> int | None:
    """The likeliest outcome that is left to the leader, or to the rival that may best overtake it.

    Each such outcome may be misjudged, in proportion to its chance. None once the lead is safe.
    """
    leader, chances = totals.argmax(), ahead.chance * is_left
    variances = np.bincount(ahead.candidate, chances * chances)
    reach = depth.doubt * totals[leader] * np.sqrt(variances + variances[leader])
    hopes = reach / (totals[leader] - totals + ALIKE)
    hopes[leader] = 0
    if hopes[rival := hopes.argmax()] < 1:
        return None
    return int((chances * ((ahead.candidate == leader) | (ahead.candidate == rival))).argmax())


def worth_of(scene: Scene, judge: Judge, effort: Effort) -> float | None:
    """The chance of winning, by looking ahead. None for a scene that is too large."""
    if solution := solution_of(scene, effort):
        return solution.chance
    scores = score(scene, judge, breadth=NARROW)
    return float(scores.totals.max()) if scores else None
