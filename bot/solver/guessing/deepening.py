"""A deeper look at close candidates: their likelier outcomes are scored in turn, not judged."""

import math

import numpy as np

from ..compiled import Bools, Floats, Ints, kernel
from ..constraints import NONE
from ..ladder import Depth, Effort
from . import features as f
from .endgame import solution_of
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
    is_followed = (ahead.features[:, f.UNDECIDED] > 0) & (ahead.chance >= LEAST_CHANCE)
    chances_left = ahead.chance * is_followed
    for _ in range(depth.outcomes):
        blend = scores.totals**trust * plain
        if (row := _most_telling(blend, ahead.candidate, chances_left, depth.doubt)) == NONE:
            break
        chances_left[row] = 0
        after = scene.showing(ahead.places[ahead.candidate[row]], ahead.number[row])
        if (worth := worth_of(after, judge, depth.effort)) is not None:
            worths[row] = worth
            scores = Scores.of(ahead, worths)
    best = int((scores.totals**trust * plain).argmax())
    return best, float(scores.totals[best])


@kernel
def are_distinct(totals: Floats) -> Bools:
    """False for a candidate that is the mirror image of an earlier one."""
    distinct = np.empty(len(totals), np.bool_)
    for i, total in enumerate(totals):
        distinct[i] = True
        for earlier in totals[:i]:
            distinct[i] &= abs(earlier - total) > ALIKE * earlier
    return distinct


@kernel
def _most_telling(totals: Floats, candidates: Ints, chances: Floats, doubt: float) -> int:
    """The likeliest outcome that is left to the leader, or to the rival that may best overtake it.

    Each such outcome may be misjudged, in proportion to its chance. NONE once the lead is safe.
    """
    leader, variances, hopes = totals.argmax(), np.zeros(len(totals)), np.zeros(len(totals))
    for row, candidate in enumerate(candidates):
        variances[candidate] += chances[row] * chances[row]
    for i, total in enumerate(totals):
        reach = doubt * totals[leader] * math.sqrt(variances[i] + variances[leader])
        hopes[i] = 0.0 if i == leader else reach / (totals[leader] - total + ALIKE)
    rival, likeliest, most = hopes.argmax(), NONE, 0.0
    for row, candidate in enumerate(candidates):
        if candidate in (leader, rival) and chances[row] > most:
            likeliest, most = row, chances[row]
    return likeliest if hopes[rival] >= 1 else NONE


def worth_of(scene: Scene, judge: Judge, effort: Effort) -> float | None:
    """The chance of winning, by looking ahead. None for a scene that is too large."""
    if solution := solution_of(scene, effort):
        return solution.chance
    scores = score(scene, judge, breadth=NARROW)
    return float(scores.totals.max()) if scores else None
