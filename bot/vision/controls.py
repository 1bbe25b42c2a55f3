"""Finds a client's new-game button, so that it is seen before it is clicked."""

import cv2

from ..frame import Frame, Point
from ..profiles.profile import NEW_GAME_CONTROL, Skin
from .images import load_image

LEAST_LIKENESS = 0.95


def find_new_game_control(frame: Frame, skin: Skin) -> Point | None:
    for file in skin.pictures(NEW_GAME_CONTROL):
        picture = load_image(file)
        height, width = picture.shape[:2]
        if (
            height > frame.box.height
            or width > frame.box.width
            or not picture.std(axis=(0, 1)).any()
        ):
            continue  # a flat picture would match anywhere
        scores = cv2.matchTemplate(frame.pixels, picture, cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(scores)
        if best >= LEAST_LIKENESS:
            return frame.origin[0] + x + width // 2, frame.origin[1] + y + height // 2
    return None
