"""Where a board's cells are."""

from bisect import bisect
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...frame import Box, Point
from ...game.rules import Cell, Side


@dataclass(frozen=True)
class View:
    """How much of a board the picture showed in which its grid was found."""

    cut: frozenset[Side] = frozenset()  # where the board plainly goes on
    unseen_ends: frozenset[Side] = frozenset()  # those, and where it may
    hidden: frozenset[Cell] = frozenset()  # behind another window
    shape: str = "square"  # of its cells; or hexagonal or triangular
    confidence: float = 1.0  # that it has just these rows and columns


@dataclass(frozen=True)
class Grid:
    """Each column's and row's own edges on the screen, since pitches are often uneven."""

    xs: tuple[int, ...]
    ys: tuple[int, ...]
    view: View = field(default=View(), compare=False)

    @classmethod
    def even(cls, box: Box, width: int, height: int) -> "Grid":
        return cls(
            tuple(box.left + round(x * box.width / width) for x in range(width + 1)),
            tuple(box.top + round(y * box.height / height) for y in range(height + 1)),
        )

    @property
    def width(self) -> int:
        return len(self.xs) - 1

    @property
    def height(self) -> int:
        return len(self.ys) - 1

    @cached_property
    def box(self) -> Box:
        return Box(self.xs[0], self.ys[0], self.xs[-1] - self.xs[0], self.ys[-1] - self.ys[0])

    @property
    def pitch(self) -> float:
        return min(self.box.width / self.width, self.box.height / self.height)

    def cell_box(self, cell: Cell) -> Box:
        x, y = cell
        return Box(self.xs[x], self.ys[y], self.xs[x + 1] - self.xs[x], self.ys[y + 1] - self.ys[y])

    def part(self, cells: Box) -> "Grid":
        return Grid(self.xs[cells.left : cells.right + 1], self.ys[cells.top : cells.bottom + 1])

    def cell_at(self, point: Point) -> Cell | None:
        cell = bisect(self.xs, point[0]) - 1, bisect(self.ys, point[1]) - 1
        return cell if self.box.contains(point) else None

    def is_like(self, other: "Grid") -> bool:
        """Whether it is the same grid, found again a pixel or two off."""
        return (self.width, self.height) == (other.width, other.height) and self._lies_on(other)

    def is_part_of(self, other: "Grid") -> bool:
        return self.width * self.height < other.width * other.height and self._lies_on(other)

    def _lies_on(self, other: "Grid") -> bool:
        """Whether each of its lines is one of the other's."""
        return all(
            min(abs(line - theirs) for theirs in lines) <= max(2, self.pitch / 12)
            for ours, lines in ((self.xs, other.xs), (self.ys, other.ys))
            for line in ours
        )

    def moved(self, by: Point) -> "Grid":
        xs, ys = tuple(x + by[0] for x in self.xs), tuple(y + by[1] for y in self.ys)
        return replace(self, xs=xs, ys=ys)
