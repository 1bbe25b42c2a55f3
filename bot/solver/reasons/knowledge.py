"""The numbers of a position, as they stand once the cells proved so far are taken out."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from ...game.position import Position, extended
from ...game.rules import Cell
from ..board import Board
from ..constraints import MINE, NONE, SAFE, UNKNOWN
from ..deduction import deduce
from .reason import NO_CELLS, Cells, Clue, Reason

_AROUND = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)]


class Knowledge:
    """With `plain`, all that single numbers prove is known from the start, which is quick."""

    def __init__(self, position: Position, total: int | None, plain: bool = False) -> None:
        self.total = total
        whole, corner = extended(position)
        self._board, self._cells = Board.of(whole, 0), _cells(whole.width, whole.height, corner)
        if plain:
            deduce(self._board.constraints, False)
        self.safe, self.mines = self._covered(SAFE), self._covered(MINE)

    def _covered(self, verdict: int) -> set[Cell]:
        board = self._board
        places = np.flatnonzero((board.constraints.known == verdict) & (board.numbers == NONE))
        return set(map(self._cells.__getitem__, places.tolist()))

    @cached_property
    def undecided(self) -> set[Cell]:
        return self._covered(UNKNOWN)

    @cached_property
    def clues(self) -> dict[Cell, Clue]:
        """Of the numbers that still have an undecided cell."""
        members, _, needs, room, _, known = self._board.constraints
        cells, (places,) = self._cells, room.nonzero()
        around = np.where(known[members[places]] == UNKNOWN, members[places], NONE)
        rows = zip(places.tolist(), around.tolist(), needs[places].tolist(), strict=True)
        return {
            cells[place]: Clue(cells[place], frozenset(cells[i] for i in row if i != NONE), need)
            for place, row, need in rows
        }

    @cached_property
    def _numbers_at(self) -> dict[Cell, list[Cell]]:
        numbers = defaultdict(list)
        for clue in self.clues.values():
            for cell in clue.cells:
                numbers[cell].append(clue.number)
        return numbers

    @property
    def mines_left(self) -> int | None:
        return None if self.total is None else self.total - len(self.mines)

    def learn(self, safe: Cells, mines: Cells) -> None:
        new = (safe | mines) & self.undecided
        self.safe |= safe
        self.mines |= mines
        self.undecided -= new
        for number in {number for cell in new for number in self._numbers_at[cell]}:
            _, cells, needs = self.clues[number]
            if cells <= new:
                del self.clues[number]
            else:
                self.clues[number] = Clue(number, cells - new, needs - len(cells & mines))

    def touching(self, cells: Iterable[Cell]) -> list[Clue]:
        """The clues on any of these undecided cells."""
        numbers = {number for cell in cells for number in self._numbers_at[cell]}
        return [self.clues[number] for number in sorted(numbers)]

    def grounded(self, reason: Reason) -> Reason:
        """The reason, naming the proved cells that it takes for granted."""
        safe, mines = self.safe, self.mines
        if reason.mines_left is None:
            near = {(x + i, y + j) for x, y in reason.numbers for i, j in _AROUND}
            safe, mines = near & safe, near & mines
        if reason.rule == "has_all":
            safe = set()  # it would prove them again
        return replace(reason, known_safe=frozenset(safe), known_mines=frozenset(mines))


@lru_cache(maxsize=8)
def _cells(width: int, height: int, corner: Cell) -> list[Cell]:
    """The cell at each place of a board, counted from `corner`."""
    return [(x - corner[0], y - corner[1]) for y in range(height) for x in range(width)]


def cells_of(clues: Iterable[Clue]) -> Cells:
    return NO_CELLS.union(*(clue.cells for clue in clues))
