"""The clicks on the board whose effect has not been seen yet: the person's, and our own."""

from ...desktop.interface import Input
from ...frame import Point
from ...game.position import COVERED, Position
from ...game.rules import Cell
from ..attempt import Attempt
from ..table import Table

ANSWER_TIME = 0.3  # seconds for a client to start drawing a click
MEMORY = 2.0  # a click that has shown nothing by then did nothing


class Clicks:
    def __init__(self, table: Table, heard: list[Input]) -> None:
        self._table, self._desktop, self._heard = table, table.desktop, heard
        self._theirs: list[tuple[float, Cell]] = []
        self._own_points: list[Point] = []  # these will be overheard too
        self._answer_by = 0.0
        self.attempt: Attempt | None = None

    @property
    def theirs(self) -> list[Cell]:
        return [cell for _, cell in self._theirs]

    @property
    def cells(self) -> set[Cell]:
        return {*self.theirs, *(self.attempt.clicked if self.attempt else ())}

    @property
    def may_yet_show(self) -> bool:
        return bool(self._heard) or self._desktop.now() < self._answer_by

    def add_ours(self, attempt: Attempt, point: Point) -> None:
        self.attempt, self._answer_by = attempt, self._desktop.now() + ANSWER_TIME
        self._own_points.append(point)

    def listen(self, is_button_down: bool, was_in_view: bool) -> list[Cell]:
        """Returns the person's new ones. A click counts from when its button is let go."""
        now, table, new = self._desktop.now(), self._table, []
        while self._heard:
            point = self._heard.pop(0).point
            cell = table.reader.grid.cell_at(point)
            if point in self._own_points:
                self._own_points.remove(point)
            # By now, the click itself may have opened a dialog over the board.
            elif cell and (was_in_view or self._desktop.window_at(point) == table.window):
                new.append(cell)
        recent = [(time, cell) for time, cell in self._theirs if now - time < MEMORY]
        self._theirs = [(now if is_button_down else time, cell) for time, cell in recent]
        self._theirs += [(now, cell) for cell in new]
        if new or (is_button_down and self._theirs):
            self._answer_by = now + ANSWER_TIME
        return new

    def keep_unshown(self, old: Position, new: Position) -> None:
        self._theirs = [(t, cell) for t, cell in self._theirs if old[cell] == new[cell] == COVERED]
        if self.attempt and all(old[cell] != new[cell] for cell in self.attempt.clicked):
            self.attempt = None
        if not self.cells:
            self._answer_by = 0.0

    def forget(self) -> None:
        self._theirs, self.attempt = [], None
