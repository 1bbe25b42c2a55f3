"""Shapes that no font has: pixel-art digits, flags, mines and crosses. Each is ink on black."""

import itertools

import cv2
import numpy as np

# Digits 1 to 8, side by side. Pixel art is also drawn bold, by doubling it sideways.
PIXEL_FONTS = [
    """
    .#. ### ### #.# ### ### ### ###
    ##. ..# ..# #.# #.. #.. ..# #.#
    .#. ### ### ### ### ### ..# ###
    .#. #.. ..# ..# ..# #.# ..# #.#
    ### ### ### ..# ### ### ..# ###
    """,
    """
    ..#.. .###. .###. ...#. ##### ..##. ##### .###.
    .##.. #...# #...# ..##. #.... .#... ....# #...#
    ..#.. ....# ....# .#.#. ####. #.... ...#. #...#
    ..#.. ...#. ..##. #..#. ....# ####. ..#.. .###.
    ..#.. ..#.. ....# ##### ....# #...# .#... #...#
    ..#.. .#... #...# ...#. #...# #...# .#... #...#
    .###. ##### .###. ...#. .###. .###. .#... .###.
    """,
    """
    ...#. ####. ####. #..#. ##### .###. ##### .###.
    ..##. ....# ....# #..#. #.... #.... ....# #...#
    .#.#. ....# ....# #..#. #.... #.... ....# #...#
    ...#. .###. .###. ##### ####. ####. ...#. .###.
    ...#. #.... ....# ...#. ....# #...# ...#. #...#
    ...#. #.... ....# ...#. ....# #...# ..#.. #...#
    ...#. ##### ####. ...#. ####. .###. ..#.. .###.
    """,
    """
    ...##.. ######. ######. .##.##. ####### .#####. ####### .#####.
    .####.. ##...## .....## ##..##. ##..... ##..... .....## ##...##
    ...##.. ...###. ..####. ####### ######. ######. ....##. .#####.
    ...##.. .###... .....## ....##. .....## ##...## ...##.. ##...##
    .###### ####### ######. ....##. ######. .#####. ..##... .#####.
    """,
]


def pixel_digits():
    for font in PIXEL_FONTS:
        rows = [line.split() for line in font.strip().splitlines()]
        for digit, lines in zip("12345678", zip(*rows, strict=True), strict=True):
            dots = np.array([[255 * (dot == "#") for dot in line] for line in lines], np.uint8)
            large = np.pad(np.kron(dots, np.ones((8, 8), np.uint8)), 16)
            for weight in ((1, 1), (1, 7), (4, 6)):
                yield digit, cv2.dilate(large, np.ones(weight, np.uint8))


def _canvas():
    return np.zeros((140, 140), np.uint8)


def _fill(ink, *corners):
    cv2.fillPoly(ink, [np.array(corners, np.int32) + 20], 255)


def flags():
    """A pennant, a banner or a swallow-tail, on either side of a pole with or without a foot."""
    for cloth, foot, pole, depth in itertools.product(range(4), range(4), (5, 11), (42, 58)):
        ink, left = _canvas(), 35 if foot else 20
        fly = [
            [(left + 55, depth // 2)],
            [(left + 55, 0), (left + 55, depth)],
            [(left + 60, 0), (left + 42, depth // 2), (left + 60, depth)],
            [(left + 42, depth // 2 - 4), (left + 42, depth // 2 + 4)],
        ][cloth]
        _fill(ink, (left, 0), *fly, (left, depth))
        _fill(ink, (left - pole, 0), (left, 0), (left, 100), (left - pole, 100))
        if foot:
            half, top = ((18, 90), (36, 88), (38, 72))[foot - 1]
            middle, slope = left - pole // 2, 8 if foot == 3 else half
            _fill(
                ink,
                (middle - slope, top),
                (middle + slope, top),
                (middle + half, 100),
                (middle - half, 100),
            )
        yield from (ink, ink[:, ::-1])
    pennant = _canvas()  # its pole may be too faint to see
    _fill(pennant, (10, 10), (90, 45), (10, 80))
    yield from (pennant, pennant[:, ::-1])
    banner = _canvas()
    _fill(banner, (10, 10), (90, 10), (90, 80), (10, 80))
    yield banner


def doubtful_flags():
    """A flag with a small question mark under it, which some clients draw for a question mark."""
    for pole, size in itertools.product((5, 11), (1.6, 2.1)):
        ink = _canvas()
        _fill(ink, (20, 0), (85, 28), (20, 56))
        _fill(ink, (20 - pole, 0), (20, 0), (20, 100), (20 - pole, 100))
        yield cv2.putText(ink, "?", (80, 128), cv2.FONT_HERSHEY_SIMPLEX, size, 255, 5)


def mines():
    """A ball with spikes or a fuse, with or without a glint; and a star."""
    for spikes, radius, thickness, glint in itertools.product(
        (4, 6, 8, 12), (24, 33, 40), (5, 12), (0, 1)
    ):
        ink = cv2.circle(_canvas(), (70, 70), radius, 255, -1)
        for angle in np.arange(spikes) * 2 * np.pi / spikes:
            tip = np.rint(70 + 48 * np.array([np.sin(angle), np.cos(angle)])).astype(int)
            cv2.line(ink, (70, 70), tip, 255, thickness)
        yield cv2.circle(ink, (70 - radius // 3,) * 2, radius // 4, 0, -1) if glint else ink
    for tip in ((70, 70), (70, 15), (112, 28), (95, 12), (28, 28)):
        yield cv2.line(cv2.circle(_canvas(), (70, 80), 38, 255, -1), (70, 70), tip, 255, 7)
    for spikes in (6, 8):
        angles = np.arange(2 * spikes) * np.pi / spikes
        radii = np.resize([50, 27], 2 * spikes)
        star = _canvas()
        _fill(star, *zip(50 + radii * np.sin(angles), 50 + radii * np.cos(angles), strict=True))
        yield star


def crosses():
    for thickness, ball in itertools.product((6, 12, 20), (0, 34)):
        ink = cv2.circle(_canvas(), (70, 70), ball, 255, -1)
        cv2.line(ink, (25, 25), (115, 115), 255, thickness)
        yield cv2.line(ink, (25, 115), (115, 25), 255, thickness)
