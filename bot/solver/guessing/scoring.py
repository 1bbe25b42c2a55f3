"""Scores guesses by what they lead to: the sum, over a cell's numbers, of chance times worth."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..compiled import FloatRows, Floats, Ints
from .flips import forced_flip, pseudo_flip
from .forecast import Forecast, forecast
from .layouts import layouts_of
from .scene import Scene
from .views import survey

Judge = Callable[[FloatRows], Floats]  # the worth of each row of features

SAFE_ENOUGH, PROMISING_ENOUGH = 0.84, 0.9  # as shares of the best
DIGITS = 9  # equal scores reached by different sums differ after these


class Breadth(NamedTuple):
    """The most candidates. Loose cells are much alike, and would crowd out the frontier."""

    frontier: int
    loose: int


WIDE, NARROW = Breadth(16, 5), Breadth(7, 2)


class Scores(NamedTuple):
    places: Ints
    ahead: Forecast
    worths: Floats  # of each row of `ahead`
    is_flip: bool

    @property
    def totals(self) -> Floats:
        """A dead cell, which can show only one number, is a last resort."""
        totals = np.bincount(
            self.ahead.candidate, self.ahead.chance * self.worths, len(self.places)
        )
        is_live = np.bincount(self.ahead.candidate, None, len(self.places)) > 1
        return np.asarray(totals * is_live if is_live.any() else totals, float).round(DIGITS)


def score(
    scene: Scene, judge: Judge, only: Ints | None = None, breadth: Breadth = WIDE
) -> Scores | None:
    """Scores the most promising cells, or `only` these. None if the scene is too large for it."""
    if not (layouts := layouts_of(scene)):
        return None
    seen, is_flip = survey(scene), False
    if (places := only) is None:
        constraints = scene.board.constraints
        places = forced_flip(constraints)[: breadth.frontier]
        if not len(places):
            places = pseudo_flip(constraints, seen.view.traps)
        if not (is_flip := len(places) > 0):
            places = _candidates(scene, seen.promise.round(DIGITS), breadth)
    ahead = forecast(scene, layouts, seen, places)
    return Scores(places, ahead, judge(ahead.features), is_flip)


def _candidates(scene: Scene, promise: Floats, breadth: Breadth) -> Ints:
    (places,) = promise.nonzero()
    places = places[(-promise[places]).argsort(kind="stable")]
    safety = (1 - scene.p_mine[places]).round(DIGITS)
    is_promising = promise[places] >= PROMISING_ENOUGH * promise[places[0]]
    places = places[is_promising | (safety >= SAFE_ENOUGH * safety[0])]
    is_loose = scene.tally.is_loose[places]
    return np.append(places[~is_loose][: breadth.frontier], places[is_loose][: breadth.loose])
