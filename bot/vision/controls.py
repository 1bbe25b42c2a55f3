"""A client's new-game control: it is seen, once and unmistakably, before it is clicked."""

import cv2

from ..frame import Box, Frame, Pixels, Point
from ..profiles.profile import NEW_GAME_CONTROL, Skin
from .images import load_image

LEAST_LIKENESS, MOST_FOR_A_RIVAL = 0.95, 0.85
LEAST_CONTRAST = 8  # a flat picture would match anywhere


def find_new_game_control(frame: Frame, skin: Skin) -> Point | None:
    places = (_only_place(frame, load_image(file)) for file in skin.pictures(NEW_GAME_CONTROL))
    return next(filter(None, places), None)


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
