"""A batch that has been clicked, and what the next frames say about it."""

from dataclasses import dataclass, field

from ..frame import Frame
from ..game.position import COVERED, FLAG, MINE, NUMBERS, UNOPENED, WRONG_FLAG, Position, covering
from ..game.rules import Cell
from ..solver.analysis import Analysis
from ..vision.board import BoardReader
from ..vision.reading import Reading
from .moves import Batch

FEW_DOUBTS = 3  # more new ones at once are no rare digit, but something over the board


@dataclass
class Attempt:
    frame: Frame
    reading: Reading
    analysis: Analysis
    batch: Batch
    clicked: list[Cell] = field(default_factory=list)
    flagged: list[Cell] = field(default_factory=list)  # in among the clicks that open
    chorded: list[Cell] = field(default_factory=list)  # their neighbours are in `clicked`

    @property
    def opens(self) -> bool:
        return self.batch.action == "open" and bool(self.clicked)

    @property
    def awaited(self) -> list[Cell]:
        return self.clicked + self.flagged

    @property
    def is_gamble(self) -> bool:
        """Whether it was a click that could lose."""
        return self.opens and not self.analysis.safe

    def may_clear(self, spread: int) -> bool:
        """Whether these clicks could have opened the last safe cell, by so wide an opening."""
        old, mines = self.reading.position, self.analysis.mines
        unproved = old.count(UNOPENED) - len(mines | self.reading.doubtful) - len(self.clicked)
        if old.total is None:
            return unproved <= spread
        left = unproved - (old.total - len(mines))
        is_zero = (mines.isdisjoint(old.around(cell, UNOPENED)) for cell in self.clicked)
        return left <= 0 or (left <= spread and any(is_zero))

    def without_pressed(self, reading: Reading) -> Reading:
        """A chord that lacks a flag may leave its cells pressed, and they then look like 0s."""
        old, new = self.reading.position, reading.position
        failed = (n for n in self.chorded if len(new.around(n, FLAG)) != int(old[n]))
        pressed = [c for number in failed for c in old.around(number, COVERED) if new[c] == "0"]
        return reading.showing(covering(new, pressed))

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

    def is_ignored(self, reading: Reading) -> bool:
        """Whether a known client plainly shows that it has left a clicked cell covered."""
        old, new = self.reading.position, reading.position
        is_plain = bool(reading.client) and not reading.doubtful and follows(old, new)
        return is_plain and not new.result and any(new[cell] == COVERED for cell in self.clicked)

    def has_shown(self, reading: Reading) -> bool:
        """Whether a frame shows our clicks, and nothing that a half-drawn board would."""
        old, new = self.reading.position, reading.position
        if new.state == "lost":
            return bool(reading.client) or any(new[cell] == MINE for cell in self.clicked)
        if reading.doubtful - self.reading.doubtful or not follows(old, new):
            return False
        # A cell under a held button looks like a 0, but a real 0 opens its unflagged neighbours.
        has_false_zero = any(new.around(cell, UNOPENED) for cell in new_zeros(old, new))
        return not has_false_zero and all(new[cell] != old[cell] for cell in self.awaited)


def follows(old: Position, new: Position) -> bool:
    """Whether every number is still there, as it is in the same game with little drawn over it."""
    is_same_size = (old.width, old.height) == (new.width, new.height)
    hidden = new.doubtful if len(new.doubtful) <= FEW_DOUBTS else ()
    return is_same_size and all(new[c] == old[c] or c in hidden for c in old.cells(NUMBERS))


def new_zeros(old: Position, new: Position) -> list[Cell]:
    return [cell for cell in new.cells("0") if old[cell] != "0"]
