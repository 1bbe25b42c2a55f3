"""The game's window and the board in it: where they are, and what they show."""

from collections import deque
from collections.abc import Collection

import numpy as np

from ..desktop.interface import Desktop, Window
from ..errors import CutOff, NoBoard, Refused
from ..frame import Box, Frame, Point
from ..game.rules import Cell
from ..profiles.profile import Dialog, Profile
from ..vision.board import BoardReader
from ..vision.counter import FARTHEST
from ..vision.reader import read_strictly, readers
from ..vision.reading import Reading

KEPT_FRAMES = 8  # for a post-mortem


class Table:
    """Raises Refused unless the window shows a whole board that can be read."""

    reader: BoardReader
    first_reading: Reading  # made when the board was last located, with the counter's total

    def __init__(
        self, desktop: Desktop, window: int, profiles: Collection[Profile], region: Box | None
    ) -> None:
        self.desktop, self.window = desktop, window
        self.recent: deque[tuple[Frame, Reading]] = deque(maxlen=KEPT_FRAMES)
        self._profiles, self._region = profiles, region
        self.locate()

    @property
    def profile(self) -> Profile:
        return self.reader.profile

    def locate(self) -> None:
        """Finds the board afresh, for when it may have moved or changed its size."""
        box = self.desktop.window_box(self.window)
        frame = self.desktop.capture(box or Box(0, 0, 0, 0))
        refusals: list[Refused] = []
        for reader in readers(frame, self._profiles):
            if self._region and not self._region.contains(reader.grid.box.centre):
                continue
            try:
                reading = read_strictly(reader, frame)
                self._check_on_screen(reader, box or frame.box)
            except Refused as refusal:
                refusals.append(refusal)
            else:
                self.reader, self.first_reading, self._window_box = reader, reading, box
                return
        raise refusals[0] if refusals else NoBoard("The window shows no Minesweeper board.")

    def capture(self) -> Frame:
        """The board and its counter."""
        near = self.reader.grid.box.grown(FARTHEST)
        return self.desktop.capture(near.overlap(self._window_box or near))

    def has_moved(self) -> bool:
        return self.desktop.window_box(self.window) != self._window_box

    def is_ours(self) -> bool:
        """Whether the game has the focus, and no other window covers any of its board."""
        if self.desktop.focused() != self.window:
            return False
        for window in self.desktop.windows():
            if window.id == self.window:
                return True
            hidden = window.box.overlap(self.reader.grid.box)
            # Desktops keep invisible windows on top, which let clicks through.
            if hidden.area and self.desktop.window_at(hidden.centre) != self.window:
                return False
        return False

    def dialog(self) -> tuple[Window, Dialog] | None:
        """The game's topmost dialog that its profile names."""
        for window in self.desktop.windows() if self.profile.dialogs else ():
            for dialog in self.profile.dialogs:
                if window.owner == self.window and dialog.title in window.title:
                    return window, dialog
        return None

    def parking_place(self) -> Point:
        """Beside the board, since a hovered cell can look like an open one."""
        board = self.reader.grid.box
        x, y = board.centre
        places = [
            (board.left - 3, y),
            (board.right + 2, y),
            (x, board.bottom + 2),
            (x, board.top - 3),
        ]
        return next((p for p in places if self.desktop.window_at(p) == self.window), places[0])

    def still_shows(self, cell: Cell, frame: Frame) -> bool:
        """Whether the middle of a cell looks as it did in a frame."""
        box = self.reader.grid.cell_box(cell)
        middle = box.grown(-min(box.width, box.height) // 4)
        return np.array_equal(self.desktop.capture(middle).pixels, frame.crop(middle).pixels)

    def _check_on_screen(self, reader: BoardReader, window: Box) -> None:
        beyond = reader.grid.box.grown(round(reader.grid.pitch / 2)).overlap(window)
        if beyond.overlap(self.desktop.screen) != beyond:
            raise CutOff("The board runs off the screen: move the window, or zoom out.")
