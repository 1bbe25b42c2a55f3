"""What can be believed of a board that is still being drawn."""

from dataclasses import replace

from ...frame import Box
from ...game.position import COVERED, FLAG, NUMBERS, Position
from ...game.rules import Cell, neighbours

_NUMBERS = frozenset(NUMBERS)


class Belief:
    """A change is believed once two frames agree on it, and only if our own clicks explain it."""

    def __init__(self, position: Position) -> None:
        self._start, self._rows = position, [list(row) for row in position.rows]
        self._differing: dict[Cell, str] = {}
        self.opening: set[Cell] = set()  # sent, and not yet believed
        self.flagging: set[Cell] = set()
        self.news: set[str] = set()  # the symbols that were believed since `position` was taken

    def __getitem__(self, cell: Cell) -> str:
        return self._rows[cell[1]][cell[0]]

    def is_untouched(self, cell: Cell) -> bool:
        return self[cell] == COVERED and not self._awaits(cell)

    def take_position(self) -> Position:
        self.news.clear()
        return replace(self._start, rows=tuple(map("".join, self._rows)))

    @property
    def is_puzzled(self) -> bool:
        """Whether the picture shows more than the cells that we hold down."""
        return any(symbol != "0" or not self._awaits(c) for c, symbol in self._differing.items())

    def update(self, changes: dict[Cell, str], seen: Box) -> bool:
        """Takes those of the cells `seen` that have changed; "" is a look with no sure name.

        Returns whether this frame still shows the game as we know it, so that we may click.
        """
        self._differing = {
            cell: symbol
            for cell, symbol in (self._differing | changes).items()
            if symbol != self[cell]
        }
        steady = filter(seen.contains, self._differing.keys() - changes.keys())
        final = list(filter(self._is_final, steady))
        if not all(map(self._may_be_under_way, self._differing.keys() - final)):
            return False
        for x, y in final:
            self._rows[y][x] = self._differing.pop((x, y))
            self.news.add(self[x, y])
        self.opening.difference_update(final)
        self.flagging.difference_update(final)
        return True

    def _awaits(self, cell: Cell) -> bool:
        return cell in self.opening or cell in self.flagging

    def _may_be_under_way(self, cell: Cell) -> bool:
        return self._awaits(cell) and self._differing[cell] in {"", FLAG, *NUMBERS}

    def _is_final(self, cell: Cell) -> bool:
        symbol = self._differing[cell]
        if self[cell] != COVERED or cell in self.flagging:
            return self[cell] == COVERED and symbol == FLAG
        # A cell that is held down looks like a 0, but opens nothing.
        if symbol == "0" and not self._shown_around(cell) <= _NUMBERS:
            return False
        return symbol in _NUMBERS and (cell in self.opening or "0" in self._shown_around(cell))

    def _shown_around(self, cell: Cell) -> set[str]:
        around = neighbours(cell, len(self._rows[0]), len(self._rows))
        return {self._differing.get(other, self[other]) for other in around}
