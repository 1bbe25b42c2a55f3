"""Flags, mines, crosses and other pictures. Each is blue, green, red and opacity, cropped."""

import colorsys
import math
from functools import cache
from random import Random

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from sweepbot.frame import Pixels

from .fonts import FOLDER, ICON_FONTS, cropped, families, ink_of

Colour = tuple[int, int, int]  # blue, green, red

AWESOME, MATERIAL, EMOJI, SYMBOLA = (FOLDER / file for file in ICON_FONTS.values())
SIDE = 100  # of the canvas that shapes are drawn on

_FLAG_NAMES = """flag flag-outline flag-variant flag-variant-outline flag-triangle flag-checkered
    flag_alt flag_checkered"""
_MINE_NAMES = """bomb mine skull skull-crossbones radioactive asterisk certificate sun brightness-5
    brightness-7 decagram octagram white-balance-sunny nuke virus fire"""
OTHER_EMOJI = [*range(0x1F330, 0x1F37F), *range(0x1F400, 0x1F43F), *range(0x1F600, 0x1F640)]


def any_colour(rng: Random, light: tuple[float, float] = (0, 1), vivid: float = 1) -> Colour:
    saturation = rng.choice((0, rng.uniform(0, 0.3), rng.random(), rng.uniform(0.6, 1))) * vivid
    red, green, blue = colorsys.hls_to_rgb(rng.random(), rng.uniform(*light), saturation)
    return round(255 * blue), round(255 * green), round(255 * red)


def some_red(rng: Random) -> Colour:
    return rng.randrange(70), rng.randrange(80), rng.randint(180, 255)


def inked(ink: Pixels, colour: Colour) -> Pixels:
    picture = np.empty((*ink.shape, 4), np.uint8)
    picture[..., :3], picture[..., 3] = colour, ink
    return picture


@cache
def emoji(character: str) -> Pixels:
    image = Image.new("RGBA", (140, 140))
    ImageDraw.Draw(image).text((0, 0), character, font=_emoji_font(), embedded_color=True)
    return cropped(np.asarray(image.resize((70, 70)))[..., [2, 1, 0, 3]])


def flag(rng: Random, ink: Colour) -> Pixels:
    """`ink` is a colour that shows well on the tile."""
    cloth = rng.choice((some_red(rng), some_red(rng), ink, any_colour(rng, (0.4, 0.7))))
    way = rng.random()
    if way < 0.08:
        return emoji(rng.choice("🚩🚩🚩🚩🏴🏳⛳🏁"))
    if way < 0.24:
        return inked(rng.choice(named(_FLAG_NAMES)), cloth)
    if way < 0.3:
        return inked(ink_of(rng.choice("⚑⚑⚐🚩⛳🏳🏴"), SYMBOLA), cloth)
    return _drawn_flag(rng, cloth, rng.choice((ink, ink, cloth, any_colour(rng))))


def mine(rng: Random, ink: Colour) -> Pixels:
    body = rng.choice((ink, ink, ink, any_colour(rng, (0, 0.3)), some_red(rng)))
    way = rng.random()
    if way < 0.14:
        return emoji(rng.choice("💣💣💣💣💣💥💥☠💀🧨🔥"))
    if way < 0.28:
        return inked(rng.choice(named(_MINE_NAMES)), body)
    if way < 0.36:
        return inked(ink_of(rng.choice("✱✲✳✴✵✷✸✹✺☀☼¤☠☢💣💥⊛"), SYMBOLA), body)
    if way < 0.44:
        return inked(ink_of(rng.choice("***@"), rng.choice(rng.choice(families()[:11]))), body)
    return _drawn_mine(rng, body)


def cross(rng: Random, ink: Colour) -> Pixels:
    """By itself, or over a mine or a flag."""
    colour = rng.choice((ink, some_red(rng), some_red(rng), (40, 170, 30)))
    under = rng.choice((None, None, mine, flag))
    canvas = np.zeros((SIDE, SIDE, 4), np.uint8)
    if under:
        canvas[10:-10, 10:-10] = cv2.resize(under(rng, ink), (SIDE - 20, SIDE - 20))
        colour = some_red(rng)
    elif rng.random() < 0.3:
        return inked(ink_of(rng.choice("Xx"), rng.choice(rng.choice(families()[:11]))), colour)
    width = rng.randint(7, 14 if under else 22)
    for start, end in (((12, 12), (88, 88)), ((12, 88), (88, 12))):
        cv2.line(canvas, start, end, (*colour, 255), width)
    return cropped(canvas)


def other_picture(rng: Random, ink: Colour) -> Pixels:
    """None of the above: a fruit, a face, a tick, a block."""
    way = rng.random()
    if way < 0.35:
        return emoji(chr(rng.choice(OTHER_EMOJI)))
    if way < 0.5:
        return inked(ink_of(chr(rng.choice(OTHER_EMOJI)), SYMBOLA), ink)
    return inked(ink_of(rng.choice("■■■□□▮▯▒░▓◆◇▲△▼★☆♥♦♣✓✔▢▣▦☐#+○"), SYMBOLA), ink)


def pointer(rng: Random) -> Pixels:
    """An arrow, a hand or a crosshair, with an outline."""
    fill, line = rng.choice((((255,) * 4, (0, 0, 0, 255)),) * 2 + (((0, 0, 0, 255), (255,) * 4),))
    arrow = [(5, 5), (5, 80), (22, 64), (35, 94), (47, 88), (35, 60), (58, 60)]
    hand = [(28, 5), (40, 5), (40, 35), (80, 45), (80, 75), (70, 94), (35, 94), (5, 55), (28, 60)]
    canvas, shape = np.zeros((SIDE, SIDE, 4), np.uint8), np.array(rng.choice((arrow, arrow, hand)))
    cv2.fillPoly(canvas, [shape], fill)
    return cropped(cv2.polylines(canvas, [shape], True, line, rng.randint(3, 6)))


def _drawn_flag(rng: Random, cloth: Colour, pole: Colour) -> Pixels:
    canvas = np.zeros((SIDE + 20, SIDE + 20, 4), np.uint8)
    x, reach, depth = 45, rng.randint(35, 68), rng.randint(36, 64)
    tip, wave = x + reach, rng.randint(-8, 8)
    fly = rng.choice(
        [
            [(tip, depth // 2)],
            [(tip, depth // 2)],
            [(tip, rng.choice((0, depth, rng.randrange(depth))))],
            [(tip, 0), (tip, depth)],
            [(tip, 0), (tip - reach // 3, depth // 2), (tip, depth)],
            [(tip, depth // 2 - 5), (tip, depth // 2 + 5)],
            [
                (x + reach // 2, wave),
                (tip, -wave),
                (tip, depth - wave),
                (x + reach // 2, depth + wave),
            ],
        ]
    )
    thick, foot = rng.randint(4, 13), rng.choice((0, 0, 1, 2, 2, 3))
    half, top = rng.randint(16, 42), rng.randint(70, 92)
    shapes = [([(x - thick, 0), (x, 0), (x, 100), (x - thick, 100)], pole)]
    middle = x - thick // 2
    for width, y, lean in {1: [(half, 90, 0)], 2: [(half, 85, 0), (half // 2, 73, 0)]}.get(
        foot, [(half, top, half - 6)] * (foot == 3)
    ):
        corners = [(-width + lean, y), (width - lean, y), (width, 100), (-width, 100)]
        shapes.append(([(middle + dx, dy) for dx, dy in corners], pole))
    start = x - rng.choice((0, thick))
    shapes.append(([(start, 0), (x, 0), *fly, (x, depth), (start, depth)], cloth))
    if rng.random() < 0.04:
        shapes = shapes[-1:] if len(fly) == 1 else shapes
    has_outline = rng.random() < 0.15
    for corners, colour in shapes:
        points = [np.array(corners) + np.array([0, 10])]
        cv2.fillPoly(canvas, points, (*colour, 255))
        if has_outline:
            cv2.polylines(canvas, points, True, (*pole, 255), 4)
    canvas = canvas[:, ::-1].copy() if rng.random() < 0.45 else canvas
    return _turned(canvas, rng.choice((0, 0, 0, rng.uniform(-22, 22))))


def _drawn_mine(rng: Random, body: Colour) -> Pixels:
    canvas, colour = np.zeros((SIDE + 20, SIDE + 20, 4), np.uint8), (*body, 255)
    radius, spikes = rng.randint(24, 42), rng.choice((0, 0, 4, 6, 8, 8, 8, 8, 10, 12))
    thick, is_pointed, short = rng.randint(4, 13), rng.random() < 0.3, rng.choice((1, 0.88))
    for spike in range(spikes):
        angle, length = 2 * math.pi * spike / spikes, 50 * (short if spike % 2 else 1)
        way = np.array([math.sin(angle), math.cos(angle)])
        side = way[::-1] * (1, -1) * (radius * 0.7 if is_pointed else thick / 2)
        ends = [length * way] if is_pointed else [length * way + side, length * way - side]
        cv2.fillPoly(canvas, [np.rint(60 + np.array([side, *ends, -side])).astype(int)], colour)
    if not spikes and rng.random() < 0.65:
        tip = rng.choice(((100, 20), (60, 8), (85, 12), (22, 22)))
        cv2.line(canvas, (60, 60), tip, colour, thick)
        if rng.random() < 0.6:
            cv2.circle(canvas, tip, rng.randint(5, 11), (0, rng.randint(60, 220), 255, 255), -1)
    cv2.circle(canvas, (60, 60), radius, colour, -1)
    if rng.random() < 0.55:
        at = 60 - rng.choice((radius // 3, radius // 3, 0))
        glint = rng.choice(((255, 255, 255), (170, 170, 170), some_red(rng)))
        cv2.circle(canvas, (at, at), rng.randint(5, 11), (*glint, 255), -1)
    return cropped(canvas)


def _turned(picture: Pixels, degrees: float) -> Pixels:
    side = len(picture)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), degrees, 0.85 if degrees else 1)
    return cropped(cv2.warpAffine(picture, turn, (side, side), flags=cv2.INTER_NEAREST))


@cache
def _emoji_font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(EMOJI, 109)  # its only size


@cache
def named(names: str) -> list[Pixels]:
    return [
        ink_of(chr(code), font)
        for font in (AWESOME, MATERIAL)
        for code, name in TTFont(font).getBestCmap().items()
        if name in names.split()
    ]
