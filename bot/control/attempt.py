"""A batch that has been clicked, and what the next frames say about it."""

from dataclasses import dataclass, field

from ..frame import Frame
from ..game.position import COVERED, FLAG, MINE, NUMBERS, UNOPENED, WRONG_FLAG, Position
from ..game.rules import Cell
from ..solver.analysis import Analysis
from ..vision.board import BoardReader
from ..vision.reading import Reading
from .moves import Batch


@dataclass
class Attempt:
    frame: Frame
    reading: Reading
    analysis: Analysis
    batch: Batch
    clicked: list[Cell] = field(default_factory=list)

    @property
    def opens(self) -> bool:
        return self.batch.action == "open" and bool(self.clicked)

    def teach(self, reader: BoardReader, frame: Frame) -> None:
        """What a left click changed was covered and is no longer; a right click makes a flag."""
        position = self.reading.position
        cells = [cell for cell in self.clicked if position[cell] == COVERED]
        cells = reader.changed(self.frame, frame, cells)
        # A banner changes the clicked cells too, but along with the numbers.
        if not cells or len(reader.changed(self.frame, frame, position.cells(NUMBERS))) > len(
            cells
        ):
            return
        is_first = position.state == "fresh"
        reader.learn(self.frame, position.cells(COVERED) if is_first else cells, COVERED)
        reader.learn(frame, cells, NUMBERS + MINE + WRONG_FLAG if self.opens else FLAG)

    def has_shown(self, reading: Reading) -> bool:
        """Whether a frame shows our clicks, and nothing that a half-drawn board would."""
        old, new = self.reading.position, reading.position
        if new.state == "lost":
            return bool(reading.client) or any(new[cell] == MINE for cell in self.clicked)
        if reading.doubtful - self.reading.doubtful or not follows(old, new):
            return False
        # A cell under a held button looks like a 0, but a real 0 opens its unflagged neighbours.
        has_false_zero = any(new.around(cell, UNOPENED) for cell in new_zeros(old, new))
        return not has_false_zero and all(new[cell] != old[cell] for cell in self.clicked)


def follows(old: Position, new: Position) -> bool:
    """Whether every number is still there, as it is in the same game with nothing drawn over it."""
    is_same_size = (old.width, old.height) == (new.width, new.height)
    return is_same_size and all(new[cell] == old[cell] for cell in old.cells(NUMBERS))


def new_zeros(old: Position, new: Position) -> list[Cell]:
    return [cell for cell in new.cells("0") if old[cell] != "0"]
