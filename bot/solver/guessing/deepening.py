"""A deeper look at close candidates: their likelier outcomes are scored in turn, not judged."""

import numpy as np

from ..compiled import Floats
from ..ladder import Depth
from . import features as f
from .endgame import solution_of
from .scene import Scene
from .scoring import NARROW, Judge, Scores, score
from .survival import SURVIVAL

TRUST = 0.7  # the judge's share of the last word
MOST_SAFE = 2  # an outcome with more safe cells than this is left to the judge


def deepened(scene: Scene, scores: Scores, judge: Judge, depth: Depth) -> tuple[int, float]:
    """The best candidate, and its chance of winning."""
    plain = Scores.of(scores.ahead, SURVIVAL.worths(scores.ahead)).totals ** (1 - TRUST)
    close = close_ones(scores.totals**TRUST * plain, depth.width, depth.margin)
    if len(close) > 1:
        scores = _followed(scene, scores, close, judge, depth)
    best = max(close, key=(scores.totals**TRUST * plain).__getitem__)
    return best, float(scores.totals[best])


def close_ones(totals: Floats, most: int, margin: float) -> list[int]:
    """Best first. Cells with the very same score are mirror images, of which one is enough."""
    scores: list[float] = totals.tolist()
    ranked = sorted(set(scores), reverse=True)[:most]
    return [scores.index(total) for total in ranked if total >= (1 - margin) * ranked[0]]


def _followed(scene: Scene, scores: Scores, close: list[int], judge: Judge, depth: Depth) -> Scores:
    if not depth.moves:
        return scores
    ahead, worths = scores.ahead, scores.worths.copy()
    is_open = (ahead.features[:, f.UNDECIDED] > 0) & (ahead.features[:, f.SAFE] <= MOST_SAFE)
    for row in np.flatnonzero(is_open & (ahead.chance >= depth.least_chance)):
        if ahead.candidate[row] in close:
            after = scene.showing(ahead.places[ahead.candidate[row]], ahead.number[row])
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
    if not (scores := score(scene, judge, breadth=NARROW)):
        return None
    close = close_ones(scores.totals, depth.width, depth.margin)
    return float(_followed(scene, scores, close, judge, depth).totals[close].max())
