"""What a player sees of a game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ..errors import BadArgument
from . import minefile
from .rules import Cell, check_size, neighbours

NUMBERS = "012345678"
COVERED, FLAG, QUESTION, MINE, WRONG_FLAG = "HF?*X"
UNOPENED = COVERED + FLAG + QUESTION

Result = Literal["won", "lost"]
State = Literal["fresh", "playing", "won", "lost"]


@dataclass(frozen=True)
class Position:
    """Rows of `.mine` symbols, the mine total if it is known, and the result once there is one."""

    rows: tuple[str, ...]
    total: int | None = None
    result: Result | None = None
    doubtful: frozenset[Cell] = frozenset()  # could not be read, and stand as covered in the rows

    def __post_init__(self) -> None:
        check_size(self.width, self.height, self.total)

    @classmethod
    def parse(cls, text: str) -> "Position":
        """The position in the text of a `.mine` file."""
        if not isinstance(text, str):
            raise BadArgument(f"A position is parsed from a str, not a {type(text).__name__}.")
        return cls(*minefile.parse(text))

    def __str__(self) -> str:
        lines = [self.size, *self.rows]
        if self.doubtful:
            lines.append("# doubtful " + " ".join(f"{x},{y}" for x, y in sorted(self.doubtful)))
        if self.result:
            lines.append(f"# {self.result}")
        return "\n".join(lines)

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[1]][cell[0]]

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def size(self) -> str:
        """Such as "30x16x99", or "30x16" where the total is unknown."""
        return f"{self.width}x{self.height}" + ("" if self.total is None else f"x{self.total}")

    @property
    def state(self) -> State:
        if self.result:
            return self.result
        if self.count(MINE + WRONG_FLAG):
            return "lost"
        return "playing" if self.count(NUMBERS) else "fresh"

    def count(self, symbols: str) -> int:
        return sum(map("".join(self.rows).count, symbols))

    def cells(self, symbols: str) -> Iterator[Cell]:
        """The cells that show one of these symbols, row by row."""
        for y, row in enumerate(self.rows):
            yield from ((x, y) for x, symbol in enumerate(row) if symbol in symbols)

    def around(self, cell: Cell, symbols: str) -> list[Cell]:
        """The neighbours of a cell that show one of these symbols."""
        return [c for c in neighbours(cell, self.width, self.height) if self[c] in symbols]


def covering(position: Position, cells: Iterable[Cell]) -> Position:
    """The position with these cells covered again."""
    rows = [list(row) for row in position.rows]
    for x, y in cells:
        rows[y][x] = COVERED
    return replace(position, rows=tuple(map("".join, rows)))
