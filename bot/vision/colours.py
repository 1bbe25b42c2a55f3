"""What a night light, a veil and a lossy file do to a picture's colours."""

import cv2
import numpy as np

from ..frame import Pixels

LEAST_WARMTH = 12  # levels by which white's blue falls short of its red
MANY_PIXELS, LEAST_RANGE = 20, 16  # of the levels by which a veil is measured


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


def undimmed(dim: Pixels, bright: Pixels, mask: Pixels) -> Pixels | None:
    """A picture without the veil that lies over it, as behind a dialog. None if it has none.

    `bright` is from before, and much the same within the `mask`. Under a veil, each of its levels
    has become one other, along a straight line that is flatter than it was in all three colours.
    """
    restored = []
    for now, before in zip(cv2.split(dim), cv2.split(bright), strict=True):
        pairs = cv2.calcHist([before, now], [0, 1], mask, [256, 256], [0, 256, 0, 256])
        counts, levels = pairs.max(axis=1), np.flatnonzero(pairs.max(axis=1) > MANY_PIXELS)
        if len(levels) < 2 or np.ptp(levels) < LEAST_RANGE:
            return None
        became = pairs.argmax(axis=1)[levels]
        gain, offset = np.polyfit(levels, became, 1, w=np.sqrt(counts[levels]))
        fitting = counts[levels][np.abs(gain * levels + offset - became) <= 3].sum()
        if not 0.08 < gain < 0.88 or fitting < 0.3 * pairs.sum():
            return None
        restored.append(((now - offset) / gain).round().clip(0, 255).astype(np.uint8))
    return np.dstack(restored)


def with_blurred_hues(image: Pixels) -> Pixels:
    """JPEG and WebP keep one hue for every four pixels, so thin strokes lose their colour."""
    brightness, *hues = cv2.split(cv2.cvtColor(image, cv2.COLOR_BGR2YCrCb))
    blurred = [cv2.GaussianBlur(hue, (5, 5), 1) for hue in hues]
    return cv2.cvtColor(cv2.merge([brightness, *blurred]), cv2.COLOR_YCrCb2BGR)
