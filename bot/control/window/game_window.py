"""The game's window and the board in it: where they are, and what they show."""

import zlib
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from ...desktop.interface import Desktop, Window
from ...errors import NoBoard, Refused
from ...events import Saved, Stopped
from ...frame import Box, Frame, Pixels, Point
from ...game.position import COVERED
from ...profiles.profile import Profile
from ...vision.board import BoardReader
from ...vision.cells.kinds import tile_distances
from ...vision.cells.looks import thumbnail
from ...vision.counter import FARTHEST
from ...vision.grid import Grid
from ...vision.reader import Hints, choose_board, cut_off, grids_in, is_verified
from ...vision.reading import Reading
from ..channel import Stop
from .evidence import keep_picture
from .privacy import Capture, GamePicture, capture_window, game_picture

OTHER_TILE = 20  # levels of 255

Obstacle = Literal["menu", "dialog", "other_window"]


class Found(NamedTuple):
    """A board that has passed every check of a screenshot. Its reading has the counter's total."""

    reader: BoardReader
    frame: Capture
    reading: Reading


def parking_places(board: Box) -> list[Point]:
    """Beside the board, since a hovered cell can look like an open one. Away from its middle,
    where a banner may stick out, and stay for as long as it is hovered."""
    x, y = board.left + board.width // 8, board.top + board.height // 8
    return [(board.left - 4, y), (board.right + 3, y), (x, board.bottom + 3), (x, board.top - 4)]


class GameWindow:
    """It has a `reader` once it has adopted a board."""

    reader: BoardReader

    def __init__(
        self, desktop: Desktop, window: int, profiles: Collection[Profile], hints: Hints
    ) -> None:
        self.desktop, self.id = desktop, window
        self.box: Box | None = None
        self.may_store = False  # until it proves to be Minesweeper, or the person vouches for it
        self._profiles, self._hints = profiles, hints
        self._known: BoardReader | None = None  # the last that was not our client in disguise
        self._searched_box: Box | None = None
        self._covered_tiles: list[Pixels] = []

    @property
    def grid(self) -> Grid:
        return self.reader.grid

    @property
    def profile(self) -> Profile:
        return (self._known or self.reader).profile

    @property
    def is_whole(self) -> bool:
        """Whether the person or the profile vouches for the board's size."""
        return self._hints.size is not None or self.profile.always_whole

    def search(self, profiles: Collection[Profile] | None = None) -> Found:
        """Raises Refused unless the window shows a whole board that can be read.

        With `profiles`, nothing that has been learned of the board's looks is used.
        """
        if not (box := self.desktop.window_box(self.id)):
            raise NoBoard("The game's window is hidden.")
        self._move_to(box)
        frame = capture_window(self.desktop, self.id, box)
        known, grid = self._known, self._known and self._known.grid
        try:
            reader, reading = choose_board(frame, self._readers(frame, profiles), self._hints)
        finally:
            if known and grid:
                known.grid = grid
        self._check_in_view(reading)
        self._check_same_game(frame, reading)
        if self._is_in_disguise(reader) and grid and reading.grid.is_part_of(grid):
            raise Refused("Something is drawn over the board.")
        return Found(reader, frame, reading)

    def search_afresh(self) -> Found:
        return self.search(self._profiles)

    def adopt(self, found: Found) -> None:
        known, self.reader, self._searched_box = self._known, found.reader, found.frame.box
        self.reader.grid = found.reading.grid
        if not (known and self._is_in_disguise(self.reader) and known.grid.is_like(self.grid)):
            self._known = self.reader
        self._covered_tiles = self._covered_tiles[:8] + _covered_tiles(found.frame, found.reading)
        self.may_store |= is_verified(found.reading)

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
        box = self.grid.box.grown(FARTHEST)
        return capture_window(self.desktop, self.id, box.overlap(self.box or box))

    def fingerprint(self) -> object:
        """Changes with the window's place, its focus or anything in it."""
        box = self.desktop.window_box(self.id)
        pixels = self.desktop.capture(box or self.grid.box).pixels
        return box, self.has_focus(), zlib.crc32(np.ascontiguousarray(pixels).data)

    def picture(self, capture: Capture) -> GamePicture:
        return game_picture(capture, self.grid, self.reader.counter.box, may_store=self.may_store)

    def keep_evidence(self) -> Saved:
        """Saves the board as it is now, unless the window shows another page or tab."""
        frame, ours = self.capture(), self.grid
        if any(grid.is_like(ours) or grid.is_part_of(ours) for grid in grids_in(frame, Hints())):
            return keep_picture(self.picture(frame))
        return Saved()

    def has_focus(self) -> bool:
        return self.desktop.focused() == self.id

    def holds_board(self) -> bool:
        """Whether the board's place is still in view. A window may shrink, and so may a screen."""
        inner = self.grid.box.grown(-round(self.grid.pitch / 2))
        return inner.overlap(self.desktop.screen).overlap(self.box or inner) == inner

    def obstacle(self) -> Obstacle | None:
        """What lies over the board. Raises Stop if the game's window has been closed."""
        windows = self.desktop.windows()
        if self.id not in (ids := [window.id for window in windows]):
            if not self.desktop.exists(self.id):
                raise Stop(Stopped("window_closed"))
            return "other_window"
        for window in windows[: ids.index(self.id)]:
            hidden = window.box.overlap(self.grid.box)
            if window.owner == self.id and window.is_menu:
                return "menu"
            # Desktops keep invisible windows on top, which let clicks through.
            if hidden.area and self.desktop.window_at(hidden.centre) != self.id:
                return "dialog" if self.popup() else "other_window"
        return None

    def popup(self) -> Window | None:
        """The topmost of the game's own dialogs and menus."""
        windows = self.desktop.windows()
        owners = {self.id, *(window.id for window in windows if window.owner == self.id)}
        return next((window for window in windows if window.owner in owners), None)

    def parking_place(self) -> Point:
        places = parking_places(self.grid.box)
        return next((p for p in places if self.desktop.window_at(p) == self.id), places[0])

    def _move_to(self, box: Box) -> Point:
        old, self.box = self.box or box, box
        shift = box.left - old.left, box.top - old.top
        if region := self._hints.region:
            self._hints = replace(self._hints, region=region.moved(shift))
        return shift

    def _readers(self, frame: Frame, profiles: Collection[Profile] | None) -> Iterator[BoardReader]:
        """What has been learned of the looks and the counter is kept where it still applies."""
        known = self._known if profiles is None else None
        ours = known and known.grid
        for grid in (grids := grids_in(frame, self._hints)):
            if known and ours and (placed := _placed_like(ours, grid)):
                known.grid = placed
                known.forget_guesses()
                yield known
            else:
                yield BoardReader(grid, self._profiles if profiles is None else profiles)
        # Where open cells have no walls, a board in play can be harder to find than it was fresh.
        is_unmoved = self._searched_box and self._searched_box[2:] == frame.box[2:]
        is_unmoved = is_unmoved and self.holds_board()
        if known and not grids and is_unmoved and known.read_cells(frame).state != "fresh":
            yield known

    def _is_in_disguise(self, reader: BoardReader) -> bool:
        """A banner or a tint can make our client read as a stranger, or leave only a part of it."""
        return not reader.skin and bool(self._known and self._known.skin)

    def _check_in_view(self, reading: Reading) -> None:
        content = self.desktop.content_box(self.id) or reading.box
        around = reading.box.grown(round(reading.grid.pitch / 2)).overlap(content)
        if around.overlap(self.desktop.screen) != around:
            raise cut_off("The board runs off the screen")
        board = reading.box
        across = board.left - content.left, content.right - board.right
        down = board.top - content.top, content.bottom - board.bottom
        # A window that was made for its board has that at its left or its top, and a page does not.
        is_fitted = self._hints.size or min(across[0], down[0]) < 2
        # A board that its window's bottom cuts is seldom left square.
        is_fitted = is_fitted or (across[1] >= 2 and reading.grid.width == reading.grid.height)
        if not is_fitted and min(across[1], down[1]) < 2:
            raise cut_off("The board runs into the edge of its window")

    def _check_same_game(self, frame: Frame, reading: Reading) -> None:
        """Consent was given for one grid: in another browser tab there may be a spreadsheet."""
        tiles, known = _covered_tiles(frame, reading), self._covered_tiles
        is_unlike = not (tiles and known) or tile_distances(tiles, known).min() > OTHER_TILE
        if self._known and is_unlike and not is_verified(reading):
            raise Refused("The grid in the window is not the game that was being played.")


def _placed_like(ours: Grid, found: Grid) -> Grid | None:
    """Our own lines, if the grid that was found has the same. A cell's look depends on its cut."""
    moved = ours.moved((found.xs[0] - ours.xs[0], found.ys[0] - ours.ys[0]))
    placed = next((grid for grid in (ours, moved) if found.is_like(grid)), None)
    return placed and replace(placed, view=found.view)


def _covered_tiles(frame: Frame, reading: Reading) -> list[Pixels]:
    cells = [] if reading.client else list(reading.position.cells(COVERED))
    middle = cells[len(cells) // 2 :][:4]
    return [thumbnail(frame.crop(reading.grid.cell_box(cell)).pixels) for cell in middle]
