"""What a night light and a lossy file do to a picture's colours."""

import cv2
import numpy as np

from ..frame import Pixels

LEAST_WARMTH = 12  # levels by which white's blue falls short of its red


def untinted(image: Pixels) -> Pixels | None:
    """The picture with its white made white again, or None if it shows no warm white."""
    white = image.reshape(-1, 3)[:: 1 + image.size // 3_000_000].max(axis=0)
    blue, green, red = map(int, white)
    if not (0 < blue <= green <= red and red - blue >= LEAST_WARMTH):
        return None
    if not cv2.inRange(image, white.clip(8) - 8, white).any():
        return None  # no pixel is the brightest in all three colours
    balanced: Pixels = cv2.transform(image, np.diag([red / blue, red / green, 1]))
    return balanced


def with_blurred_hues(image: Pixels) -> Pixels:
    """JPEG and WebP keep one hue for every four pixels, so thin strokes lose their colour."""
    brightness, *hues = cv2.split(cv2.cvtColor(image, cv2.COLOR_BGR2YCrCb))
    blurred = [cv2.GaussianBlur(hue, (5, 5), 1) for hue in hues]
    return cv2.cvtColor(cv2.merge([brightness, *blurred]), cv2.COLOR_YCrCb2BGR)
