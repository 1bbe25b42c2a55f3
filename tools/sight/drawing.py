"""Painting on a picture, and what screens and files then do to it."""

from random import Random

import cv2
import numpy as np

from sweepbot.frame import Box, Pixels

from .icons import Colour, any_colour

_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 0.47


def brightness(colour: Colour) -> float:
    return 0.114 * colour[0] + 0.587 * colour[1] + 0.299 * colour[2]


def shaded(colour: Colour, by: float) -> Colour:
    blue, green, red = (min(255, max(0, round(level + by))) for level in colour)
    return blue, green, red


def near(rng: Random, colour: Colour, least: float, most: float) -> Colour:
    """Lighter or darker by that much, whichever there is room for."""
    by = rng.uniform(least, most)
    room = [way for way in (by, -by) if 0 <= brightness(colour) + way <= 255]
    return shaded(colour, rng.choice(room or [by]))


def legible(rng: Random, ground: Colour) -> Colour:
    """Mostly bold against the ground, and sometimes faint."""
    least = rng.choice((24, 45, 70, 70, 100))
    while True:
        colour = rng.choice(((0, 0, 0), (255, 255, 255), *(any_colour(rng) for _ in range(5))))
        if abs(brightness(colour) - brightness(ground)) >= least:
            return colour


def fill(canvas: Pixels, box: Box, colour: Colour, line: int = -1) -> None:
    if box.width > 0 and box.height > 0:
        cv2.rectangle(canvas, box[:2], (box.right - 1, box.bottom - 1), colour, line)


def bevel(canvas: Pixels, box: Box, width: int, light: Colour, dark: Colour) -> None:
    for step in range(width):
        left, top, right, bottom = box.left + step, box.top + step, *_far_corner(box, step)
        cv2.polylines(canvas, [np.array([(left, bottom), (left, top), (right, top)])], False, light)
        corners = np.array([(left, bottom), (right, bottom), (right, top)])
        cv2.polylines(canvas, [corners], False, dark)


def _far_corner(box: Box, inset: int) -> tuple[int, int]:
    return box.right - 1 - inset, box.bottom - 1 - inset


def scaled(picture: Pixels, width: float, height: float, is_sharp: bool = False) -> Pixels:
    size = max(1, round(width)), max(1, round(height))
    how = cv2.INTER_NEAREST_EXACT if is_sharp else cv2.INTER_AREA
    return cv2.resize(picture, size, interpolation=how)


def paint(canvas: Pixels, picture: Pixels, x: float, y: float) -> None:
    """Lays a picture that has an opacity on the canvas, with its centre at that point."""
    height, width = picture.shape[:2]
    box = Box(round(x - width / 2), round(y - height / 2), width, height)
    seen = box.overlap(Box(0, 0, canvas.shape[1], canvas.shape[0]))
    if seen.area:
        part = picture[seen.top - box.top :, seen.left - box.left :][: seen.height, : seen.width]
        under = canvas[seen.top : seen.bottom, seen.left : seen.right]
        opacity = part[..., 3].astype(np.float32) / 255
        under[:] = cv2.blendLinear(part[..., :3], under, opacity, 1 - opacity)


def clouds(rng: Random, width: int, height: int, patches: int, depth: float) -> Pixels:
    """Smooth noise around 0, with about so many patches each way."""
    noise = numbers(rng).normal(0, depth, (patches, patches, rng.choice((1, 1, 3))))
    noise = np.broadcast_to(noise, (patches, patches, 3)).astype(np.float32)
    return cv2.resize(noise, (width, height), interpolation=cv2.INTER_LINEAR)


def added(picture: Pixels, change: Pixels) -> Pixels:
    return cv2.add(picture, change, dtype=cv2.CV_8U)


def numbers(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(32))


def spoiled(rng: Random, picture: Pixels) -> Pixels:
    """As a screenshot may be saved: blurred, dimmed, grey, with few colours, or as a JPEG."""
    height, width = picture.shape[:2]
    if rng.random() < 0.15:
        picture = cv2.GaussianBlur(picture, (5, 5), rng.uniform(0.4, 0.9))
    if rng.random() < 0.07:
        picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.5, 0.9), beta=rng.uniform(0, 25))
    if rng.random() < 0.05:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    if rng.random() < 0.12:
        step = rng.choice((6, 8, 16, 16, 32, 42))
        dots = rng.choice((_BAYER, numbers(rng).uniform(-0.5, 0.5, (31, 31))))
        dots = (dots * step * (step > 8 or rng.random() < 0.5)).astype(np.float32)
        dither = np.tile(dots, (height // len(dots) + 1, width // len(dots) + 1))[:height, :width]
        levels = (np.round(np.arange(256) / step) * step).clip(0, 255).astype(np.uint8)
        picture = cv2.LUT(added(picture, cv2.merge([dither] * 3)), levels)
    if rng.random() < 0.25:
        quality = [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 95)]
        picture = cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], cv2.IMREAD_COLOR)
    return picture
