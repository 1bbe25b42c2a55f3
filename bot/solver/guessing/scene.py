"""A board on which everything provable has been settled, with its exact count."""

import math
from typing import NamedTuple

import numpy as np

from ..board import Board
from ..compiled import Floats, Ints, ints, kernel_part
from ..constraints import MINE, NONE, SAFE, UNKNOWN, Constraints, settle_all
from ..counting.census import take_census
from ..counting.tally import Tally, tally


class Scene(NamedTuple):
    board: Board
    tally: Tally

    @classmethod
    def of(cls, board: Board, counted: Tally | None = None) -> "Scene":
        """Settles `board` in place. `counted` saves a count, if it is of this very board."""
        constraints = board.constraints
        while counted is None or settle_all(constraints, counted.known):
            counted = tally(constraints, take_census(constraints), board.level.mines)
        return cls(board, counted)

    def showing(self, place: int, number: int) -> "Scene":
        return Scene.of(self.board.showing(place, number))

    @property
    def p_mine(self) -> Floats:
        return self.tally.p_mine

    @property
    def undecided(self) -> Ints:
        return np.flatnonzero(self.tally.known == UNKNOWN)

    @property
    def safe(self) -> Ints:
        """Proved, but not yet opened."""
        return np.flatnonzero((self.tally.known == SAFE) & (self.board.numbers == NONE))

    @property
    def undecided_count(self) -> int:
        return self.tally.loose + len(self.tally.census.cells)

    @property
    def is_cleared(self) -> bool:
        return not self.undecided_count

    def has_at_most(self, arrangements: int) -> bool:
        return self.tally.census.is_whole and self.tally.log_count < math.log(arrangements + 0.5)


@kernel_part
def regions_of(constraints: Constraints, numbers: Ints) -> tuple[Ints, int]:
    """Numbers the regions: sets of cells still to be opened that touch, or share a number.

    Two regions can tell each other nothing except through the mine total.
    """
    around, _, _, room, _, known = constraints
    regions, waiting = ints(len(known), NONE), np.empty(len(known), np.int64)
    count = 0
    for first in range(len(known)):
        if regions[first] != NONE or numbers[first] != NONE or known[first] == MINE:
            continue
        regions[first], waiting[0], length = count, first, 1
        while length:
            length -= 1
            cell = waiting[length]
            for k in range(around.shape[1]):
                other = around[cell, k]
                if regions[other] != NONE or known[other] == MINE:
                    continue
                if numbers[other] == NONE or (room[other] and known[cell] == UNKNOWN):
                    regions[other], waiting[length] = count, other
                    length += 1
        count += 1
    return regions, count
