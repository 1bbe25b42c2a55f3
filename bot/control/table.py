"""The game's window and the board in it: where they are, and what they show."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from ..desktop.interface import Desktop, Window
from ..errors import NoBoard, Refused
from ..frame import Box, Frame, Pixels, Point
from ..game.position import COVERED, NUMBERS, Position
from ..game.rules import Cell
from ..profiles.profile import Dialog, Profile
from ..vision.board import BoardReader
from ..vision.cells.kinds import tile_distances
from ..vision.cells.looks import board_pixels, thumbnail
from ..vision.changes import changed_cells
from ..vision.counter import FARTHEST
from ..vision.reader import Hints, choose_board, cut_off, grids_in, is_verified
from ..vision.reading import Reading
from .outcomes import Stopped
from .privacy import Capture, GamePicture, game_picture

KEPT_FRAMES = 8  # for a post-mortem
OTHER_TILE = 20  # levels of 255


def parking_places(board: Box) -> list[Point]:
    """Beside the board, since a hovered cell can look like an open one."""
    x, y = board.centre
    return [(board.left - 4, y), (board.right + 3, y), (x, board.bottom + 3), (x, board.top - 4)]


def capture_window(desktop: Desktop, window: int, box: Box) -> Capture:
    """The windows are asked for before and after, since one may come or go in between."""
    before = _covers(desktop, window)
    return with_windows(desktop, window, desktop.capture(box), before)


def with_windows(
    desktop: Desktop, window: int, frame: Frame, before: Iterable[Box] = ()
) -> Capture:
    """For a frame that has just been taken."""
    covers = tuple({*before, *_covers(desktop, window)})
    content = desktop.content_box(window) or Box(0, 0, 0, 0)
    return Capture(frame.pixels, frame.origin, content=content, covers=covers)


def _covers(desktop: Desktop, window: int) -> list[Box]:
    """Not the invisible sheets that desktops keep over everything, which let clicks through."""
    if not (above := desktop.boxes_above(window)) or not (box := desktop.window_box(window)):
        return above
    sheets = [other for other in above if other.overlap(box) == box]
    if sheets and desktop.window_at(box.centre) == window:
        return [other for other in above if other not in sheets]
    return above


class Table:
    """Raises Refused unless the window shows a whole board that can be read."""

    reader: BoardReader
    first_frame: Capture  # taken when the board was last located
    first_reading: Reading  # of that frame, with the counter's total

    def __init__(
        self, desktop: Desktop, window: int, profiles: Collection[Profile], hints: Hints
    ) -> None:
        self.desktop, self.window = desktop, window
        self.recent: deque[tuple[GamePicture, Reading]] = deque(maxlen=KEPT_FRAMES)
        self._profiles, self._hints = profiles, hints
        self.box = desktop.window_box(window)
        self.may_store = False  # until it proves to be Minesweeper, or the person vouches for it
        self._known: BoardReader | None = None
        self._covered_tiles: list[Pixels] = []
        self.locate()

    @property
    def profile(self) -> Profile:
        return (self._known or self.reader).profile

    @property
    def is_whole(self) -> bool:
        """Whether the person has vouched for the board's size."""
        return self._hints.size is not None

    def locate(self) -> None:
        """Finds the board afresh, for when it may have moved or changed its size."""
        if not (box := self.desktop.window_box(self.window)):
            raise NoBoard("The game's window is hidden.")
        self._move_to(box)
        frame = capture_window(self.desktop, self.window, box)
        reader, reading = choose_board(frame, self._readers(frame), self._hints)
        self._check_in_view(reading)
        self._check_same_game(frame, reading)
        if not self._is_known_in_disguise(reader):
            self._known = reader
        self.reader = reader
        self.first_frame, self.first_reading = frame, reading
        self.may_store |= is_verified(reading)

    def follow(self, box: Box) -> Point | None:
        """Moves the grid along with its window, and says by how much. None if that was resized."""
        if not self.box or self.box[2:] != box[2:]:
            return None
        shift = self._move_to(box)
        for reader in {self.reader, self._known or self.reader}:
            reader.grid = reader.grid.moved(shift)
            reader.counter.box = reader.counter.box and reader.counter.box.moved(shift)
        return shift

    def capture(self) -> Capture:
        """The board and its counter."""
        box = self.reader.grid.box.grown(FARTHEST)
        return capture_window(self.desktop, self.window, box.overlap(self.box or box))

    def glance(self, box: Box) -> Frame:
        """Quicker than a capture, but it cannot be stored."""
        box = box.overlap(self.box or box)
        return self.desktop.capture(box).padded(box)

    def picture(self, capture: Capture) -> GamePicture:
        reader = self.reader
        return game_picture(capture, reader.grid, reader.counter.box, may_store=self.may_store)

    def has_grid(self, frame: Frame) -> bool:
        """Whether our grid, or a part of it, is still there, and not another page or tab."""
        ours = self.reader.grid
        return any(grid.is_like(ours) or grid.is_part_of(ours) for grid in grids_in(frame, Hints()))

    def adopt(self, profile: Profile) -> None:
        """From now on, reads the board by this profile."""
        self._profiles, self._known = [profile], None
        self.locate()

    def check_open(self) -> None:
        if not self.desktop.exists(self.window):
            raise Stopped("window_closed", "The game's window was closed.")

    def has_moved(self) -> bool:
        """Off the screen too, as when that shrinks."""
        is_on_screen = self.desktop.screen.contains
        inner = self.reader.grid.box.grown(-round(self.reader.grid.pitch / 2))
        is_off = not (is_on_screen(inner[:2]) and is_on_screen((inner.right, inner.bottom)))
        return is_off or self.desktop.window_box(self.window) != self.box

    def is_ours(self) -> bool:
        """Whether the game has the focus, and no other window covers any of its board."""
        return self.desktop.focused() == self.window and self.is_in_view()

    def is_in_view(self) -> bool:
        for window in self.desktop.windows():
            if window.id == self.window:
                return True
            hidden = window.box.overlap(self.reader.grid.box)
            # Desktops keep invisible windows on top, which let clicks through.
            if hidden.area and self.desktop.window_at(hidden.centre) != self.window:
                return False
        return False

    def dialog(self) -> tuple[Window, Dialog | None] | None:
        """The game's topmost dialog, and what its profile says of it."""
        for window in self.desktop.windows():
            if window.owner == self.window:
                return window, next(
                    (d for d in self.profile.dialogs if d.title in window.title), None
                )
        return None

    def parking_place(self) -> Point:
        places = parking_places(self.reader.grid.box)
        return next((p for p in places if self.desktop.window_at(p) == self.window), places[0])

    def still_shows(self, cell: Cell, frame: Frame, position: Position) -> bool:
        """Whether a cell looks as it did in a frame, and so do the numbers, bar a hovered few.

        One cell alone would look the same in a new game, or after a scroll by whole rows.
        """
        grid = self.reader.grid
        before, after = board_pixels(frame, grid), board_pixels(self.glance(grid.box), grid)
        changed = changed_cells(grid, before, after, rim=round(grid.pitch / 4))
        numbers = sum(position[other] in NUMBERS[1:] for other in changed)
        return cell not in changed and numbers <= position.count(NUMBERS[1:]) / 4

    def _move_to(self, box: Box) -> Point:
        old, self.box = self.box or box, box
        shift = box.left - old.left, box.top - old.top
        if region := self._hints.region:
            self._hints = replace(self._hints, region=region.moved(shift))
        return shift

    def _readers(self, frame: Frame) -> Iterator[BoardReader]:
        """What has been learned of the looks and the counter is kept where it still applies."""
        for grid in (grids := grids_in(frame, self._hints)):
            if self._known and grid.is_like(self._known.grid):
                self._known.grid = replace(self._known.grid, view=grid.view)
                self._known.reconsider()
                yield self._known
            else:
                yield BoardReader(grid, self._profiles)
        # Where open cells have no walls, a board in play can be harder to find than it was fresh.
        if self._known and not grids and self.first_frame.box == frame.box:
            yield self._known

    def _is_known_in_disguise(self, reader: BoardReader) -> bool:
        """A banner or a tint can make our client read as a stranger, or leave only a part of it."""
        if reader.skin or not (self._known and self._known.skin):
            return False
        grid, whole = reader.grid, self._known.grid
        if grid.is_part_of(whole):
            raise Refused("Something is drawn over the board.")
        return grid.is_like(whole)

    def _check_in_view(self, reading: Reading) -> None:
        content = self.desktop.content_box(self.window) or reading.box
        around = reading.box.grown(round(reading.grid.pitch / 2)).overlap(content)
        if around.overlap(self.desktop.screen) != around:
            raise cut_off("The board runs off the screen")
        board = reading.box
        across = board.left - content.left, content.right - board.right
        down = board.top - content.top, content.bottom - board.bottom
        # A board may fill its window, or sit in a corner; a bottom or right edge alone is a cut.
        if not self.is_whole and any(end < 2 < start for start, end in (across, down)):
            raise cut_off("The board runs into the edge of its window")

    def _check_same_game(self, frame: Frame, reading: Reading) -> None:
        """Consent was given for one grid: in another browser tab there may be a spreadsheet."""
        cells = list(reading.position.cells(COVERED))
        tiles = [
            thumbnail(frame.crop(reading.grid.cell_box(cell)).pixels)
            for cell in cells[len(cells) // 2 :][: 0 if reading.client else 4]
        ]
        known = self._covered_tiles
        is_unlike = not (tiles and known) or tile_distances(tiles, known).min() > OTHER_TILE
        if self._known and is_unlike and not is_verified(reading):
            raise Refused("The grid in the window is not the game that was being played.")
        self._covered_tiles = self._covered_tiles[:8] + tiles
