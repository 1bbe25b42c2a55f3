"""Which cells look other than they are believed to be, past our overlay and the pointer."""

from collections.abc import Callable, Collection

import cv2
import numpy as np

from ...frame import Box, Frame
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
        box = watched_box(window.grid)
        self.believed = Frame(frame.crop(box).padded(box).pixels.copy(), box[:2])
        self._seen = Frame(self.believed.pixels.copy(), box[:2])
        self._inner_grid = window.grid.moved((-box.left, -box.top))
        board = self._inner_grid.box
        self._board = slice(board.top, board.bottom), slice(board.left, board.right)
        self._rim = int(RIM * window.grid.pitch)
        self._unlike: dict[Cell, str] = {}
        self._shaded: set[Cell] = set()  # of those, the ones that the pointer only lights up
        self.steady: set[Cell] = set()  # the changes on which the last two looks agree

    @property
    def changes(self) -> dict[Cell, str]:
        """What each shows now, or "" for a look that has no sure name."""
        if not self._shaded:
            return self._unlike
        return {cell: symbol for cell, symbol in self._unlike.items() if cell not in self._shaded}

    def look(self, cells: Box | None, hovered: Collection[Cell] = ()) -> bool:
        """Returns whether any of these cells, or of all, has changed since the last look."""
        grid, paint = self._window.grid, None
        if cells and not self._mask.has_paint:
            moved = self._look_at(cells)
            self.steady = set(filter(cells.contains, self._unlike.keys() - moved))
        else:
            before = self._seen.pixels[self._board]
            self._seen, paint = self._capture(self._seen.box)
            moved = set(changed_cells(grid, before, self._seen.pixels[self._board], self._rim))
            self.steady = self._unlike.keys() - moved
        was_unlike, was_shaded = self._unlike.keys() & moved, self._shaded
        lost = 0  # numbers that no longer have a name
        for cell in moved:
            self._compare(cell, paint, may_name=lost < MOST_LOST)
            lost += self._unlike.get(cell) == "" and self._symbol_at(cell) in NUMBERS
        self._shaded = self._only_shaded(hovered, paint) if hovered else set()
        if self._mask.has_paint and (moved or was_shaded - self._shaded):
            self._mask.lift(map(grid.cell_box, self.changes))
        stirred = (was_unlike - was_shaded) | (self._unlike.keys() & (moved | was_shaded))
        return bool(stirred - self._shaded)

    def name_of(self, cell: Cell) -> str:
        """By its look alone, at the last look."""
        return self._window.reader.quick_symbol(self._seen.pixels[self._place(cell)])

    def believe(self, cells: Collection[Cell]) -> None:
        for cell in cells:
            place = self._place(cell)
            self.believed.pixels[place] = self._seen.pixels[place]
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

    def _look_at(self, cells: Box) -> set[Cell]:
        part = self._window.grid.part(cells)
        before, after = self._seen.crop(part.box).pixels, self._capture(part.box)[0].pixels
        if moved := changed_cells(part, before, after, self._rim):
            before[:] = after
        return {(cells.left + x, cells.top + y) for x, y in moved}

    def _capture(self, box: Box) -> tuple[Frame, Frame | None]:
        """With the believed pixels in place of paint, and where that was."""
        frame = self._window.desktop.capture(box.overlap(self._window.box or box)).padded(box)
        if not self._mask.has_paint:
            return frame, None
        is_paint = self._mask.paint_in(frame)
        cv2.copyTo(self.believed.pixels, is_paint.view(np.uint8), frame.pixels)
        return frame, Frame(is_paint, frame.origin)

    def _compare(self, cell: Cell, paint: Frame | None, may_name: bool) -> None:
        is_painted = paint and paint.pixels[self._place(cell)].any()
        symbol = self.name_of(cell) if may_name and not is_painted else ""
        may_be_back = not symbol or cell in self._unlike
        if symbol == self._symbol_at(cell) or (may_be_back and self._is_as_believed(cell)):
            self._unlike.pop(cell, None)
        else:
            self._unlike[cell] = symbol

    def _is_as_believed(self, cell: Cell) -> bool:
        inner = self._place(cell, self._rim)
        return not cv2.norm(self._seen.pixels[inner], self.believed.pixels[inner], cv2.NORM_INF)

    def _place(self, cell: Cell, rim: int = 0) -> tuple[slice, slice]:
        """In our own pictures."""
        (x, y), xs, ys = cell, self._inner_grid.xs, self._inner_grid.ys
        return slice(ys[y] + rim, ys[y + 1] - rim), slice(xs[x] + rim, xs[x + 1] - rim)

    def _only_shaded(self, hovered: Collection[Cell], paint: Frame | None) -> set[Cell]:
        """Beside another change it may be part of an opening, and then the rules must judge it."""
        grid, others, shaded = self._window.grid, self._unlike.keys() - set(hovered), set()
        for cell in self._unlike.keys() - others:
            if others.isdisjoint(neighbours(cell, grid.width, grid.height)):
                middle = self._place(cell, int(grid.pitch) // 5)
                gaps = self._seen.pixels[middle].astype(np.int16) - self.believed.pixels[middle]
                gaps = gaps[~paint.pixels[middle]] if paint else gaps.reshape(-1, 3)
                if not gaps.size or np.ptp(gaps, axis=0).max() <= GLYPH:
                    shaded.add(cell)
        return shaded

    def _unhovered(self) -> Frame:
        frame = Frame(self._seen.pixels.copy(), self._seen.origin)
        for cell in self._shaded:
            frame.paste(self.believed.crop(self._window.grid.cell_box(cell)))
        return frame
