"""A sealed pocket is a region with a fixed number of mines and no loose cell. Nothing elsewhere
can bear on it, so it is a game of its own."""

import numpy as np

from ..board import Board
from ..compiled import Bools, Ints, chosen, kernel
from ..constraints import NONE, SAFE, Constraints
from ..counting.census import Census
from .scene import Scene, regions_of

MOST_POCKETS = 12  # each costs a copy of the board; any more stay with the rest


def parts_of(scene: Scene) -> list[Scene]:
    """The pockets, and last the rest of the board."""
    _, numbers, constraints = scene.board
    regions, pockets = _pockets(constraints, numbers, scene.tally.census, scene.tally.is_loose)
    if not len(pockets):
        return [scene]
    parts = [regions == pocket for pocket in pockets[:MOST_POCKETS]]
    rest = (regions != NONE) & ~np.any(parts, axis=0)
    return [_alone(scene, part) for part in (*parts, rest)]


@kernel
def _pockets(
    constraints: Constraints, numbers: Ints, census: Census, is_loose: Bools
) -> tuple[Ints, Ints]:
    """Each cell's region, and those that are pockets."""
    regions, count = regions_of(constraints, numbers)
    is_pocket, frontiers = np.zeros(count, np.bool_), range(len(census.bounds) - 1)
    for f in frontiers:
        is_pocket[regions[census.cells[census.bounds[f]]]] = count > 1
    for f in frontiers:
        if census.count_bounds[f + 1] > census.count_bounds[f] + 1:
            is_pocket[regions[census.cells[census.bounds[f]]]] = False
    for cell in chosen(is_loose):
        is_pocket[regions[cell]] = False
    return regions, chosen(is_pocket)


def _alone(scene: Scene, part: Bools) -> Scene:
    """A scene in which all other cells are open and say nothing."""
    level, numbers, constraints = scene.board.copy()
    constraints.known[~part] = SAFE
    constraints.room[~part] = constraints.needs[~part] = numbers[~part] = 0
    mines = round(scene.p_mine[part].sum())
    return Scene.of(Board(level._replace(mines=mines), numbers, constraints))
