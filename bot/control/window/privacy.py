"""Which pixels of the screen may be stored: those of the game, and nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...desktop.interface import Desktop
from ...frame import Box, Frame
from ...profiles.profile import Profile
from ...vision.board import BoardReader
from ...vision.grid import Grid
from ...vision.reading import Reading

MARGIN_CELLS = 2
BLANK = 128  # a grey


@dataclass(frozen=True, eq=False, kw_only=True)
class Capture(Frame):
    """A frame, and where the windows were as it was taken."""

    content: Box  # of the game's window, without its frame and title
    covers: tuple[Box, ...] = ()  # the other windows above it

    def only(self, parts: Iterable[Box]) -> Frame:
        """A copy, cropped to these parts of the game's window, with everything else blank."""
        parts = [part.overlap(self.content).overlap(self.box) for part in parts]
        box = _around([part for part in parts if part.area] or [Box(*self.origin, 1, 1)])
        kept = Frame(np.full((box.height, box.width, 3), BLANK, np.uint8), box[:2])
        for part in parts:
            kept.paste(self.crop(part))
        for cover in self.covers:
            kept.crop(cover).pixels[:] = BLANK
        return kept


def capture_window(desktop: Desktop, window: int, box: Box) -> Capture:
    """The windows are asked for before and after, since one may come or go in between."""
    before = _covers(desktop, window)
    frame = desktop.capture(box)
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


class GamePicture(NamedTuple):
    """What everything that stores a capture takes, instead of a frame."""

    frame: Frame
    may_store: bool  # the grid has proved to be Minesweeper, or the person has vouched for it


def game_picture(
    capture: Capture, grid: Grid, counter: Box | None = None, *, may_store: bool
) -> GamePicture:
    """The board, its margin, and the strip with its counter."""
    parts = [grid.box.grown(round(MARGIN_CELLS * grid.pitch))]
    if counter:
        parts.append(_strip(counter, grid.box, parts[0]))
    return GamePicture(capture.only(parts), may_store)


def only_the_game(frame: Frame, reading: Reading, profiles: Iterable[Profile]) -> Frame:
    """The same of a screenshot, which may show the whole desktop."""
    reader = BoardReader(reading.grid, profiles)
    reader.recognises(frame)  # its profile may know where the counter is
    reader.read_total(frame, reading)
    whole = Capture(frame.pixels, frame.origin, content=frame.box)
    return game_picture(whole, reading.grid, reader.counter.box, may_store=True).frame


def _strip(counter: Box, board: Box, with_margin: Box) -> Box:
    """Above or below the board it spans the picture, and so holds the new-game control too."""
    height = counter.height  # the room around it is for a longer number, and a taller control
    strip = Box(
        counter.left - height, counter.top - height // 2, counter.width + 2 * height, 2 * height
    )
    if board.top <= counter.centre[1] < board.bottom:
        return strip
    return _around([strip, with_margin._replace(top=strip.top, height=strip.height)])


def _around(boxes: list[Box]) -> Box:
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
    return Box(left, top, right - left, bottom - top)
