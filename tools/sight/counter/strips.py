"""Strips of a panel as the reader cuts them out, with the class of each column."""

from itertools import pairwise
from random import Random

import cv2
import numpy as np

from sweepbot.frame import Pixels
from sweepbot.vision.counter.words import CLASSES, STRIP_PX, resized

from ..icons import Colour, any_colour, inked, some_red
from . import pieces
from .pieces import Piece, paste

WIDTH = 192


def draw_strip(rng: Random) -> tuple[Pixels, Pixels]:
    """It is drawn at the size that it has on a screen, and then scaled as the reader scales it."""
    height = rng.choice((11, 13, 15, 17, 20, 24, 24, 28, 32, 32, 40, 48))
    width = height * WIDTH // STRIP_PX
    ground = any_colour(rng, vivid=rng.choice((0.1, 1)))
    canvas, labels = _background(rng, width, height, ground), np.zeros(WIDTH, np.uint8)
    x = round(rng.uniform(-0.4, 1) * height)
    while x < width - height // 2:
        piece, plate = _some_piece(rng, ground)
        piece, top, is_legible = _placed(rng, piece, height)
        if plate:
            x += _draw_plate(rng, canvas, piece, x, top, plate)
        paste(canvas, piece.picture, x, top)
        if len(piece.characters) > 1 and not plate and rng.random() < 0.15:
            _draw_next_line(rng, canvas, piece, x, top)
        if is_legible:
            _label(labels, piece, x, WIDTH / width)
        x += piece.picture.shape[1] + round(height * rng.choice((0.3, 0.4, 0.5, 0.7, 1, 2)))
    return resized(_spoiled(rng, canvas), WIDTH), labels


def _contrasting(rng: Random, ground: Colour) -> Colour:
    while True:
        ink = rng.choice(((0, 0, 0), (255, 255, 255), any_colour(rng), any_colour(rng)))
        if np.abs(np.subtract(ink, ground)) @ (0.15, 0.5, 0.35) > 55:
            return ink


def _background(rng: Random, width: int, height: int, ground: Colour) -> Pixels:
    shades = np.random.default_rng(rng.getrandbits(32)).normal(size=(2, 3, 1))
    corners = np.clip(ground + shades * rng.choice((0, 0, 4, 14)), 0, 255).astype(np.uint8)
    canvas = cv2.resize(corners, (width, height))
    for _ in range(rng.choice((0, 0, 1, 2))):  # the edges of a panel, or of a row of cells
        depth = rng.randint(1, height // 6)
        y, colour = rng.choice((0, height - depth)), any_colour(rng)
        step = rng.choice((width, width, rng.randint(height // 2, 2 * height)))
        for x in range(rng.randint(-width, width // 2), width, step):
            cv2.rectangle(canvas, (x, y), (x + step - 3, y + depth - 1), colour, -1)
    return canvas


def _some_piece(rng: Random, ground: Colour) -> tuple[Piece, Colour | None]:
    """And the colour of the plate that it stands on, if any."""
    way, plate = rng.random(), rng.choice((None, None, None, any_colour(rng)))
    if way < 0.19:
        lit = rng.choice(
            (some_red(rng), (0, 0, rng.randint(130, 255)), any_colour(rng, (0.45, 0.7)))
        )
        return pieces.display(rng, lit), any_colour(rng, (0, 0.08))
    ink = _contrasting(rng, plate or ground)
    if way < 0.25:
        return pieces.display(rng, ink), plate
    if way < 0.52:
        return pieces.icon(rng, ink), plate
    if way < 0.58:
        return _clutter(rng, ink), None
    return pieces.printed(rng, ink), plate


def _clutter(rng: Random, ink: Colour) -> Piece:
    """Edges and corners of things, which must not pass for a 1, a 7 or a 0."""
    mask = np.zeros((64, rng.choice((2, 4, 8, 40, 64, 120))), np.uint8)
    for _ in range(rng.randint(1, 2)):
        corners = [(rng.choice((-9, 0, 3)), rng.choice((-9, 1, 16)))]
        corners += [(mask.shape[1] + rng.choice((9, -1, -3)), rng.choice((73, 62, 48)))]
        cv2.rectangle(mask, *corners, 255, rng.choice((-1, 1, 2, 4)))
    return Piece(inked(mask, ink), (0, 64), [])


def _placed(rng: Random, piece: Piece, height: int) -> tuple[Piece, int, bool]:
    """Scaled, with its top. What is cut or tiny is left to the line that fits it, so is no text."""
    is_icon, way = len(piece.characters) == 1 and piece.body[0] == 0, rng.random()
    share = rng.uniform(0.42, 1) if is_icon else rng.triangular(0.33, 0.92, 0.6)
    share = max(share, 6.5 / height)
    centre = 0.5 + rng.triangular(-1, 1) * min(max(1 - share, 0) / 2, 0.2)
    if not piece.characters:
        share, centre = rng.uniform(0.9, 2), 0.5
    elif way < 0.035:
        share = rng.uniform(0.14, 0.26)
    elif way < 0.14:
        share, cut = rng.uniform(0.6, 2.4), rng.uniform(0.35 if is_icon else 0.14, 0.7)
        centre = share * (0.5 - cut)
        centre = rng.choice((centre, 1 - centre))
    scale = share * height / (piece.body[1] - piece.body[0])
    stretch = rng.choice((1, rng.uniform(0.85, 1.2) if is_icon else rng.uniform(0.65, 1.3)))
    piece = piece.scaled(scale * stretch, scale, cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    return piece, round(centre * height - sum(piece.body) / 2), way >= 0.14


def _draw_plate(rng: Random, canvas: Pixels, piece: Piece, x: int, top: int, colour: Colour) -> int:
    """A box around the piece, perhaps bevelled. Returns how far the piece is to move right."""
    size, room = piece.body[1] - piece.body[0], rng.choice((0.05, 0.05, 0.1, 0.2, 0.4, 0.8))
    down, across = max(round(size * room), 1), round(size * rng.choice((0, room / 2, room)))
    first = np.array([x, top + round(piece.body[0]) - down])
    last = np.array(
        [x + piece.picture.shape[1] + 2 * across, top + round(piece.body[1]) + down - 1]
    )
    radius = rng.choice((0, rng.randint(0, min(down, 2 * across))))

    def fill(start: Pixels, end: Pixels, shade: Colour) -> None:
        cv2.rectangle(canvas, start + radius, end - radius, shade, -1)
        cv2.rectangle(canvas, start + radius, end - radius, shade, max(2 * radius, 1))

    if rng.random() < 0.6:
        line, rim = rng.randint(1, 1 + len(canvas) // 16), any_colour(rng)
        fill(first - line, last + line, rim)
        fill(first, last + line, rng.choice((rim, (255, 255, 255))))
    fill(first, last, colour)
    return across


def _draw_next_line(rng: Random, canvas: Pixels, piece: Piece, x: int, top: int) -> None:
    """As much of the line above or below as reaches into the strip."""
    size = piece.body[1] - piece.body[0]
    apart = round(max(size * rng.uniform(1.4, 1.9), 0.55 * len(canvas))) * rng.choice((-1, 1))
    paste(canvas, piece.picture, x + rng.randint(-20, 20), top + apart)


def _label(labels: Pixels, piece: Piece, x: int, scale: float) -> None:
    def mark(name: str, left: float, right: float) -> None:
        start = round((x + left) * scale)
        end = max(round((x + right) * scale), start + 1)
        labels[max(start, 0) : max(end, 0)] = CLASSES.index(name)

    for (one, left, right), (other, start, end) in pairwise(piece.characters):
        if " " not in (one, other):
            mark("_", (left + right) / 2, (start + end) / 2)
    for name, left, right in piece.characters:
        mark(name, left + (right - left) / 4, right - (right - left) / 4)


def _spoiled(rng: Random, canvas: Pixels) -> Pixels:
    """As zoom, night modes and lossy files leave it."""
    height = len(canvas)
    if rng.random() < 0.3:
        canvas = cv2.GaussianBlur(canvas, (0, 0), rng.uniform(0.3, 0.35 + height / 40))
    if rng.random() < 0.1:
        canvas = cv2.convertScaleAbs(canvas, alpha=rng.uniform(0.25, 0.7))
    if rng.random() < 0.12:
        noise = np.random.default_rng(rng.getrandbits(32)).normal(size=canvas.shape)
        canvas = np.clip(canvas + noise * rng.uniform(1, 10), 0, 255).astype(np.uint8)
    if rng.random() < 0.25:
        quality = (cv2.IMWRITE_JPEG_QUALITY, rng.randint(45 if height > 16 else 80, 95))
        canvas = cv2.imdecode(cv2.imencode(".jpg", canvas, quality)[1], cv2.IMREAD_COLOR)
    return canvas
