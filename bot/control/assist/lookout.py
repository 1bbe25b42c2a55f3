"""Keeps a reading of the board up to date while the person plays on it."""

from typing import NamedTuple

from ...desktop.interface import Input
from ...errors import Refused, TooLarge
from ...frame import Box, Frame, Point
from ...game.position import NUMBERS
from ...game.rules import Cell
from ...vision.reading import Reading
from ..attempt import Attempt
from ..privacy import Capture
from ..seat import Seat
from .clicks import Clicks
from .glass import Glass, watched_box
from .scene import Scene, compare, is_same
from .trust import is_sound, stuck_cells, without_false_zeros

HOVER_FADE = 0.4  # seconds for which a cell that the pointer has left may still look hovered
SECOND_LOOK = 0.25  # a picture that makes no sense may only be half drawn
RESTLESS = 2.0  # a board that never holds still is read all the same
SEARCH_PAUSES = (0, 0, 0.5, 1, 2, 4)  # after each search that fails, since they are slow
IN_THE_WAY = "Another window is in the way."


class Sight(NamedTuple):
    frame: Capture  # the board and its counter, with none of our paint
    reading: Reading
    clicks: list[Cell]  # the person's since the sight before, which this one may show
    is_located: bool  # the board was found afresh, and its counter read


class Obscured(NamedTuple):
    """The board cannot be followed, for a cause that is a sentence."""

    cause: str
    frame: Frame
    clicks: list[Cell]


class Lookout:
    """A change unsettles it. Once the picture holds still it is read, and if that makes no sense
    the board is lost, and searched for with the overlay out of the way."""

    reading: Reading  # of the last sight
    clean: Frame  # the watched box as it was then

    def __init__(self, seat: Seat, glass: Glass, heard: list[Input]) -> None:
        self._desktop, self._table, self._pacer = seat.desktop, seat.table, seat.watcher.pacer
        self._glass, self._clicks = glass, Clicks(seat.table, heard)
        self._window: Box | None = None
        self._pointer: Cell | None = None
        self._trail: dict[Cell, float] = {}  # when the pointer was last on each cell
        self._stuck: set[Cell] = set()
        self._raw: Frame | None = None  # the last capture, unless it must be looked at again
        self._scene: Scene | None = None
        self._stirred = self._changed = self._desktop.now()  # the first and the last change
        self._longest_pause = self._search_at = 0.0
        self._failed_searches = 0
        self._is_settled = self._is_lost = False
        self._is_clear = True  # the settled scene is that of `reading`
        self.first_sight = self._located()

    @property
    def is_current(self) -> bool:
        """Whether the last sight is what the screen shows, with no click still to appear."""
        return self._is_clear and not self.is_busy

    @property
    def is_busy(self) -> bool:
        """Whether something is going on that is worth a close watch."""
        is_resting = self._is_lost and self._desktop.now() < self._search_at
        return self._clicks.may_yet_show or not (self._is_settled or is_resting)

    def expect(self, attempt: Attempt, point: Point) -> None:
        """We have clicked there ourselves."""
        self._clicks.add_ours(attempt, point)
        self._bare(attempt.clicked[-1])

    def still_shows(self, cell: Cell) -> bool:
        """Whether the middle of a cell, paint aside, looks as it did at the last sight."""
        frame, box = self._capture(), self._table.reader.grid.cell_box(cell)
        middle = box.grown(-min(box.width, box.height) // 4)
        is_paint = Frame(self._glass.paint_in(frame), frame.origin).crop(middle).pixels
        is_kept = (frame.crop(middle).pixels == self.clean.crop(middle).pixels).all(axis=2)
        return bool((is_kept | is_paint).all())

    def forget_hover(self) -> None:
        """The pointer has left the board, so every cell is to be taken as it looks."""
        self._trail, self._pointer, self._raw = {}, None, None

    def distrust(self) -> None:
        """The last sight has turned out to be nonsense."""
        self._table.reader.reconsider()
        self._lose()

    def poll(self) -> Sight | Obscured | None:
        """Takes one look, and never waits. None if there is no news."""
        is_held = self._desktop.is_button_down()
        for cell in self._clicks.listen(is_held, self._is_clear):
            self._bare(cell)
        if not self._follow_window():
            return None
        if is_held:
            self._unsettle()
            return None
        self._look(now := self._desktop.now())
        is_still = now - self._changed >= self._pacer.settle
        if self._is_settled or not (is_still or now - self._stirred >= RESTLESS):
            return None
        assert self._scene
        if not (self._scene.changed or self._scene.has_new_rim or self._table.has_moved()):
            return self._carry_on()
        if not self._table.is_in_view():
            return self._obscured(IN_THE_WAY)
        return self._search(now) if self._is_lost else self._read(self._scene, now)

    def _bare(self, clicked: Cell) -> None:
        """Paint could hide a small change, such as a flag that becomes a question mark."""
        if self.reading.position[clicked] not in NUMBERS:
            self._glass.lift([self._table.reader.grid.cell_box(clicked)])
        self._unsettle()

    def _unsettle(self) -> None:
        self._is_settled, self._raw = False, None
        self._stirred = self._changed = self._desktop.now()

    def _lose(self) -> None:
        self._glass.withdraw()
        self._is_lost, self._is_clear = True, False

    def _follow_window(self) -> bool:
        """False while the window is hidden."""
        table, before = self._table, self._window
        self._window = box = self._desktop.window_box(table.window)
        if box and box == before:
            return True
        self._raw = self._scene = None
        if not box:
            table.check_open()
            self._glass.withdraw()
            self._is_settled, self._is_clear = True, False
        elif shift := table.follow(box):
            self._glass.shift(shift)
            self.clean = self.clean.moved(shift)
        else:
            self._lose()
            self._search_at = 0.0
        return box is not None

    def _look(self, now: float) -> None:
        """Brings the scene up to date."""
        grid, frame, before = self._table.reader.grid, self._capture(), self._pointer
        self._pointer = grid.cell_at(self._desktop.pointer())
        trail = {cell: time for cell, time in self._trail.items() if now - time < HOVER_FADE}
        trail |= {cell: now for cell in (before, self._pointer) if cell}
        is_old = self._raw and is_same(frame, self._raw) and trail.keys() == self._trail.keys()
        self._trail, self._raw = trail, frame
        was_fading = self._glass.is_fading
        if is_old and not was_fading:
            return
        # A lost board may be refused only for a hovered cell, so then each move is worth a look.
        hovered = set() if self._is_lost else trail.keys() - self._clicks.cells
        scene = compare(self.clean, frame, self._glass.paint_in(frame), grid, hovered)
        if not self._scene or scene.differs_from(self._scene, grid.box):
            if self._is_settled or not self._scene or not self._scene.changed:
                self._stirred, self._longest_pause = now, 0.0
            elif not was_fading:  # or the pause was our overlay's, and not the game's
                self._longest_pause = max(self._longest_pause, now - self._changed)
            self._changed, self._is_settled = now, False
        self._scene = scene
        if scene.is_redrawn:
            self._glass.lift(map(grid.cell_box, scene.changed))

    def _carry_on(self) -> Sight | None:
        """The board is as it was: after a hover, a click that did nothing, or a pause."""
        if not self._clicks.may_yet_show:
            self._is_settled, self._is_clear, self._is_lost = True, True, False
            self._failed_searches, self._search_at = 0, 0.0
            self._glass.restore()
        return None

    def _read(self, scene: Scene, now: float) -> Sight | None:
        table, attempt = self._table, self._clicks.attempt
        self._glass.lift(map(table.reader.grid.cell_box, scene.changed))
        if self._glass.is_fading:
            return None
        frame = table.capture()
        self._glass.blank_caption(frame)
        frame.paste(scene.frame)
        if attempt and not self.reading.client:
            attempt.teach(table.reader, frame)
        reading = self._believed(table.reader.read_cells(frame))
        is_late = now - self._changed >= SECOND_LOOK or now - self._stirred >= RESTLESS
        if is_sound(self.reading, reading) and not scene.has_new_rim:
            if is_late or not reading.doubtful:
                self._pacer.saw_pause(min(self._longest_pause, SECOND_LOOK))
                self.clean = scene.frame
                return self._accept(frame, reading, is_located=False)
        elif is_late:
            stuck = set(stuck_cells(self.reading, reading)) - self._clicks.cells - self._stuck
            self._stuck |= stuck
            if not stuck:
                self._lose()
                self._unsettle()
        return None

    def _search(self, now: float) -> Sight | Obscured | None:
        if now < self._search_at:
            return None
        self._glass.withdraw()
        if self._glass.is_fading:
            return None
        try:
            self._table.locate()
        except (Refused, TooLarge) as refusal:
            self._search_at = self._desktop.now() + SEARCH_PAUSES[self._failed_searches]
            self._failed_searches = min(self._failed_searches + 1, len(SEARCH_PAUSES) - 1)
            return self._obscured(str(refusal))
        return self._located()

    def _located(self) -> Sight:
        table = self._table
        self.clean = self._capture()  # for any of the rim that is outside the window
        self.clean.paste(table.first_frame)
        self._pointer = table.reader.grid.cell_at(self._desktop.pointer())
        self._trail, self._stuck, self._is_lost = {}, set(), False
        self.reading = table.first_reading
        return self._accept(table.first_frame, self._believed(self.reading), is_located=True)

    def _accept(self, frame: Capture, reading: Reading, is_located: bool) -> Sight:
        sight = Sight(frame, reading, self._clicks.theirs, is_located)
        if is_located:
            self._clicks.forget()
        self._clicks.keep_unshown(self.reading.position, reading.position)
        self.reading, self._raw, self._scene = reading, None, Scene(self.clean, [], False, False)
        self._failed_searches, self._search_at = 0, 0.0
        self._is_settled = self._is_clear = True
        self._glass.is_withdrawn = False
        return sight

    def _obscured(self, cause: str) -> Obscured:
        self._glass.withdraw()
        self._is_settled, self._is_clear = True, False
        return Obscured(cause, self._table.capture(), self._clicks.theirs)

    def _believed(self, reading: Reading) -> Reading:
        suspects = self._stuck.union(filter(None, [self._pointer]))
        opened = self._clicks.cells.union(self.reading.position.cells("0"))
        return without_false_zeros(reading, suspects, opened)

    def _capture(self) -> Frame:
        box = watched_box(self._table.reader.grid)
        return self._desktop.capture(box).padded(box)
