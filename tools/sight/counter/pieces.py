"""The things that stand around a board: print, displays of segments, and icons."""

import math
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw

from sweepbot.frame import Pixels
from sweepbot.vision.counter.words import (
    CLASSES,
    CLOCK_ICON,
    FACE_ICON,
    FLAG_ICON,
    MINE_ICON,
    UNKNOWN,
)

from .. import icons
from ..fonts import CHINESE_FONT, FOLDER, cropped, families, ink_of, load_font
from ..icons import Colour, any_colour, inked

CHINESE = FOLDER / next(iter(CHINESE_FONT.values()))
_LABELS = """mines mines mines mine bombs bombs bomb flags flags flags flag left left remaining
    remaining remain time time time timer elapsed sec seconds score best level moves clicks width
    height size cells tiles safe lives hints placed used found flagged marked opened cleared minen
    minas bombes bombas zeit temps tiempo restantes drapeaux total total blocks count
    number hidden"""
_OTHER_WORDS = """minesweeper game help options settings new restart reset easy medium hard beginner
    intermediate expert custom pause play menu of to the you win lost quit file view I OK Go il"""
_CHINESE_LABELS = "剩余雷数 地雷 雷数 雷 剩余 时间 時間 用时 秒 旗子 旗 炸弹"
_CHINESE_NAMES = dict.fromkeys("雷弹", MINE_ICON) | dict.fromkeys("时時秒", CLOCK_ICON)
_NAMES = _CHINESE_NAMES | {"旗": FLAG_ICON, ",": "."} | dict.fromkeys("()[]|=_", " ")
# Top, upper right, lower right, bottom, lower left, upper left and middle.
_SEGMENTS = {"-": "g", " ": ""} | dict(
    zip(
        "0123456789",
        "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg".split(),  # noqa: SIM905
        strict=True,
    )
)
_OTHER_SEGMENTS = {"6": "cdefg", "7": "abcf", "9": "abcfg"}
_CLOCK_NAMES = "clock clock-outline timer alarm av-timer timer-sand time hourglass hourglass_half"


class Piece(NamedTuple):
    """A picture with opacity. The rows of `body` are those of its digits, or all of an icon."""

    picture: Pixels
    body: tuple[float, float]
    characters: list[tuple[str, float, float]]  # each one's class, left and right

    def scaled(self, across: float, down: float, method: int = cv2.INTER_AREA) -> "Piece":
        height, width = self.picture.shape[:2]
        size = max(round(width * across), 1), max(round(height * down), 1)
        across, down = size[0] / width, size[1] / height
        return Piece(
            cv2.resize(self.picture, size, interpolation=method),
            (self.body[0] * down, self.body[1] * down),
            [(name, left * across, right * across) for name, left, right in self.characters],
        )


def some_number(rng: Random) -> str:
    text = str(rng.randrange(rng.choice((10, 20, 100, 100, 200, 1000, 1000, 10_000))))
    text = text.zfill(rng.choice((1, 1, 1, 2, 3, 3)))
    return "-" + text[-2:] if rng.random() < 0.04 else text


def some_time(rng: Random) -> str:
    minutes, seconds = rng.randrange(rng.choice((1, 60))), f"{rng.randrange(60):02}"
    return rng.choice((f"{minutes}:", f"{minutes:02}:", f"{minutes}.", "00:00:")) + seconds


def _some_word(rng: Random) -> str:
    made_up = "".join(rng.choices(ascii_lowercase + "aeiou", k=rng.randint(2, 7)))
    label = rng.choice(_LABELS.split())
    word = rng.choice((label, label, label, rng.choice(_OTHER_WORDS.split()), made_up))
    word = rng.choice((word, word.title(), word.title(), word.upper()))
    return word + rng.choice("?!,.*_") if rng.random() < 0.08 else word


def _some_text(rng: Random) -> str:
    word, number = _some_word(rng), some_number(rng)
    fraction = f"{rng.randrange(rng.choice((2, 12, 130)))}{rng.choice(('/', '/', ' / '))}{number}"
    figure = rng.choice((number, number, number, fraction, some_time(rng)))
    odd = rng.choice(("{}x{}", "({})", "[{}]", "{}%", "{}s", "x{}", "| {} |", "{}, {}", "F{}"))
    return rng.choice(
        (
            *[figure] * 5,
            *[word + rng.choice((": ", ": ", ": ", ":", " ", " ", " : ", " - ", " = ")) + figure]
            * 3,
            f"{number} {word}",
            f"{word} {_some_word(rng)}",
            word + rng.choice(("", ":")),
            odd.format(number, rng.randrange(40)),
        )
    )


def _foreign_text(rng: Random) -> str:
    first, last = rng.choice(((0x4E00, 0x6FFF), (0x4E00, 0x6FFF), (0x3041, 0x3093), (0x431, 0x44F)))
    unknown = "".join(chr(rng.randint(first, last)) for _ in range(rng.randint(2, 4)))
    label = rng.choice((unknown, rng.choice(_CHINESE_LABELS.split())))
    return label + rng.choice(("", ": ", ":", " ")) + rng.choice(("", some_number(rng)))


@lru_cache(200_000)
def _glyph(character: str, file: Path, size: int, is_smooth: bool) -> tuple[Pixels, float]:
    """Its ink, drawn a quarter of the size from the left, and how far it advances."""
    image = Image.new("L", (2 * size, 3 * size // 2))
    pen, font = ImageDraw.Draw(image), load_font(file, size)
    pen.fontmode = "L" if is_smooth else "1"
    pen.text((size // 4, size * 11 // 10), character, 255, font, "ls")
    return np.asarray(image), font.getlength(character, pen.fontmode)


def printed(rng: Random, ink: Colour) -> Piece:
    text, file = _some_text(rng), rng.choice(rng.choice(families()))
    is_smooth = rng.random() < 0.8
    size = rng.choice((11, 13, 16, 22, 32) if is_smooth else (10, 12, 16))
    if "DSEG" in file.name:
        text, size = rng.choice((some_number(rng), some_number(rng), some_time(rng))), 32
    elif rng.random() < 0.07:
        text, file, size, is_smooth = _foreign_text(rng), CHINESE, max(size, 13), True
    boldness = rng.choice((0, 0, 0, 1, 1 + size // 30)) if size > 20 or not is_smooth else 0
    spacing = boldness + size * rng.choice((0, 0, 0, rng.uniform(-0.03, 0.12)))
    canvas, x = np.zeros((3 * size // 2, size * (2 * len(text) + 3)), np.uint8), 0.0
    characters = []
    for character in text:
        glyph, advance = _glyph(character, file, size, is_smooth)
        place = canvas[:, round(x) : round(x) + 2 * size]
        np.maximum(place, glyph, out=place)
        left = round(x) + size // 4 + boldness / 2
        name = _NAMES.get(character, character.lower())
        characters.append((name if name in CLASSES else UNKNOWN, left, left + advance))
        x += advance + spacing
    canvas = canvas[:, : round(x) + size // 2]
    if boldness:
        thick = np.ones((rng.choice((1, boldness + 1)) if is_smooth else 1, boldness + 1), np.uint8)
        canvas = cv2.dilate(canvas, thick)
    _, top, _, height = cv2.boundingRect(_glyph("0", file, size, is_smooth)[0])
    piece = Piece(inked(canvas, ink), (top, top + height), characters)
    if rng.random() < 0.1:
        piece = _shadowed(piece, rng, any_colour(rng))
    piece = piece if is_smooth else piece.scaled(3, 3, cv2.INTER_NEAREST)
    return _slanted(piece, 0.2) if rng.random() < 0.04 else piece


def _shadowed(piece: Piece, rng: Random, colour: Colour) -> Piece:
    ink = piece.picture[..., 3]
    shadow = cv2.dilate(ink, np.ones(rng.choice(((2, 2), (3, 3))), np.uint8))
    share = ink / np.maximum(shadow, 1).astype(np.float32)
    picture = cv2.blendLinear(piece.picture, inked(shadow, colour), share, 1 - share)
    picture[..., 3] = shadow
    return piece._replace(picture=picture)


def _slanted(piece: Piece, slant: float) -> Piece:
    shear = np.array([[1, -slant, slant * sum(piece.body) / 2], [0, 1, 0]])
    size, border = piece.picture.shape[1::-1], cv2.BORDER_REPLICATE
    return piece._replace(picture=cv2.warpAffine(piece.picture, shear, size, borderMode=border))


def display(rng: Random, lit: Colour) -> Piece:
    """Seven segments. The unlit ones may show, plain or dithered; square ones are pixel digits."""
    number = some_number(rng)
    text = rng.choice((number, number.zfill(3), number.zfill(3), number.rjust(3), some_time(rng)))
    height, width, thick = 42, rng.randint(17, 29), rng.choice((3, 4, 5, 6, 6, 7, 7, 8))
    pitch, is_square = width + rng.choice((3, 4, 4, 5, 6, 8, 10)), rng.random() < 0.2
    shapes = _segment_shapes(rng, width, height, thick, is_square)
    segments = _SEGMENTS | {d: lines for d, lines in _OTHER_SEGMENTS.items() if rng.random() < 0.2}
    on, off = np.zeros((2, height + 4, pitch * len(text) + 12), np.uint8)
    x, characters, one_shift = 6, [], rng.choice((0, 0, 0, 0, 0, width // 2, width - thick))
    for character in text:
        advance = thick + 6 if character in ":." else pitch
        if character in ":.":
            for y in (13, 29) if character == ":" else (height - thick + 2,):
                on[y : y + thick, x + 1 : x + 1 + thick] = 255
        else:
            for name, shape in shapes.items():
                cv2.fillPoly(off, [shape], 255, offset=(x, 2))
                if name in segments[character]:
                    shift = one_shift * (character == "1")
                    cv2.fillPoly(on, [shape], 255, offset=(x - shift, 2))
        characters.append((character, x - 2, x + advance - 2))
        x += advance
    if rng.random() < 0.4:
        dots = (np.indices(off.shape) // 2).sum(axis=0) % 2
        off = off * (dots * rng.uniform(0.3, 0.58))
    else:
        off = off * rng.choice((0, rng.uniform(0.05, 0.3), rng.uniform(0.2, 0.42)))
    unlit = rng.choice((lit, lit, lit, (round(np.mean(lit)),) * 3))
    picture = inked(np.maximum(on, off.astype(np.uint8)), unlit)
    picture[on > 0, :3] = lit
    piece = Piece(picture[:, : x + 3], (2, height + 2), characters)
    return _slanted(piece, rng.uniform(0.05, 0.15)) if rng.random() < 0.15 else piece


def _segment_shapes(
    rng: Random, width: int, height: int, thick: int, is_square: bool
) -> dict[str, Pixels]:
    half, gap = thick / 2, 0 if is_square else rng.choice((0.5, 1, 1.5, 2, 2.5))
    left, right, top, middle, bottom = half, width - half, half, height / 2, height - half
    ends = {
        "a": ((left, top), (right, top)),
        "b": ((right, top), (right, middle)),
        "c": ((right, middle), (right, bottom)),
        "d": ((right, bottom), (left, bottom)),
        "e": ((left, bottom), (left, middle)),
        "f": ((left, middle), (left, top)),
        "g": ((left, middle), (right, middle)),
    }
    is_mitred, shapes = rng.random() < 0.6, {}
    for name, pair in ends.items():
        start, end = np.array(pair)
        along = np.sign(end - start)
        inward = along[::-1] * (-1, 1)
        # How far the outer edge, the centre and the inner edge stop short of each corner.
        outer, centre, inner = (-half,) * 3 if is_square else (half, 0, half)
        if is_mitred and not is_square and name != "g":
            outer = -half
        side = [(outer + gap, 0.5 - half), (centre + gap, 0), (inner + gap, half - 0.5)]
        corners = [start + along * short + inward * aside for short, aside in side]
        corners += [end - along * short + inward * aside for short, aside in side[::-1]]
        shapes[name] = np.rint(corners).astype(np.int32)
    return shapes


def icon(rng: Random, ink: Colour) -> Piece:
    name, draw = rng.choice(
        [(FLAG_ICON, icons.flag), (MINE_ICON, icons.mine), (CLOCK_ICON, _clock)] * 3
        + [(FACE_ICON, _face)] * 2
        + [(UNKNOWN, _other_icon)] * 4
    )
    picture = draw(rng, ink)
    if name != FACE_ICON and rng.random() < 0.12:
        picture = _on_button(rng, picture, ink)
    return Piece(picture, (0, len(picture)), [(name, 0, picture.shape[1])])


def _on_button(rng: Random, picture: Pixels, ink: Colour) -> Pixels:
    button = np.zeros((100, 100, 4), np.uint8)
    shade = any_colour(rng, (0.65, 1) if np.mean(ink) < 128 else (0, 0.35))
    cv2.circle(button, (50, 50), 46, (*shade, 255), -1)
    cv2.circle(button, (50, 50), 46, (*any_colour(rng), 255), rng.randint(1, 7))
    scale = rng.uniform(55, 80) / max(picture.shape[:2])
    height, width = (max(round(side * scale), 1) for side in picture.shape[:2])
    small = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
    paste(button[..., :3], small, 50 - width // 2, 50 - height // 2)
    return button


def paste(canvas: Pixels, picture: Pixels, x: int, y: int) -> None:
    place = canvas[max(y, 0) : max(y + len(picture), 0), max(x, 0) : max(x + picture.shape[1], 0)]
    part = picture[max(-y, 0) :, max(-x, 0) :][: place.shape[0], : place.shape[1]]
    opacity = part[..., 3:] / np.float32(255)
    place[:] = place * (1 - opacity) + part[..., :3] * opacity


def _clock(rng: Random, ink: Colour) -> Pixels:
    way = rng.random()
    if way < 0.25:
        return icons.emoji(rng.choice("⏱⏱⏱⏲⏰⏰⌛⏳🕐🕒🕓🕗🕘"))
    if way < 0.5:
        return inked(rng.choice(icons.named(_CLOCK_NAMES)), ink)
    if way < 0.55:
        return inked(ink_of(rng.choice("⏱⏲⏰⌛⏳🕐🕒🕗"), icons.SYMBOLA), ink)
    canvas, rim = np.zeros((130, 130, 4), np.uint8), (*rng.choice((ink, any_colour(rng))), 255)
    dial, hands = rng.choice(
        [
            ((0, 0, 0, 0), rim),
            (rim, (0, 0, 0, 0)),
            ((*any_colour(rng, (0.8, 1)), 255), (*any_colour(rng, (0, 0.6)), 255)),
            ((*any_colour(rng, (0, 0.4)), 255), (*any_colour(rng, (0.6, 1)), 255)),
        ]
    )
    if rng.random() < 0.5:
        cv2.line(canvas, (65, 30), (65, 10), rim, 10)
        cv2.line(canvas, (53, 8), (77, 8), rim, rng.randint(6, 14))
        cv2.line(canvas, (65, 75), (rng.choice((65, 104)), 34), rim, 10)
    cv2.circle(canvas, (65, 75), 48, rim, -1)
    cv2.circle(canvas, (65, 75), rng.randint(34, 44), dial, -1)

    def at(turn: float, length: float) -> tuple[int, int]:
        angle = 2 * math.pi * turn
        return round(65 + length * math.sin(angle)), round(75 - length * math.cos(angle))

    for tick in range(ticks := rng.choice((0, 0, 4, 12))):
        cv2.line(canvas, at(tick / ticks, 30), at(tick / ticks, 35), hands, 3)
    for turn, length in ((rng.choice((0, rng.random())), 30), (rng.random(), rng.choice((0, 22)))):
        cv2.line(canvas, (65, 75), at(turn, length), hands, rng.randint(4, 9))
    return cropped(canvas)


def _face(rng: Random, ink: Colour) -> Pixels:
    if rng.random() < 0.35:
        return icons.emoji(rng.choice("🙂🙂😀😃😊😎😮😵🤔😐😋😄😁"))
    canvas, line = np.zeros((100, 100, 4), np.uint8), (0, 0, 0, 255)
    skin = rng.randrange(70), rng.randint(190, 255), rng.randint(230, 255), 255
    skin, line = (skin, line) if rng.random() < 0.85 else ((0, 0, 0, 0), (*ink, 255))
    cv2.circle(canvas, (50, 50), 45, skin, -1)
    cv2.circle(canvas, (50, 50), 45, line, rng.randint(1, 7))
    apart, eye = rng.randint(13, 19), rng.choice((5, 6, 7, 8, 13))
    for x in (50 - apart, 50 + apart):
        cv2.circle(canvas, (x, 37), eye, line, -1)
    mouth = rng.randint(16, 28), rng.randint(10, 20)
    cv2.ellipse(canvas, (50, 57), mouth, 0, 15, 165, line, rng.randint(4, 7))
    return cropped(canvas)


def _other_icon(rng: Random, ink: Colour) -> Pixels:
    if rng.random() < 0.2:
        return icons.emoji(rng.choice("🏆⭐❤🎮🔄⚙💡🎯🔍🏠🔊🍪🍦❓✅❌🎲💎👑🟦🔴"))
    return inked(ink_of(*rng.choice(_other_glyphs())), ink)


@cache
def _other_glyphs() -> list[tuple[str, Path]]:
    """Those of the icon fonts that are none of our icons, and no characters."""
    ours = (
        "flag bomb mine clock time alarm hourglass watch emoticon smile numeric alpha format dice"
    )
    return [
        (chr(code), font)
        for font in (icons.AWESOME, icons.MATERIAL)
        for code, name in TTFont(font).getBestCmap().items()
        if code > 0xF000 and not any(word in name for word in ours.split())
    ]
