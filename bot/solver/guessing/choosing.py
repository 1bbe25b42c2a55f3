"""The ways to choose a guess. Each gives None where it has nothing to say."""

import math

import numpy as np

from ..constraints import NONE, UNKNOWN
from ..ladder import Depth, Effort
from .choice import Basis, Choice
from .deepening import deepened
from .endgame import solution_of
from .network.value import learned
from .pockets import parts_of
from .safest import safest_place
from .scene import Scene
from .scoring import MODEST, score
from .survival import SURVIVAL


def safest(scene: Scene) -> Choice:
    risks = np.where(scene.tally.known == UNKNOWN, scene.p_mine, np.nan)
    return Choice(safest_place(risks, *scene.board.level[:2]), "safest")


def perfect(scene: Scene, effort: Effort) -> Choice | None:
    """If the board, or a pocket of it, can be solved."""
    solutions = [solution_of(part, effort) for part in parts_of(scene)]
    place = next((s.place for s in solutions if s and s.place != NONE), NONE)
    if all(solutions):
        return Choice(place, "endgame", math.prod(s.chance for s in solutions if s))
    return None if place == NONE else Choice(place, "pocket")


def by_survival(scene: Scene) -> Choice | None:
    if not (scores := score(scene, SURVIVAL, breadth=MODEST)):
        return None
    place = int(scores.ahead.places[scores.totals.argmax()])
    return Choice(place, "coin_flip" if scores.ahead.is_flip else "lookahead")


def by_learned_value(scene: Scene, depth: Depth, trust: float) -> Choice | None:
    if not (scores := score(scene, learned())):
        return None
    best, estimate = deepened(scene, scores, learned(), depth, trust)
    basis: Basis = "coin_flip" if scores.ahead.is_flip else "lookahead"
    return Choice(int(scores.ahead.places[best]), basis, None, estimate)
