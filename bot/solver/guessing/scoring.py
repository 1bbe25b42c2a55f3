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

MOST_CANDIDATES = 12
WITHIN = 0.88  # of the best promise
DIGITS = 9  # equal scores reached by different sums differ after these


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


def score(scene: Scene, judge: Judge, only: Ints | None = None) -> Scores | None:
    """Scores the most promising cells, or `only` these. None if the scene is too large for it."""
    if not (layouts := layouts_of(scene)):
        return None
    seen, is_flip = survey(scene), False
    if (places := only) is None:
        constraints = scene.board.constraints
        places = forced_flip(constraints)
        if not len(places):
            places = pseudo_flip(constraints, seen.view.traps)
        if not (is_flip := len(places) > 0):
            places = _most_promising(seen.promise.round(DIGITS))
    ahead = forecast(scene, layouts, seen, places[:MOST_CANDIDATES])
    return Scores(places[:MOST_CANDIDATES], ahead, judge(ahead.features), is_flip)


def _most_promising(promise: Floats) -> Ints:
    places = np.flatnonzero(promise >= WITHIN * promise.max())
    return places[np.argsort(-promise[places], kind="stable")]
