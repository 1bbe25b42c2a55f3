"""A reading, drawn on the picture that it was made from."""

import cv2
import numpy as np

from ..frame import Frame, Pixels
from ..game.position import COVERED, Position
from ..vision.grid import Grid
from ..vision.reading import Reading

LEGIBLE = 30  # a picture with smaller cells is enlarged
GRID, DOUBT, LABEL, INK = (255, 200, 0), (255, 0, 255), (30, 30, 30), (255, 255, 255)


def draw_reading(frame: Frame, reading: Reading) -> Pixels:
    """The grid, each cell's name in its corner, and what could not be seen."""
    grid = reading.grid.moved((-frame.origin[0], -frame.origin[1]))
    zoom = max(1, min(round(LEGIBLE / grid.pitch), 6000 // max(frame.pixels.shape[:2])))
    picture = cv2.resize(frame.pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_NEAREST)
    side = round(0.4 * zoom * grid.pitch)
    for cell in ((x, y) for y in range(grid.height) for x in range(grid.width)):
        left, top, width, height = (zoom * value for value in grid.cell_box(cell))
        right, bottom = left + width, top + height
        cv2.rectangle(picture, (left, top), (right, bottom), GRID)
        if (symbol := reading.position[cell]) != COVERED:
            cv2.rectangle(picture, (left + 1, top + 1), (left + side, top + side), LABEL, -1)
            place, font = (left + side // 5, top + side - side // 8), cv2.FONT_HERSHEY_SIMPLEX
            cv2.putText(picture, symbol, place, font, side / 30, INK, 1, cv2.LINE_AA)
    zoomed = Grid(tuple(zoom * x for x in grid.xs), tuple(zoom * y for y in grid.ys))
    return mark_unseen(picture, zoomed, reading.position)


def mark_unseen(picture: Pixels, grid: Grid, position: Position) -> Pixels:
    """Draws a crossed box on each cell in doubt, and a zigzag along each cut side."""
    for left, top, width, height in map(grid.cell_box, position.doubtful):
        right, bottom = left + width, top + height
        cv2.rectangle(picture, (left + 2, top + 2), (right - 2, bottom - 2), DOUBT, 2)
        cv2.line(picture, (left + 2, bottom - 2), (right - 2, top + 2), DOUBT, 2, cv2.LINE_AA)
    box, tooth = grid.box, max(3, round(grid.pitch / 7))
    for side in position.cut:
        is_upright, inwards = side in ("left", "right"), 1 if side in ("left", "top") else -1
        along = range(*((box.top, box.bottom) if is_upright else (box.left, box.right)), tooth)
        points = np.array(
            [(at, getattr(box, side) + inwards * tooth * (n % 2)) for n, at in enumerate(along)]
        )
        cv2.polylines(
            picture, [points[:, ::-1] if is_upright else points], False, DOUBT, 2, cv2.LINE_AA
        )
    return picture
