"""Places where a picture repeats both across and down: a board may be there."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...frame import Pixels

STRIP = 4  # edges are averaged along this many pixels, which also hides a 1 px dither
WINDOWS = (48, 96, 192, 384, 768)  # each looks for pitches that fit it two to six times
LEAST_REPEAT = 0.25
MOST_OBLONG = 2.8  # a terminal's characters are over twice as high as wide
_SOFTEN = (255 * np.arange(256) / (np.arange(256) + 8)).astype(np.uint8)


def find_seeds(image: Pixels) -> Iterator[tuple[Pixels, Pixels]]:
    """Where two lines of a possible grid cross, and its pitches. The clearest come first."""
    across, down = _edges(image), _edges(cv2.transpose(image))
    seeds = []
    for window in (size for size in WINDOWS if size <= min(image.shape[:2])):
        columns, rows = _profiles(across, window), _profiles(down, window).swapaxes(0, 1)
        (repeat_x, pitch_x), (repeat_y, pitch_y) = _periods(columns), _periods(rows)
        oblong = np.maximum(pitch_x / pitch_y, pitch_y / pitch_x)
        clarity = np.minimum(repeat_x, repeat_y) * (oblong < MOST_OBLONG) / oblong**0.5
        # Twice a pitch repeats as well as the pitch, so the smaller windows get a start.
        seeds += [
            (-clarity[y, x] / window**0.15, x, y, window, columns, rows, pitch_x, pitch_y)
            for y, x in np.argwhere(clarity >= LEAST_REPEAT).tolist()
        ]
    for _, x, y, window, columns, rows, pitch_x, pitch_y in sorted(seeds, key=lambda seed: seed[0]):
        pitch = np.array([pitch_x[y, x], pitch_y[y, x]], float)
        lines = list(map(_middle_line, (columns[y, x], rows[y, x]), pitch))
        yield np.array([x, y]) * window // 2 + lines, pitch


def _edges(image: Pixels) -> Pixels:
    """Vertical edges in each strip, softened so that a faint line counts nearly as a bold digit."""
    strips = max(len(image) // STRIP, 1)
    size = (image.shape[1], strips)
    means = cv2.resize(image[: strips * STRIP], size, interpolation=cv2.INTER_AREA)
    before = cv2.copyMakeBorder(means, 0, 0, 1, 0, cv2.BORDER_REPLICATE)[:, :-1]
    blue, green, red = cv2.split(cv2.absdiff(means, before))
    return cv2.LUT(cv2.max(cv2.max(blue, green), red), _SOFTEN)


def _profiles(edges: Pixels, window: int) -> Pixels:
    """For each of the half-overlapping square windows, the mean edge in each of its columns."""
    half = window // 2
    strips = half // STRIP
    bands = len(edges) // strips
    means = edges[: bands * strips].reshape(bands, strips, -1).mean(axis=1, dtype=np.float32)
    return sliding_window_view((means[:-1] + means[1:]) / 2, window, axis=1)[:, ::half]


def _periods(profiles: Pixels) -> tuple[Pixels, Pixels]:
    """How well each profile repeats, and at what pitch, by autocorrelation."""
    window = profiles.shape[-1]
    # Squaring favours the lines that cross the whole window over the strokes of digits.
    lines = profiles**2
    spectrum = np.abs(np.fft.rfft(lines - lines.mean(axis=-1, keepdims=True), 2 * window)) ** 2
    # A blur, so that thin lines at a fractional pitch still meet.
    spectrum *= np.exp(-((2 * np.pi * np.fft.rfftfreq(2 * window) * window**0.5 / 10) ** 2))
    lags = np.arange(window // 2 + 2)
    likeness = np.fft.irfft(spectrum)[..., lags] / (window - lags)
    likeness /= likeness[..., :1] + 100  # the constant silences windows that are nearly flat
    # A peak counts by its height over the valley before it, and over plain chance.
    rise = np.minimum(likeness, likeness - np.minimum.accumulate(likeness, axis=-1))
    shortest = window // 6
    before, inner, after = (
        rise[..., shortest - 1 : -2],
        rise[..., shortest:-1],
        rise[..., shortest + 1 :],
    )
    peaks = inner * (inner >= np.maximum(before, after))
    # Twice the pitch repeats as well as the pitch, so the first of the good peaks is the one.
    best = (peaks >= 0.75 * peaks.max(axis=-1, keepdims=True)).argmax(axis=-1)[..., None]
    before, peak, after = (np.take_along_axis(a, best, -1)[..., 0] for a in (before, peaks, after))
    between = (after - before) / np.maximum(2 * (2 * peak - before - after), 1e-6)
    return peak, shortest + best[..., 0] + between.clip(-0.5, 0.5)


def _middle_line(profile: Pixels, pitch: float) -> float:
    """Of the repeated lines in a window, the one nearest to its middle."""
    middle = len(profile) / 2
    turns = (np.arange(len(profile)) - middle) / pitch
    phase = np.angle(np.sum(profile**4 * np.exp(2j * np.pi * turns)))
    return float(middle + pitch * phase / (2 * np.pi))
