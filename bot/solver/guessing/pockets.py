"""A sealed pocket is a region with a fixed number of mines and no loose cell. Nothing elsewhere
can bear on it, so it is a game of its own."""

import numpy as np

from ..board import Board
from ..compiled import Bools
from ..constraints import NONE, SAFE
from .scene import Scene, regions_of

MOST_POCKETS = 12  # each costs a copy of the board; any more stay with the rest


def parts_of(scene: Scene) -> list[Scene]:
    """The pockets, and last the rest of the board."""
    board, counted, census = scene.board, scene.tally, scene.tally.census
    is_fixed = census.count_bounds[1:] == census.count_bounds[:-1] + 1
    if not is_fixed.any():
        return [scene]
    regions, count = regions_of(board.constraints, board.numbers)
    owners = regions[census.cells[census.bounds[:-1]]]
    is_pocket = np.zeros(count, bool)
    is_pocket[owners] = True
    is_pocket[owners[~is_fixed]] = is_pocket[regions[counted.is_loose]] = False
    if count == 1 or not is_pocket.any():
        return [scene]
    pockets = [regions == pocket for pocket in np.flatnonzero(is_pocket)[:MOST_POCKETS]]
    rest = (regions != NONE) & ~np.any(pockets, axis=0)
    return [_alone(scene, part) for part in (*pockets, rest)]


def _alone(scene: Scene, part: Bools) -> Scene:
    """A scene in which all other cells are open and say nothing."""
    level, numbers, constraints = scene.board.copy()
    constraints.known[~part] = SAFE
    constraints.room[~part] = constraints.needs[~part] = numbers[~part] = 0
    mines = round(scene.p_mine[part].sum())
    return Scene.of(Board(level._replace(mines=mines), numbers, constraints))
