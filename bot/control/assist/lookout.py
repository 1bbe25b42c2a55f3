"""Keeps a reading of the board up to date while the person plays on it."""

from typing import NamedTuple

import cv2
import numpy as np

from ...desktop.interface import Input
from ...errors import Refused, TooLarge
from ...frame import Box, Frame, Point
from ...game.position import COVERED, NUMBERS
from ...game.rules import Cell
from ...vision.reading import Reading
from ..attempt import Attempt
from ..seat import Seat
from .glass import Glass, watched_box
from .scene import Scene, compare
from .trust import is_sound, stuck_cells, without_false_zeros

HOVER_FADE = 0.4  # seconds for which a cell that the pointer has left may still look hovered
ANSWER_TIME = 0.3  # for a client to start drawing a click
CLICK_MEMORY = 2.0  # a click that has shown nothing by then did nothing
SECOND_LOOK = 0.25  # a picture that makes no sense may only be half drawn
RESTLESS = 2.0  # a board that never holds still is read all the same
LONGEST_RETRY = 8.0  # between searches for the board, which are slow


class Sight(NamedTuple):
    frame: Frame  # the board and its counter, with none of our paint
    reading: Reading
    clicks: list[Cell]  # the person's since the sight before, which this one may show
    is_located: bool = False  # the board was found afresh, and its counter read


class Obscured(NamedTuple):
    """The board cannot be followed, for a reason that is a sentence."""

    cause: str
    frame: Frame
    clicks: list[Cell]


class Lookout:
    reading: Reading  # of the last sight
    _clean: Frame  # the watched box as it was then

    def __init__(self, seat: Seat, glass: Glass, heard: list[Input]) -> None:
        self._desktop, self._table, self._pacer = seat.desktop, seat.table, seat.watcher.pacer
        self._glass, self._heard = glass, heard
        self._attempt: Attempt | None = None  # our own clicks, until they show
        self._own_points: list[Point] = []
        self._clicks: list[tuple[float, Cell]] = []
        self._trail: dict[Cell, float] = {}  # when the pointer was last on each cell
        self._pointer: Cell | None = None
        self._stuck: set[Cell] = set()
        self._window: Box | None = None
        self._raw: Frame | None = None
        self._scene: Scene | None = None
        self._stirred = self._changed = self._desktop.now()  # the first and the last change
        self._longest_pause = self._answer_by = 0.0
        self._is_settled = False  # the scene has been dealt with
        self._is_lost = False  # only a search can find the board again
        self._search_at, self._retry = 0.0, SECOND_LOOK
        self._is_clear = True  # the settled scene is that of `reading`
        self.first_sight = self._located()

    @property
    def is_current(self) -> bool:
        """Whether the last sight is what the screen shows, with no click still to appear."""
        return self._is_clear and not self.is_busy

    @property
    def is_busy(self) -> bool:
        """Whether something is going on that is worth a close watch."""
        return not self._is_settled or bool(self._heard)

    def cell_at(self, point: Point) -> Cell | None:
        return self._table.reader.grid.cell_at(point)

    def expect(self, attempt: Attempt, point: Point) -> None:
        """We have clicked there ourselves."""
        self._attempt = attempt
        self._own_points.append(point)
        self._await_answer(attempt.clicked[-1])

    def still_shows(self, cell: Cell) -> bool:
        """Whether the middle of a cell, paint aside, looks as it did at the last sight."""
        frame, box = self._capture(), self._table.reader.grid.cell_box(cell)
        middle = box.grown(-min(box.width, box.height) // 4)
        is_paint = Frame(self._glass.paint_in(frame), frame.origin).crop(middle).pixels
        is_same = (frame.crop(middle).pixels == self._clean.crop(middle).pixels).all(axis=2)
        return bool((is_same | is_paint).all())

    def forget_hover(self) -> None:
        """The pointer has left the board, so every cell is to be taken as it looks."""
        self._trail, self._pointer, self._raw = {}, None, None

    def distrust(self) -> None:
        """The last sight has turned out to be nonsense."""
        self._table.reader.reconsider()
        self._is_lost, self._is_clear = True, False

    def poll(self) -> Sight | Obscured | None:
        """Takes one look, and never waits. None if there is no news."""
        now = self._desktop.now()
        self._hear(now)
        if not self._follow_window():
            return None
        if self._desktop.is_button_down():
            self._is_settled, self._raw = False, None
            self._stirred = self._changed = now
            self._clicks = [(now, cell) for _, cell in self._clicks]
            self._answer_by = now + ANSWER_TIME * bool(self._clicks)
            return None
        self._look(now)
        is_still = now - self._changed >= self._pacer.settle
        if self._is_settled or not (is_still or now - self._stirred >= RESTLESS):
            return None
        return self._search(now) if self._is_lost else self._read(now)

    def _hear(self, now: float) -> None:
        self._clicks = [click for click in self._clicks if now - click[0] < CLICK_MEMORY]
        while self._heard:
            point = self._heard.pop(0).point
            if point in self._own_points:
                self._own_points.remove(point)
            elif (cell := self.cell_at(point)) and self._desktop.window_at(
                point
            ) == self._table.window:
                self._clicks.append((now, cell))
                self._await_answer(cell)

    def _await_answer(self, clicked: Cell) -> None:
        """Paint could hide a small change, such as a flag that becomes a question mark."""
        now = self._desktop.now()
        if self.reading.position[clicked] not in NUMBERS and not self._is_lost:
            self._glass.lift([self._table.reader.grid.cell_box(clicked)])
        self._stirred = self._changed = now
        self._is_settled, self._raw, self._answer_by = False, None, now + ANSWER_TIME

    def _follow_window(self) -> bool:
        """False while the window is hidden."""
        table = self._table
        box, self._window = self._window, self._desktop.window_box(table.window)
        if box and box == self._window:
            return True
        if not (box := self._window):
            table.check_open()
            self._glass.lift_all()
            self._is_settled, self._is_clear, self._raw, self._scene = True, False, None, None
            return False
        if shift := table.follow(box):
            self._glass.shift(shift)
            self._clean = Frame(self._clean.pixels, self._clean.box.moved(shift)[:2])
        else:
            self._glass.lift_all()
            self._is_lost, self._is_clear, self._retry = True, False, SECOND_LOOK
        self._raw = self._scene = None
        return True

    def _look(self, now: float) -> None:
        """Brings the scene up to date."""
        frame, before = self._capture(), self._pointer
        self._pointer = self.cell_at(self._desktop.pointer())
        trail = {cell: time for cell, time in self._trail.items() if now - time < HOVER_FADE}
        trail |= {cell: now for cell in (before, self._pointer) if cell}
        is_same = self._raw and _is_same(frame, self._raw) and trail.keys() == self._trail.keys()
        self._trail, self._raw = trail, frame
        if is_same and not self._glass.is_fading:
            return
        grid, is_paint = self._table.reader.grid, self._glass.paint_in(frame)
        # A lost board may be refused only for a hovered cell, so then each move is worth a look.
        hovered = set() if self._is_lost else trail.keys() - self._clicked()
        scene = compare(self._clean, frame, is_paint, grid, hovered)
        if not self._scene or _differ(scene, self._scene, grid.box):
            if self._is_settled or not self._scene or not self._scene.changed:
                self._stirred, self._longest_pause = now, 0.0
            else:
                self._longest_pause = max(self._longest_pause, now - self._changed)
            self._changed, self._is_settled = now, False
        self._scene = scene
        if scene.is_redrawn:
            self._glass.lift(map(grid.cell_box, scene.changed))

    def _read(self, now: float) -> Sight | Obscured | None:
        scene, table = self._scene, self._table
        assert scene
        if not scene.changed and not scene.has_new_rim:
            if now >= self._answer_by:
                self._is_settled = self._is_clear = True
                self._glass.restore()
            return None
        if not table.is_in_view():
            return self._obscured("Another window is in the way.")
        self._glass.lift(map(table.reader.grid.cell_box, scene.changed))
        if self._glass.is_fading:
            return None

        frame = table.capture()
        self._glass.blank_caption(frame)
        shared = frame.box.overlap(scene.frame.box)
        frame.crop(shared).pixels[:] = scene.frame.crop(shared).pixels
        if self._attempt and not self.reading.client:
            self._attempt.teach(table.reader, frame)
        reading = self._believed(table.reader.read_cells(frame))
        is_late = now - self._changed >= SECOND_LOOK or now - self._stirred >= RESTLESS
        if is_sound(self.reading, reading) and not scene.has_new_rim:
            if is_late or not reading.doubtful:
                self._pacer.saw_pause(min(self._longest_pause, SECOND_LOOK))
                self._clean = scene.frame
                return self._accept(frame, reading)
        elif is_late and (stuck := set(stuck_cells(self.reading, reading)) - self._clicked()):
            self._stuck |= stuck
        elif is_late:
            self._glass.lift_all()
            self._is_lost, self._is_clear, self._changed = True, False, now
        return None

    def _search(self, now: float) -> Sight | Obscured | None:
        assert self._scene
        if not (self._scene.changed or self._scene.has_new_rim or self._table.has_moved()):
            self._is_lost = False  # it is back as it was, as after a pause
            return self._read(now)
        if now < self._search_at or self._glass.is_fading:
            return None
        if not self._table.is_in_view():
            return self._obscured("Another window is in the way.")
        try:
            self._table.locate()
        except (Refused, TooLarge) as refusal:
            self._retry = min(2 * self._retry, LONGEST_RETRY)
            self._search_at = self._desktop.now() + self._retry - 2 * SECOND_LOOK
            return self._obscured(str(refusal))
        return self._located()

    def _located(self) -> Sight:
        table = self._table
        frame, box = table.first_frame, watched_box(table.reader.grid)
        self.reading, self._attempt = table.first_reading, None
        self._pointer = self.cell_at(self._desktop.pointer())
        self._trail, self._stuck, self._is_lost = {}, set(), False
        self._clean = self._capture()  # for any of the rim that is outside the window
        self._clean.crop(frame.box).pixels[:] = frame.crop(box).pixels
        return self._accept(frame, self._believed(table.first_reading))._replace(is_located=True)

    def _accept(self, frame: Frame, reading: Reading) -> Sight:
        old, new = self.reading.position, reading.position
        sight = Sight(frame, reading, [cell for _, cell in self._clicks])
        # A click whose cell is as it was may be still to show.
        is_same_size = (old.width, old.height) == (new.width, new.height)
        self._clicks = [
            (time, cell)
            for time, cell in self._clicks
            if is_same_size and old[cell] == new[cell] == COVERED
        ]
        if self._attempt and all(old[cell] != new[cell] for cell in self._attempt.clicked):
            self._attempt = None
        self.reading, self._raw, self._search_at, self._retry = reading, None, 0.0, SECOND_LOOK
        self._scene = Scene(self._clean, [], False, False)
        # Another click may be on its way to the screen.
        self._is_settled, self._is_clear = not self._clicks, True
        return sight

    def _obscured(self, cause: str) -> Obscured:
        self._glass.lift_all()
        self._is_settled, self._is_clear = True, False
        return Obscured(cause, self._table.capture(), [cell for _, cell in self._clicks])

    def _believed(self, reading: Reading) -> Reading:
        suspects = self._stuck.union(filter(None, [self._pointer]))
        opened = self._clicked().union(self.reading.position.cells("0"))
        return without_false_zeros(reading, suspects, opened)

    def _clicked(self) -> set[Cell]:
        return {cell for _, cell in self._clicks}.union(
            self._attempt.clicked if self._attempt else ()
        )

    def _capture(self) -> Frame:
        box = watched_box(self._table.reader.grid)
        return _padded(self._desktop.capture(box), box)


def _padded(frame: Frame, box: Box) -> Frame:
    """A frame's part in a box, with black for the rest of the box."""
    if frame.box == box:
        return frame
    whole = Frame(np.zeros((box.height, box.width, 3), np.uint8), box[:2])
    whole.crop(frame.box).pixels[:] = frame.crop(box).pixels
    return whole


def _differ(first: Scene, second: Scene, board: Box) -> bool:
    """A clock may tick in the rim, so that counts only once it has changed all along."""
    is_same_board = _is_same(first.frame.crop(board), second.frame.crop(board))
    return not is_same_board or first.has_new_rim != second.has_new_rim


def _is_same(first: Frame, second: Frame) -> bool:
    return first.box == second.box and not cv2.norm(first.pixels, second.pixels, cv2.NORM_INF)
