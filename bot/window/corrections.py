"""A position, and the person's corrections of it."""

from dataclasses import replace

from ..errors import BadPosition
from ..game.position import FLAG, WRONG_FLAG, Position
from ..game.rules import Cell, Side, check_size


class Corrections:
    def __init__(self, as_read: Position) -> None:
        self.as_read = self.position = as_read
        self._earlier: list[Position] = []

    @property
    def cells(self) -> frozenset[Cell]:
        """Those that are not as they were read."""
        now, before = self.position, self.as_read
        changed = {
            (x, y)
            for y, (row, old) in enumerate(zip(now.rows, before.rows, strict=True))
            if row != old
            for x in range(now.width)
            if row[x] != old[x]
        }
        return before.doubtful - now.doubtful | changed

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def is_total_in_doubt(self) -> bool:
        """Most counters show the mines less the flags, so a misread flag spoils the total."""
        now, before = self.position, self.as_read
        has_same_flags = now.count(FLAG + WRONG_FLAG) == before.count(FLAG + WRONG_FLAG)
        return now.total is not None and now.total == before.total and not has_same_flags

    def set_cell(self, cell: Cell, symbol: str) -> None:
        (x, y), position = cell, self.position
        if position[cell] != symbol or cell in position.doubtful:
            rows = list(position.rows)
            rows[y] = rows[y][:x] + symbol + rows[y][x + 1 :]
            # The result was worked out from the cells as they were.
            doubtful = position.doubtful - {cell}
            self.change(replace(position, rows=tuple(rows), result=None, doubtful=doubtful))

    def set_total(self, text: str) -> None:
        """No text means that the total is unknown. Raises BadPosition for one that cannot be."""
        text = text.strip()
        if text and not (text.isdecimal() and len(text) < 10):
            raise BadPosition("The mine total must be a whole number.")
        self.change(replace(self.position, total=int(text) if text else None))

    def set_cut(self, sides: frozenset[Side]) -> None:
        """A total that the whole board could not hold is dropped."""
        position = self.position
        try:
            check_size(position.width, position.height, None if sides else position.total)
        except BadPosition:
            position = replace(position, total=None)
        self.change(replace(position, cut=sides))

    def undo(self) -> None:
        if self._earlier:
            self.position = self._earlier.pop()

    def change(self, position: Position) -> None:
        if position != self.position:
            self._earlier.append(self.position)
            self.position = position
