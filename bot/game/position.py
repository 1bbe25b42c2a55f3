"""What a player sees of a game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ..arguments import whole_numbers
from ..errors import BadArgument
from . import minefile
from .rules import LONGEST_SIDE, SIDES, Cell, Side, check_size, neighbours

NUMBERS = "012345678"
COVERED, FLAG, QUESTION, MINE, WRONG_FLAG = "HF?*X"
UNOPENED = COVERED + FLAG + QUESTION
CELLS_BEYOND = 300  # that a cut board is taken to have out of sight

Result = Literal["won", "lost"]
State = Literal["fresh", "playing", "won", "lost"]


@dataclass(frozen=True)
class Position:
    """Rows of `.mine` symbols, the mine total if it is known, and the result once there is one."""

    rows: tuple[str, ...]
    total: int | None = None
    result: Result | None = None
    doubtful: frozenset[Cell] = frozenset()  # could not be read, and stand as covered in the rows
    cut: frozenset[Side] = frozenset()  # where the board may go on; a total is the whole board's

    def __post_init__(self) -> None:
        check_size(self.width, self.height, None if self.cut else self.total)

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
        if self.cut:
            lines.append("# cut " + " ".join(self.cut_sides))
        if self.result:
            lines.append(f"# {self.result}")
        return "\n".join(lines)

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[1]][cell[0]]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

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
    def is_all_seen(self) -> bool:
        return not self.cut and not self.doubtful

    @property
    def cut_sides(self) -> list[Side]:
        """Clockwise from the left."""
        return [side for side in SIDES if side in self.cut]

    @property
    def state(self) -> State:
        if self.result:
            return self.result
        if self.count(MINE + WRONG_FLAG):
            return "lost"
        return "playing" if self.count(NUMBERS) else "fresh"

    def checked(self, cell: object) -> Cell:
        """A cell that a program has given us."""
        x, y = whole_numbers(cell, 2, "A cell must be (x, y)")
        if (x, y) not in self:
            raise BadArgument(f"The cell {(x, y)} is not on the {self.size} board.")
        return x, y

    def count(self, symbols: str) -> int:
        return sum(map("".join(self.rows).count, symbols))

    def cells(self, symbols: str) -> Iterator[Cell]:
        """The cells that show one of these symbols, row by row."""
        for y, row in enumerate(self.rows):
            yield from ((x, y) for x, symbol in enumerate(row) if symbol in symbols)

    def around(self, cell: Cell, symbols: str) -> list[Cell]:
        """The neighbours of a cell that show one of these symbols."""
        rows = self.rows
        return [
            (x, y) for x, y in neighbours(cell, len(rows[0]), len(rows)) if rows[y][x] in symbols
        ]


def showing(position: Position, cells: Iterable[Cell], symbol: str) -> Position:
    """The position with this symbol in these cells."""
    rows = [list(row) for row in position.rows]
    for x, y in cells:
        rows[y][x] = symbol
    return replace(position, rows=tuple(map("".join, rows)))


def covering(position: Position, cells: Iterable[Cell]) -> Position:
    return showing(position, cells, COVERED)


def extended(position: Position) -> tuple[Position, Cell]:
    """A whole board that is sound to solve for a cut one, and where the cut one begins in it.

    It has covered cells beyond each cut side, and so no total. One line would do for the proofs,
    but among so few cells an assumed total would make the risks look nearly certain.
    """
    if not position.cut:
        return position, (0, 0)
    across, down = (
        max(1, min(CELLS_BEYOND // (len(position.cut) * other), (LONGEST_SIDE - length) // 2))
        for length, other in ((position.width, position.height), (position.height, position.width))
    )
    depths = zip(SIDES, (across, down, across, down), strict=True)
    left, top, right, bottom = (depth * (side in position.cut) for side, depth in depths)
    rows = tuple(COVERED * left + row + COVERED * right for row in position.rows)
    beyond = (COVERED * len(rows[0]),)
    doubtful = frozenset((x + left, y + top) for x, y in position.doubtful)
    whole = Position(beyond * top + rows + beyond * bottom, None, position.result, doubtful)
    return whole, (left, top)
