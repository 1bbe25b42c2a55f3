"""The numbers of a position, as they stand once the cells proved so far are taken out."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from ...game.position import Position, extended
from ...game.rules import Cell
from ..board import Board
from ..constraints import UNKNOWN
from .reason import NO_CELLS, Cells, Clue, Reason


class Knowledge:
    def __init__(self, position: Position, total: int | None) -> None:
        self.total = total
        self.safe: set[Cell] = set()
        self.mines: set[Cell] = set()
        self.clues: dict[Cell, Clue] = {}  # of the numbers that still have an undecided cell
        self._numbers_at: dict[Cell, list[Cell]] = defaultdict(list)

        whole, (left, top) = extended(position)
        board = Board.of(whole, 0)

        def cell_at(place: int) -> Cell:
            x, y = board.cell_at(place)
            return x - left, y - top

        members, _, needs, room, _, known = board.constraints
        cells = {place: cell_at(place) for place in (known == UNKNOWN).nonzero()[0].tolist()}
        self.undecided: set[Cell] = set(cells.values())
        (places,) = room.nonzero()
        rows = places.tolist(), members[places].tolist(), needs[places].tolist()
        for place, row, need in zip(*rows, strict=True):
            number = cell_at(place)
            self.clues[number] = Clue(number, frozenset(cells[i] for i in row if i in cells), need)
            for cell in self.clues[number].cells:
                self._numbers_at[cell].append(number)
        self._whole = dict(self.clues)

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
            near = set(cells_of(self._whole[number] for number in reason.numbers))
            safe, mines = near & safe, near & mines
        if reason.rule == "has_all":
            safe = set()  # it would prove them again
        return replace(reason, known_safe=frozenset(safe), known_mines=frozenset(mines))


def cells_of(clues: Iterable[Clue]) -> Cells:
    return NO_CELLS.union(*(clue.cells for clue in clues))
