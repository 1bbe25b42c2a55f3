"""A client's new-game control: it is seen, once and unmistakably, before it is clicked."""

from collections.abc import Iterable

import cv2
import numpy as np

from ..frame import Box, Frame, Pixels, Point

LEAST_LIKENESS, MOST_FOR_A_RIVAL = 0.95, 0.85
LEAST_CONTRAST = 8  # a flat picture would match anywhere
LARGEST_FACE = 56  # pixels


def find_control(frame: Frame, pictures: Iterable[Pixels]) -> Point | None:
    return next(filter(None, (_only_place(frame, picture) for picture in pictures)), None)


def is_same_control(before: Pixels, now: Pixels) -> bool:
    """Whether two pictures of one place differ, at their centre, in no more than a face."""
    changed = cv2.dilate(
        (cv2.absdiff(before, now).max(axis=2) > 16).view(np.uint8), np.ones((7, 7))
    )
    _, patches, boxes, _ = cv2.connectedComponentsWithStats(changed)
    middle = (slice(len(now) // 2 - 10, len(now) // 2 + 10),) * 2
    faces = [Box(*boxes[patch, :4]) for patch in np.unique(patches[middle]) if patch]
    if changed.mean() > 0.35 or any(max(face[2:]) > LARGEST_FACE for face in faces):
        return False
    drawn = [now[middle], *(Frame(now).crop(face).pixels for face in faces)]
    return all(picture.std(axis=(0, 1)).max() >= LEAST_CONTRAST for picture in drawn)


def cut_control(frame: Frame, point: Point) -> Pixels | None:
    """The smallest picture around a point by which that point can be found again."""
    for reach in (12, 18, 27, 40, 60, 90):
        picture = frame.crop(Box(*point, 0, 0).grown(reach)).pixels
        if _only_place(frame, picture) == point:
            return picture
    return None


def _only_place(frame: Frame, picture: Pixels) -> Point | None:
    height, width = picture.shape[:2]
    fits = 0 < height <= frame.box.height and 0 < width <= frame.box.width
    if not fits or picture.std(axis=(0, 1)).max() < LEAST_CONTRAST:
        return None
    scores = cv2.matchTemplate(frame.pixels, picture, cv2.TM_CCOEFF_NORMED)
    _, best, _, (x, y) = cv2.minMaxLoc(scores)
    scores[max(0, y - 5) : y + 6, max(0, x - 5) : x + 6] = 0
    # Correlation ignores brightness, but a dimmed control is one under a dialog.
    is_as_bright = cv2.absdiff(frame.pixels[y : y + height, x : x + width], picture).mean() < 20
    if best < LEAST_LIKENESS or scores.max() > MOST_FOR_A_RIVAL or not is_as_bright:
        return None
    return frame.origin[0] + x + width // 2, frame.origin[1] + y + height // 2
