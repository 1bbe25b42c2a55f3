"""What one guess or another would lead to, so that a choice between them can be explained."""

from typing import NamedTuple

import numpy as np

from ..game.position import Position
from ..game.rules import Cell
from .analysis import Analysis
from .board import Board
from .guessing import features as f
from .guessing.endgame import chance_after, solution_of
from .guessing.pockets import parts_of
from .guessing.scene import Scene
from .guessing.scoring import score
from .guessing.survival import SURVIVAL
from .ladder import BEST


class Prospect(NamedTuple):
    cell: Cell
    is_dead: bool  # it can show only one number
    progress: float  # the chance that it is safe and that the next move is no guess
    win_chance: float | None  # with perfect play after it


def prospect_of(position: Position, analysis: Analysis, cell: Cell) -> Prospect | None:
    """None unless the cell is undecided, the analysis exact, and the position small enough."""
    if not analysis.exact or position.total is None or cell in analysis.safe | analysis.mines:
        return None
    scene = Scene.of(Board.of(position, position.total))
    place = scene.board.place_of(cell)
    if not (scores := score(scene, SURVIVAL, np.array([place]))):
        return None
    chances, features = scores.ahead.chance, scores.ahead.features
    progress = chances[(features[:, f.SAFE] > 0) | (features[:, f.UNDECIDED] == 0)].sum()
    chance = analysis.win_chance and _after(scene, place, analysis.win_chance)
    return Prospect(cell, len(chances) == 1, float(progress), chance)


def _after(scene: Scene, place: int, win_chance: float) -> float | None:
    """A guess changes the chance of its own part of the board, and of no other."""
    effort = BEST.effort
    (part,) = (part for part in parts_of(scene) if place in part.undecided)
    best, own = solution_of(part, effort), chance_after(part, place, effort)
    return win_chance * own / best.chance if best and own else None
