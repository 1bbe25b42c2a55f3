"""Where a board's cells are."""

from dataclasses import dataclass

from ..frame import Box, Point
from ..game.rules import Cell


@dataclass(frozen=True)
class Grid:
    """Each column's and row's own edges on the screen, since pitches are often uneven."""

    xs: tuple[int, ...]
    ys: tuple[int, ...]

    @property
    def width(self) -> int:
        return len(self.xs) - 1

    @property
    def height(self) -> int:
        return len(self.ys) - 1

    @property
    def box(self) -> Box:
        return Box(self.xs[0], self.ys[0], self.xs[-1] - self.xs[0], self.ys[-1] - self.ys[0])

    @property
    def pitch(self) -> float:
        return min(self.box.width / self.width, self.box.height / self.height)

    def cell_box(self, cell: Cell) -> Box:
        x, y = cell
        return Box(self.xs[x], self.ys[y], self.xs[x + 1] - self.xs[x], self.ys[y + 1] - self.ys[y])

    def moved(self, by: Point) -> "Grid":
        return Grid(tuple(x + by[0] for x in self.xs), tuple(y + by[1] for y in self.ys))
