"""A deeper look at close candidates: their likelier outcomes are scored in turn, not judged."""

import numpy as np

from ..compiled import Floats
from ..ladder import Depth
from . import features as f
from .endgame import solution_of
from .scene import Scene
from .scoring import NARROW, Judge, Scores, score
from .survival import survival

MOST_SAFE = 2  # an outcome with more safe cells than this is left to the judge


def deepened(
    scene: Scene, scores: Scores, judge: Judge, depth: Depth, trust: float
) -> tuple[int, float]:
    """The best candidate, and its chance of winning.

    The judge and the plain score err in different ways, and a blend wins more than either.
    """
    plain = Scores.of(scores.ahead, survival(scores.ahead.features)).totals ** (1 - trust)
    close = _close_ones(scores.totals**trust * plain, depth)
    if len(close) > 1:
        scores = _followed(scene, scores, close, judge, depth)
    best = max(close, key=(scores.totals**trust * plain).__getitem__)
    return best, float(scores.totals[best])


def _close_ones(totals: Floats, depth: Depth) -> list[int]:
    """Cells with the very same score are mirror images, of which one is enough."""
    scores: list[float] = totals.tolist()
    ranked = sorted(set(scores), reverse=True)[: depth.width]
    return [scores.index(total) for total in ranked if total >= (1 - depth.margin) * ranked[0]]


def _followed(scene: Scene, scores: Scores, close: list[int], judge: Judge, depth: Depth) -> Scores:
    if not depth.moves:
        return scores
    ahead, worths = scores.ahead, scores.worths.copy()
    is_open = (ahead.features[:, f.UNDECIDED] > 0) & (ahead.features[:, f.SAFE] <= MOST_SAFE)
    for row in np.flatnonzero(is_open & (ahead.chance >= depth.least_chance)):
        if ahead.candidate[row] in close:
            after = scene.showing(scores.ahead.places[ahead.candidate[row]], ahead.number[row])
            least = depth.least_chance / ahead.chance[row]
            worth = worth_of(
                after, judge, depth._replace(moves=depth.moves - 1, least_chance=least)
            )
            worths[row] = worths[row] if worth is None else worth
    return Scores.of(ahead, worths)


def worth_of(scene: Scene, judge: Judge, depth: Depth) -> float | None:
    """The chance of winning, by looking ahead. None for a scene that is too large."""
    if solution := solution_of(scene, depth.effort):
        return solution.chance
    safe = scene.safe
    scores = score(scene, judge, safe[: NARROW.frontier]) if len(safe) else None
    if scores and len(scores.ahead.chance) > len(
        scores.ahead.places
    ):  # a safe cell can tell something
        close = [int(scores.totals.argmax())]
    elif scores := score(scene, judge, breadth=NARROW):
        close = _close_ones(scores.totals, depth)
    else:
        return None
    return float(_followed(scene, scores, close, judge, depth).totals[close].max())
