"""A deeper look at close candidates: their likelier outcomes are scored in turn, not judged."""

from typing import NamedTuple

import numpy as np

from ..compiled import Floats, Ints
from . import features as f
from .endgame import Effort, solution_of
from .scene import Scene
from .scoring import NARROW, Judge, Scores, score
from .survival import survival

QUICK_ENDGAME = Effort(300, 300_000)
TRUST = 0.6  # the judge's share of the last word
MOST_SAFE = 2  # an outcome with more safe cells than this is left to the judge


class Depth(NamedTuple):
    moves: int  # beyond the guess itself
    width: int  # the candidates followed
    margin: float  # within which of the best score they must be, as a share of it
    least_chance: float  # of reaching a position that is worth following


def deepened(scene: Scene, scores: Scores, judge: Judge, depth: Depth) -> tuple[int, float]:
    """The best candidate, and its chance of winning.

    The judge and the plain score err in different ways, and a blend wins more than either.
    """
    plain = scores._replace(worths=survival(scores.ahead.features)).totals ** (1 - TRUST)
    close = _close_ones(scores.totals**TRUST * plain, depth)
    if len(close) > 1:
        scores = _followed(scene, scores, close, judge, depth)
    totals = scores.totals
    best = int(close[(totals**TRUST * plain)[close].argmax()])
    return best, float(totals[best])


def _close_ones(totals: Floats, depth: Depth) -> Ints:
    """Cells with the very same score are mirror images, of which one is enough."""
    ranked: Ints = np.unique(-totals, return_index=True)[1][: depth.width]
    return ranked[: np.count_nonzero(totals[ranked] >= (1 - depth.margin) * totals.max())]


def _followed(scene: Scene, scores: Scores, close: Ints, judge: Judge, depth: Depth) -> Scores:
    if not depth.moves:
        return scores
    ahead, worths = scores.ahead, scores.worths.copy()
    is_open = (ahead.features[:, f.UNDECIDED] > 0) & (ahead.features[:, f.SAFE] <= MOST_SAFE)
    for row in np.flatnonzero(is_open & (ahead.chance >= depth.least_chance)):
        if ahead.candidate[row] in close:
            after = scene.showing(scores.places[ahead.candidate[row]], ahead.number[row])
            least = depth.least_chance / ahead.chance[row]
            worth = worth_of(
                after, judge, depth._replace(moves=depth.moves - 1, least_chance=least)
            )
            worths[row] = worths[row] if worth is None else worth
    return scores._replace(worths=worths)


def worth_of(scene: Scene, judge: Judge, depth: Depth) -> float | None:
    """The chance of winning, by looking ahead. None for a scene that is too large."""
    if solution := solution_of(scene, QUICK_ENDGAME):
        return solution.chance
    safe = scene.safe
    scores = score(scene, judge, safe[: NARROW.frontier]) if len(safe) else None
    if scores and len(scores.ahead.chance) > len(scores.places):  # a safe cell can tell something
        close = np.array([scores.totals.argmax()])
    elif scores := score(scene, judge, breadth=NARROW):
        close = _close_ones(scores.totals, depth)
    else:
        return None
    return float(_followed(scene, scores, close, judge, depth).totals[close].max())
