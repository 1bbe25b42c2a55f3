"""Finds the places around a board where a line of text or an icon may stand."""

from collections.abc import Iterator

import cv2
import numpy as np

from ...frame import Box, Frame, Pixels

SCALES = (1, 2, 4)  # shrinking the picture joins the segments of a large digit
SHORTEST_PX, TALLEST_PX = 8, 36  # an outline, at each scale
# A faint edge finds dim text, and a strong one parts text from a patterned ground.
EDGE_LEVELS = (24, 96)
SMALL_LETTER = 0.68  # the least height of one, beside a capital
THINNEST = 14  # a line's height, in its widths
WIDEST_GAP = 1.5  # between the outlines of one line, in heights


def find_lines(frame: Frame, board: Box) -> list[Box]:
    """Rows of outlines of about one height, nearest to the board first. Many are no text."""
    outlines = np.concatenate([_outlines(frame, board, scale) for scale in SCALES])
    # What is thinner than a 1, or hugs the board, is a piece of a frame.
    lines = [
        line
        for line in _rows(outlines)
        if line.height < THINNEST * line.width and not board.contains(line.centre)
    ]
    return sorted(lines, key=lambda line: distance(line, board))


def distance(one: Box, other: Box) -> int:
    """The gap between two boxes, which is negative if they overlap."""
    across = max(one.left - other.right, other.left - one.right)
    return max(across, one.top - other.bottom, other.top - one.bottom)


def _outlines(frame: Frame, board: Box, scale: int) -> Pixels:
    """The left, top, width and height of each patch of edges that could be characters."""
    if min(frame.box.width, frame.box.height) < SHORTEST_PX * scale:
        return np.empty((0, 4), int)
    image = cv2.resize(frame.pixels, None, None, 1 / scale, 1 / scale, cv2.INTER_AREA)
    blue, green, red = cv2.split(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, _block(2, 2)))
    edges = cv2.max(cv2.max(blue, green), red)
    inside = board.overlap(frame.box).moved((-frame.origin[0], -frame.origin[1]))
    rows = slice(inside.top // scale, inside.bottom // scale)
    edges[rows, inside.left // scale : inside.right // scale] = 0
    # Frames and rules would join the characters that touch them.
    across = cv2.morphologyEx(edges, cv2.MORPH_OPEN, _block(TALLEST_PX + 1, 1))
    down = cv2.morphologyEx(edges, cv2.MORPH_OPEN, _block(1, TALLEST_PX + 1))
    edges = cv2.subtract(edges, cv2.max(across, down))
    masks = ((edges > level).view(np.uint8) for level in EDGE_LEVELS)
    boxes = np.concatenate([cv2.connectedComponentsWithStats(mask)[2][1:, :4] for mask in masks])
    boxes = boxes[(boxes[:, 3] >= SHORTEST_PX) & (boxes[:, 3] <= TALLEST_PX)]
    # Each edge is marked on the pixel after it, which makes an outline one pixel too large.
    return np.asarray((boxes - (0, 0, 1, 1)) * scale + (*frame.origin, 0, 0))


def _block(width: int, height: int) -> Pixels:
    return np.ones((height, width), np.uint8)


def _rows(outlines: Pixels) -> Iterator[Box]:
    """The tallest outline that is left takes in its neighbours that are nearly as tall."""
    left, top, width, height = outlines[np.argsort(outlines[:, 0], kind="stable")].T
    right, bottom, is_free = left + width, top + height, np.ones(len(left), bool)
    for seed in np.argsort(-height, kind="stable"):
        if not is_free[seed]:
            continue
        size = height[seed]
        shared = np.minimum(bottom, bottom[seed]) - np.maximum(top, top[seed])
        level = np.flatnonzero((shared >= SMALL_LETTER * size) & (height <= size))
        gaps = left[level][1:] - np.maximum.accumulate(right[level])[:-1]
        runs = np.cumsum(np.r_[False, gaps > WIDEST_GAP * size])
        row = level[runs == runs[level == seed]]
        is_free[row] = False
        start, end = int(left[row[0]]), int(right[row].max())
        yield Box(start, int(top[seed]), end - start, int(size))
