"""Numbers as constraints over cells. Past this file, the solver knows nothing of squares."""

from typing import NamedTuple

import numpy as np

from ..game.position import Position
from .compiled import Ints, kernel

NONE = -1  # pads the rows of `members` and `watchers`


class Constraints(NamedTuple):
    """Constraint c says that exactly needs[c] of the cells members[c] are mines."""

    members: Ints
    needs: Ints
    cell_count: int

    def subset(self, chosen: Ints) -> "Constraints":
        return Constraints(self.members[chosen], self.needs[chosen], self.cell_count)


def constraints_of(position: Position) -> tuple[Constraints, Ints, Ints]:
    """The constraints, and the places (y * width + x) of their cells and of their numbers."""
    symbols = np.frombuffer("".join(position.rows).encode(), np.uint8).astype(np.int64) - ord("0")
    is_number = (symbols >= 0) & (symbols <= 8)
    covered, numbers = np.flatnonzero(~is_number), np.flatnonzero(is_number)
    members = _covered_neighbours(numbers, covered, position.width, position.height)
    return Constraints(members, symbols[numbers], len(covered)), covered, numbers


@kernel
def _covered_neighbours(numbers: Ints, covered: Ints, width: int, height: int) -> Ints:
    cell_at = np.full(width * height, NONE)
    for cell, place in enumerate(covered):
        cell_at[place] = cell
    members = np.full((len(numbers), 8), NONE)
    for c, place in enumerate(numbers):
        x, y, found = place % width, place // width, 0
        for j in range(max(y - 1, 0), min(y + 2, height)):
            for i in range(max(x - 1, 0), min(x + 2, width)):
                if cell_at[j * width + i] != NONE:
                    members[c, found] = cell_at[j * width + i]
                    found += 1
    return members


@kernel
def watchers_of(members: Ints, cell_count: int) -> Ints:
    """For each cell, the constraints that it is a member of."""
    counts = np.full(cell_count, 0)
    most = 1
    for cell in members.ravel():
        if cell != NONE:
            counts[cell] += 1
            most = max(most, counts[cell])
    watchers = np.full((cell_count, most), NONE)
    for c in range(len(members)):
        for cell in members[c]:
            if cell != NONE:
                counts[cell] -= 1
                watchers[cell, counts[cell]] = c
    return watchers
