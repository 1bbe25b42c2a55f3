"""A game as an animated picture, with a ring on each cell that is about to be clicked."""

from pathlib import Path

import cv2

from ..frame import Frame, Pixels
from ..game.rules import Cell
from ..vision.grid import Grid
from ..vision.images import to_pillow
from .saving import Destination, save_picture

FRAME_MS, LAST_FRAME_MS = 220, 3000
MOST_FRAMES = 400  # they are held in memory
OPEN_RING, FLAG_RING = (255, 255, 255), (60, 190, 255)  # blue, green, red


class Animation:
    def __init__(self) -> None:
        self._pictures: list[Pixels] = []
        self._grid = Grid((0,), (0,))

    def add_frame(self, frame: Frame, grid: Grid) -> None:
        self._pictures[MOST_FRAMES - 1 :] = [frame.pixels.copy()]
        self._grid = grid.moved((-frame.origin[0], -frame.origin[1]))

    def mark(self, cell: Cell, is_safe: bool) -> None:
        centre, radius = self._grid.cell_box(cell).centre, round(self._grid.pitch / 4)
        colour = OPEN_RING if is_safe else FLAG_RING
        cv2.circle(self._pictures[-1], centre, radius, colour, 2, cv2.LINE_AA)

    def save(self, file: Path) -> None:
        first, *rest = map(to_pillow, self._pictures)
        durations = [FRAME_MS] * len(rest) + [LAST_FRAME_MS]
        save_picture(
            first, Destination(file), save_all=True, append_images=rest, duration=durations, loop=0
        )
