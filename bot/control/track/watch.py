"""Which cells look other than they are believed to be, past our overlay and the pointer."""

from collections.abc import Callable, Collection

import cv2
import numpy as np

from ...frame import Box, Frame, Pixels
from ...game.position import NUMBERS
from ...game.rules import Cell, neighbours
from ...vision.cells.templates import RIM
from ...vision.changes import changed_cells
from ..window.game_window import GameWindow
from ..window.overlay import OverlayMask, watched_box
from ..window.privacy import Capture

MOST_LOST = 8  # after which the picture is no board, and naming its cells a waste of time
GLYPH = 48  # levels of 255 by which a new glyph stands out; a hover shifts a whole tile by fewer


class BoardWatch:
    """It reads only the cells whose pixels have changed since the last look."""

    def __init__(
        self, window: GameWindow, mask: OverlayMask, frame: Frame, believed: Callable[[Cell], str]
    ) -> None:
        """`frame` shows the board as it is `believed` to be."""
        self._window, self._mask, self._symbol_at = window, mask, believed
        self.all_cells = Box(0, 0, window.grid.width, window.grid.height)
        box = watched_box(window.grid)
        self.believed = Frame(frame.crop(box).padded(box).pixels.copy(), box[:2])
        self._seen = Frame(self.believed.pixels.copy(), box[:2])
        self._unlike: dict[Cell, str] = {}
        self._shaded: set[Cell] = set()  # of those, the ones that the pointer only lights up
        self.steady: set[Cell] = set()  # the changes on which the last two looks agree

    @property
    def changes(self) -> dict[Cell, str]:
        """What each shows now, or "" for a look that has no sure name."""
        if not self._shaded:
            return self._unlike
        return {cell: symbol for cell, symbol in self._unlike.items() if cell not in self._shaded}

    def look(self, cells: Box, hovered: Collection[Cell] = ()) -> bool:
        """Returns whether any of these cells has changed since the last look."""
        grid = self._window.grid
        cells = self.all_cells if self._mask.has_paint else cells
        part = grid if cells == self.all_cells else grid.part(cells)
        frame, paint = self._capture(self._seen.box if part is grid else part.box)
        before, after = self._seen.crop(part.box).pixels, frame.crop(part.box).pixels
        rim = int(RIM * grid.pitch)
        moved = {
            (cells.left + x, cells.top + y) for x, y in changed_cells(part, before, after, rim)
        }
        self.steady = set(filter(cells.contains, self._unlike.keys() - moved))
        if part is grid:
            self._seen = frame
        elif moved:
            self._seen.paste(frame)
        was_unlike, was_shaded = self._unlike.keys() & moved, self._shaded
        lost = 0  # numbers that no longer have a name
        for cell in moved:
            self._compare(cell, paint, rim, may_name=lost < MOST_LOST)
            lost += self._unlike.get(cell) == "" and self._symbol_at(cell) in NUMBERS
        self._shaded = self._only_shaded(hovered, paint) if hovered else set()
        if self._mask.has_paint and moved:
            self._mask.lift(map(grid.cell_box, self.changes))
        stirred = (was_unlike - was_shaded) | (self._unlike.keys() & (moved | was_shaded))
        return bool(stirred - self._shaded)

    def believe(self, cells: Collection[Cell]) -> None:
        for cell in cells:
            self.believed.paste(self._seen.crop(self._window.grid.cell_box(cell)))
            del self._unlike[cell]

    def believe_all(self) -> None:
        self.believed = self._unhovered()
        self._unlike = {cell: self._unlike[cell] for cell in self._shaded}

    def capture(self) -> Capture:
        """The board as it was at the last look, and its counter, with none of our paint."""
        frame, seen = self._window.capture(), self._unhovered()
        self._mask.blank_caption(frame)
        frame.paste(seen if self._mask.has_paint else seen.crop(self._window.grid.box))
        return frame

    def shift(self) -> None:
        """To where the grid now is."""
        origin = watched_box(self._window.grid)[:2]
        self.believed, self._seen = (Frame(f.pixels, origin) for f in (self.believed, self._seen))

    def has_new_rim(self) -> bool:
        """Whether the rim has changed all along one side, as when the board has grown."""
        board, box = self._window.grid.box, self._seen.box
        changed = Frame(cv2.absdiff(self._seen.pixels, self.believed.pixels), box[:2])
        sides = (
            (Box(board.left, box.top, board.width, board.top - box.top), 0),
            (Box(board.left, board.bottom, board.width, box.bottom - board.bottom), 0),
            (Box(box.left, board.top, board.left - box.left, board.height), 1),
            (Box(board.right, board.top, box.right - board.right, board.height), 1),
        )
        return any(changed.crop(s).pixels.any(axis=(across, 2)).mean() > 0.7 for s, across in sides)

    def _capture(self, box: Box) -> tuple[Frame, Frame | None]:
        """With the believed pixels in place of paint, and where that was."""
        frame = self._window.desktop.capture(box.overlap(self._window.box or box)).padded(box)
        if not self._mask.has_paint:
            return frame, None
        is_paint = self._mask.paint_in(frame)
        cv2.copyTo(self.believed.pixels, is_paint.view(np.uint8), frame.pixels)
        return frame, Frame(is_paint, frame.origin)

    def _compare(self, cell: Cell, paint: Frame | None, rim: int, may_name: bool) -> None:
        box = self._window.grid.cell_box(cell)
        may_name = may_name and not (paint and paint.crop(box).pixels.any())
        symbol = self._window.reader.quick_symbol(self._seen.crop(box).pixels) if may_name else ""
        is_kept = symbol == self._symbol_at(cell) or not self._gaps(box.grown(-rim)).any()
        if is_kept:
            self._unlike.pop(cell, None)
        else:
            self._unlike[cell] = symbol

    def _only_shaded(self, hovered: Collection[Cell], paint: Frame | None) -> set[Cell]:
        """Beside another change it may be part of an opening, and then the rules must judge it."""
        grid, others, shaded = self._window.grid, self._unlike.keys() - set(hovered), set()
        for cell in self._unlike.keys() - others:
            if others.isdisjoint(neighbours(cell, grid.width, grid.height)):
                middle = grid.cell_box(cell).grown(-int(grid.pitch) // 5)
                gaps = self._gaps(middle)
                gaps = gaps[~paint.crop(middle).pixels] if paint else gaps.reshape(-1, 3)
                if not gaps.size or np.ptp(gaps, axis=0).max() <= GLYPH:
                    shaded.add(cell)
        return shaded

    def _gaps(self, box: Box) -> Pixels:
        return np.subtract(self._seen.crop(box).pixels, self.believed.crop(box).pixels, dtype="i2")

    def _unhovered(self) -> Frame:
        frame = Frame(self._seen.pixels.copy(), self._seen.origin)
        for cell in self._shaded:
            frame.paste(self.believed.crop(self._window.grid.cell_box(cell)))
        return frame
