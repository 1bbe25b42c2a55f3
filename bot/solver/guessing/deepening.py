"""A deeper look at close candidates: their likelier outcomes are scored in turn, not judged."""

import numpy as np

from ..compiled import Floats
from ..ladder import Depth
from . import features as f
from .endgame import solution_of
from .scene import Scene
from .scoring import NARROW, Judge, Scores, score
from .survival import SURVIVAL

MOST_SAFE = 2  # an outcome with more safe cells than this is left to the judge
ALIKE = 1e-6  # the scores of mirror images differ by less, as a share


def deepened(
    scene: Scene, scores: Scores, judge: Judge, depth: Depth, trust: float
) -> tuple[int, float]:
    """The best candidate, and its chance of winning.

    The judge and the plain score err in different ways, and a blend wins more than either.
    """
    plain = Scores.of(scores.ahead, SURVIVAL.worths(scores.ahead)).totals ** (1 - trust)
    close = close_ones(scores.totals**trust * plain, depth.width, depth.margin)
    if len(close) > 1 and depth.moves:
        scores = _followed(scene, scores, close, judge, depth)
    best = max(close, key=(scores.totals**trust * plain).__getitem__)
    return best, float(scores.totals[best])


def close_ones(totals: Floats, most: int, margin: float) -> list[int]:
    """Best first. Of cells that are mirror images of each other, the first is enough."""
    close: list[int] = []
    scores, least = totals.copy(), (1 - margin) * totals.max()
    while len(close) < most and (top := scores.max()) >= least:
        is_alike = scores >= (1 - ALIKE) * top
        close.append(int(is_alike.argmax()))
        scores[is_alike] = -1
    return close


def _followed(scene: Scene, scores: Scores, close: list[int], judge: Judge, depth: Depth) -> Scores:
    ahead, worths = scores.ahead, scores.worths.copy()
    is_open = (ahead.features[:, f.UNDECIDED] > 0) & (ahead.features[:, f.SAFE] <= MOST_SAFE)
    for row in np.flatnonzero(is_open & (ahead.chance >= depth.least_chance)).tolist():
        if (candidate := ahead.candidate.item(row)) in close:
            after = scene.showing(ahead.places.item(candidate), ahead.number.item(row))
            least = depth.least_chance / ahead.chance.item(row)
            further = depth._replace(moves=depth.moves - 1, least_chance=least)
            if (worth := worth_of(after, judge, further)) is not None:
                worths[row] = worth
    return Scores.of(ahead, worths)


def worth_of(scene: Scene, judge: Judge, depth: Depth) -> float | None:
    """The chance of winning, by looking ahead. None for a scene that is too large."""
    if solution := solution_of(scene, depth.effort):
        return solution.chance
    if not (scores := score(scene, judge, breadth=NARROW)):
        return None
    if not depth.moves:
        return float(scores.totals.max())
    close = close_ones(scores.totals, depth.width, depth.margin)
    return float(_followed(scene, scores, close, judge, depth).totals[close].max())
