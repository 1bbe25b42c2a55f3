"""What one frame shows."""

from dataclasses import dataclass, replace

from ..frame import Box, Point
from ..game.position import Position, State
from ..game.rules import Cell, Side
from .grid import Grid


@dataclass(frozen=True)
class Reading:
    """A doubtful cell stands in `position` as covered, so that it is never taken for a clue."""

    position: Position
    grid: Grid
    client: str | None
    confidence: float  # the probability that the least sure cell is right
    unused_profile: str = ""  # why a profile whose skin this seems to be was passed over

    @property
    def doubtful(self) -> frozenset[Cell]:
        return self.position.doubtful

    @property
    def cut(self) -> frozenset[Side]:
        return self.position.cut

    @property
    def state(self) -> State:
        return self.position.state

    @property
    def box(self) -> Box:
        return self.grid.box

    def center(self, x: int, y: int) -> Point:
        """The pixel in the middle of a cell."""
        return self.grid.cell_box(self.position.checked((x, y))).centre

    def showing(self, position: Position) -> "Reading":
        return replace(self, position=position)
