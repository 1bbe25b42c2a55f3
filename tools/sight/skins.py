"""Random skins: how a client draws its tiles, and what it draws on them."""

import string
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np

from sweepbot.frame import Box, Pixels

from . import icons
from .drawing import added, bevel, clouds, fill, legible, near, paint, scaled, shaded
from .fonts import TEXT_FONTS, cropped, families, ink_of
from .icons import Colour, any_colour, inked

# The digits 0 to 9, side by side.
PIXEL_FONTS = [
    """
    ### .#. ### ### #.# ### ### ### ### ###
    #.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
    #.# .#. ### ### ### ### ### ..# ### ###
    #.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
    ### ### ### ### ..# ### ### ..# ### ###
    """,
    """
    .##. ..#. ###. ###. #..# #### .##. #### .##. .##.
    #..# .##. ...# ...# #..# #... #... ...# #..# #..#
    #..# ..#. .##. .##. #### ###. ###. ..#. .##. .###
    #..# ..#. #... ...# ...# ...# #..# .#.. #..# ...#
    .##. ..#. #### ###. ...# ###. .##. .#.. .##. .##.
    """,
    """
    .###. ..#.. .###. .###. ...#. ##### ..##. ##### .###. .###.
    #...# .##.. #...# #...# ..##. #.... .#... ....# #...# #...#
    #..## ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...#
    #.#.# ..#.. ...#. ..##. #..#. ....# ####. ..#.. .###. .####
    ##..# ..#.. ..#.. ....# ##### ....# #...# .#... #...# ....#
    #...# ..#.. .#... #...# ...#. #...# #...# .#... #...# ...#.
    .###. .###. ##### .###. ...#. .###. .###. .#... .###. .##..
    """,
    """
    .###. ...#. ####. ####. #..#. ##### .###. ##### .###. .###.
    #...# ..##. ....# ....# #..#. #.... #.... ....# #...# #...#
    #...# .#.#. ....# ....# #..#. #.... #.... ....# #...# #...#
    #...# ...#. .###. .###. ##### ####. ####. ...#. .###. .####
    #...# ...#. #.... ....# ...#. ....# #...# ...#. #...# ....#
    #...# ...#. #.... ....# ...#. ....# #...# ..#.. #...# ....#
    .###. ...#. ##### ####. ...#. ####. .###. ..#.. .###. .###.
    """,
    """
    .#####. ...##.. ######. ######. .##.##. ####### .#####. ####### .#####. .#####.
    ##...## .####.. ##...## .....## ##..##. ##..... ##..... .....## ##...## ##...##
    ##...## ...##.. ...###. ..####. ####### ######. ######. ....##. .#####. .######
    ##...## ...##.. .###... .....## ....##. .....## ##...## ...##.. ##...## .....##
    .#####. .###### ####### ######. ....##. ######. .#####. ..##... .#####. .#####.
    """,
]
SMALL = 0.22  # of a cell's height: any less is too small to name at the namer's size
LETTERS = "AAABBBBCCDEGHKLMMMNRTUVWYabcdefhkmnpruvwy%&$"
DSEG = list(TEXT_FONTS).index("fonts-dseg")  # seven segments, which draw no letters well


@dataclass(frozen=True)
class Tile:
    """Lengths are in pixels."""

    colour: Colour
    gap: int = 0  # to the next tile
    radius: float = 0
    bevel: int = 0
    relief: tuple[float, float] = (0, 0)  # how much lighter the bevel's two halves are
    line: int = 0
    line_colour: Colour = (0, 0, 0)
    line_sides: str = ""  # of "ltrb"
    slope: tuple[float, float, float] = (0, 0, 0)  # of brightness: across, down and outwards
    grain: float = 0
    gloss: float = 0  # how much lighter a patch of it is
    brackets: bool = False  # a terminal's "[ ]"

    def drawn(self, rng: Random, width: int, height: int, ground: Colour) -> Pixels:
        box = Box(0, 0, width - self.gap, height - self.gap)
        face = np.empty((box.height, box.width, 3), np.uint8)
        fill(face, box, self.colour)
        bevel(face, box, self.bevel, *(shaded(self.colour, by) for by in self.relief))
        x, y = (np.linspace(-1, 1, n, dtype=np.float32) for n in (box.width, box.height))
        if any(self.slope):
            across, down, outwards = self.slope
            change = across * x + down * y[:, None] + outwards * (x**2 + y[:, None] ** 2)
            face = added(face, cv2.merge([change] * 3))
        if self.gloss:
            gleam = rng.choice(
                (y[:, None] < 0 * x, np.exp(-3 * ((x + 0.4) ** 2 + (y[:, None] + 0.4) ** 2)))
            )
            face = added(face, cv2.merge([np.float32(self.gloss * gleam)] * 3))
        if self.brackets:
            for bracket, x in (("[", 0.17), ("]", 0.83)):
                ink = scaled(ink_of(bracket, families()[1][0]), width / 7, 0.8 * height)
                paint(face, inked(ink, self.line_colour), x * width, height / 2)
        if self.grain:
            face = added(face, clouds(rng, box.width, box.height, rng.randint(5, 16), self.grain))
        canvas = np.empty((height, width, 3), np.uint8)
        fill(canvas, Box(0, 0, width, height), ground)
        if self.radius:
            return self._rounded(face, canvas)
        edges = {"l": face[:, : self.line], "t": face[: self.line]}
        edges |= {"r": face[:, box.width - self.line :], "b": face[box.height - self.line :]}
        for side in self.line_sides:
            edges[side][:] = self.line_colour
        canvas[self.gap // 2 :, self.gap // 2 :][: box.height, : box.width] = face
        return canvas

    def _rounded(self, face: Pixels, canvas: Pixels) -> Pixels:
        height, width = face.shape[:2]
        x, y = (np.abs(np.arange(n) - (n - 1) / 2) - n / 2 + self.radius for n in (width, height))
        depth = self.radius - np.hypot(x.clip(0), y.clip(0)[:, None])
        depth -= np.maximum(x, y[:, None]).clip(max=0)
        if self.line_sides:
            rim = (255 * (self.line + 0.5 - depth).clip(0, 1)).astype(np.uint8)
            paint(face, inked(rim, self.line_colour), width / 2, height / 2)
        shape = (255 * (depth + 0.5).clip(0, 1)).astype(np.uint8)
        corner = self.gap // 2
        paint(canvas, np.dstack([face, shape]), corner + width / 2, corner + height / 2)
        return canvas


@dataclass(frozen=True)
class Lettering:
    font: Path
    pixel_font: int | None  # for the digits
    dots: int | None  # the font's size, if it is drawn small and then enlarged
    has_bar_for_1: bool
    weight: int
    height: float  # of a digit, as a share of the cell's
    stretch: float
    offset: tuple[float, float]
    shadow: Colour | None


@dataclass(frozen=True)
class Skin:
    width: int
    height: int
    ground: Colour  # between the tiles
    covered: Tile
    opened: Tile
    chequer: float  # how much lighter every other tile is
    lettering: Lettering
    is_text: bool  # a terminal's

    def tile(self, rng: Random, tile: Tile) -> Pixels:
        return tile.drawn(rng, self.width, self.height, self.ground)

    def draw(self, rng: Random, cell: Pixels, mark: str, colour: Colour) -> Pixels:
        """Draws one of the namer's marks on a tile, and returns the picture that it used."""
        lettering = self.lettering
        picture, is_icon = _picture(rng, mark, colour, lettering, self.is_text)
        height = lettering.height * self.height
        if is_icon and not self.is_text:
            height *= rng.uniform(0.9, 1.3)
            height = height if rng.random() < 0.3 else rng.uniform(0.4, 0.88) * self.height
            height = (
                min(height, 0.95 * self.height)
                if lettering.height >= SMALL
                else lettering.height * self.height
            )
        if mark == "dot":
            length = rng.uniform(0.08, 0.22 if len(picture) > picture.shape[1] / 2 else 0.4)
            height = max(1, max(2, length * self.height) * len(picture) / picture.shape[1])
        width = height * picture.shape[1] / picture.shape[0] * (1 if is_icon else lettering.stretch)
        shrink = min(1, 0.92 * self.width / width)
        is_sharp = lettering.dots is not None and height >= 14 and rng.random() < 0.6
        picture = scaled(picture, width * shrink, height * shrink, is_sharp)
        x, y = (
            side / 2 + offset * min(side - taken, side / 2)
            for side, taken, offset in zip(
                (self.width, self.height), picture.shape[1::-1], lettering.offset, strict=True
            )
        )
        if lettering.shadow is not None and height >= 12:
            for dx, dy in rng.choice(([(1, 1)], [(1, 0), (-1, 0), (0, 1), (0, -1)])):
                paint(cell, inked(picture[..., 3], lettering.shadow), x + dx, y + dy)
        paint(cell, picture, x, y)
        return picture


def random_skin(rng: Random, side: int) -> Skin:
    """`side` is about how many pixels a cell has each way."""
    is_text = rng.random() < 0.13
    oblong = rng.choice((0.5, 0.9, 1, 1, 1.1, 1.5, 1.5, 2)) if is_text else 1
    oblong *= (
        rng.uniform(0.72, 1.4) ** (rng.random() < 0.2) if not is_text else rng.uniform(0.9, 1.1)
    )
    width, height = max(8, round(side * oblong**0.5)), max(10, round(side / oblong**0.5))
    ground, covered, opened = (
        _text_tiles(rng, width > 1.2 * height) if is_text else _drawn_tiles(rng, min(width, height))
    )
    has_walls = covered.gap or covered.bevel or covered.line_sides
    chequer = rng.uniform(4, 16) if rng.random() < (0.05 if has_walls or is_text else 0.8) else 0
    lettering = random_lettering(rng, height)
    return Skin(width, height, ground, covered, opened, chequer, lettering, is_text)


def random_lettering(rng: Random, cell_height: int) -> Lettering:
    font, way = rng.choice(rng.choice(families())), rng.random()
    centred = rng.choice((0.05, 0.1, 0.25))
    return Lettering(
        font=font,
        pixel_font=rng.randrange(len(PIXEL_FONTS)) if way < 0.16 else None,
        dots=rng.randint(11, 18) if way < 0.3 else None,
        has_bar_for_1=rng.random() < 0.06,
        weight=rng.choice((0, 0, 0, 1, 2)),
        height=max(
            6.5 / cell_height, rng.choice((rng.uniform(SMALL, 0.95), rng.uniform(0.4, 0.7)))
        ),
        stretch=rng.choice((1, 1, rng.uniform(0.75, 1.5))),
        offset=(rng.gauss(0, centred), rng.gauss(0, centred)),
        shadow=any_colour(rng) if rng.random() < 0.08 else None,
    )


def _text_tiles(rng: Random, is_wide: bool) -> tuple[Colour, Tile, Tile]:
    ground = any_colour(rng, rng.choice(((0, 0.2), (0, 0.2), (0.8, 1))))
    opened = Tile(ground)
    if rng.random() < 0.35:
        sides = rng.choice(("lt", "lt", "lt", "l"))
        opened = Tile(ground, line=1, line_colour=legible(rng, ground), line_sides=sides)
    elif is_wide and rng.random() < 0.4:
        opened = Tile(ground, line_colour=legible(rng, ground), brackets=True)
    covered = replace(opened, colour=any_colour(rng)) if rng.random() < 0.2 else opened
    return ground, covered, opened


def _drawn_tiles(rng: Random, side: int) -> tuple[Colour, Tile, Tile]:
    def length(most: float) -> int:
        return max(1, round(side * rng.uniform(0, most)))

    def colour_beside(colour: Colour) -> Colour:
        ways = near(rng, colour, 5, 25), near(rng, colour, 20, 90), any_colour(rng), any_colour(rng)
        return rng.choice(ways)

    def slope() -> tuple[float, float, float]:
        if rng.random() < 0.75:
            return 0, 0, 0
        across, down, outwards = (rng.gauss(0, 16) * (rng.random() < p) for p in (0.4, 0.8, 0.3))
        return across, down, outwards

    def decorated(tile: Tile, bevelled: float, lined: float) -> Tile:
        if rng.random() < bevelled:
            light, dark = rng.uniform(0, 80), -rng.uniform(10, 90)
            relief = rng.choice([(light, dark)] * 5 + [(dark, light), (0, dark)])
            tile = replace(tile, bevel=length(0.2), relief=relief)
        if rng.random() < lined:
            sides = rng.choice(("lt", "rb", "ltrb", "ltrb"))
            colour = rng.choice((ground, near(rng, tile.colour, 4, 70)))
            tile = replace(
                tile,
                line=length(rng.choice((0.06, 0.06, 0.13))),
                line_colour=colour,
                line_sides=sides,
            )
        grain, gloss = rng.uniform(2, 12), rng.uniform(10, 70)
        grain, gloss = grain * (rng.random() < 0.06), gloss * (rng.random() < 0.1)
        return replace(tile, slope=slope(), grain=grain, gloss=gloss)

    colour, way = any_colour(rng), rng.random()
    if way < 0.2:  # raised tiles, and flat ones between thin lines
        colour = rng.choice((shaded((192, 192, 192), rng.gauss(0, 12)), colour))
        ground = near(rng, colour, 15, 80)
        flat = Tile(rng.choice((colour, colour, near(rng, colour, 5, 40))))
        return ground, decorated(Tile(colour), 1, 0.15), decorated(flat, 0, 0.88)
    ground = colour_beside(colour)
    if way < 0.3:  # no walls but a chequer
        return ground, Tile(colour), Tile(colour_beside(colour))
    gap = length(rng.choice((0.05, 0.12, 0.28))) if rng.random() < 0.7 else 0
    radius = (side - gap) * rng.choice((0, 0, 0, 0.1, 0.15, rng.uniform(0.05, 0.5)))
    covered = decorated(Tile(colour, gap, radius), 0.3, 0.3 if gap else 1)
    opened = Tile(ground if rng.random() < 0.22 else colour_beside(colour), gap, radius)
    if rng.random() < 0.5:
        opened = replace(covered, colour=opened.colour, bevel=covered.bevel * rng.randrange(2))
    elif rng.random() < 0.7:
        opened = decorated(opened, 0.1, 0.3 if gap else 0.8)
    if rng.random() < 0.03:  # covered tiles that join up
        covered = Tile(colour)
    return ground, covered, opened


def _picture(
    rng: Random, mark: str, colour: Colour, lettering: Lettering, is_text: bool
) -> tuple[Pixels, bool]:
    """The mark's picture, and whether it is an icon rather than text."""
    if mark.isdigit():
        return inked(_written(mark, lettering), colour), False
    if draw := {"flag": icons.flag, "mine": icons.mine, "cross": icons.cross}.get(mark):
        return draw(rng, colour), True
    if mark == "dot":
        return inked(ink_of(rng.choice("●●■--"), icons.SYMBOLA), colour), True
    if mark == "block":
        text, font = rng.choice("###■■■□□▮▯▒░▓▢▣▦+"), icons.SYMBOLA
        font = rng.choice(rng.choice(families()[:DSEG])) if text in "#+" else font
        return inked(ink_of(text, font), colour), text not in "#+"
    if mark == "picture":
        if rng.random() < 0.2:
            return inked(ink_of(rng.choice("◆◇▲△▼★☆♥♦♣✓✔○"), icons.SYMBOLA), colour), True
        picture = icons.emoji(chr(rng.choice(icons.OTHER_EMOJI)))
        return rng.choice((picture, picture, inked(picture[..., 3], colour))), True
    text = {"question": rng.choice(["?"] * 20 + ["??"]), "flag letter": rng.choice("FFFFP!!")}.get(
        mark
    ) or rng.choice([*LETTERS, *("".join(rng.choices(string.digits, k=2)) for _ in range(8))])
    if mark == "question" and rng.random() < 0.12:
        return _flag_in_question(rng, colour), True
    if mark == "question" and rng.random() < 0.05:
        return icons.emoji(rng.choice("❓❔")), True
    if lettering.font in families()[DSEG]:
        lettering = replace(lettering, font=rng.choice(families()[0]))
    return inked(_written(text, lettering), colour), False


def _flag_in_question(rng: Random, colour: Colour) -> Pixels:
    picture = np.zeros((64, 64, 4), np.uint8)
    flag = icons.flag(rng, colour)
    picture[:, :52] = scaled(rng.choice((flag, inked(flag[..., 3], colour))), 52, 64)
    height, font = rng.randint(26, 36), rng.choice(families()[9])
    mark = inked(scaled(ink_of("?", font), 0.6 * height, height), colour)
    corner = picture[-height:, -mark.shape[1] :]
    corner[:] = np.where(mark[..., 3:] > corner[..., 3:], mark, corner)
    return picture


def _written(text: str, lettering: Lettering) -> Pixels:
    if text == "1" and lettering.has_bar_for_1:
        if lettering.dots:
            return np.full((56, 10 + 6 * lettering.weight), 255, np.uint8)
        return _bolder(
            ink_of(
                "I", lettering.font if lettering.font not in families()[DSEG] else families()[0][0]
            ),
            lettering.weight,
            0,
        )
    if lettering.pixel_font is not None and len(text) == 1 and text.isdigit():
        return _pixel_digit(int(text), lettering.pixel_font, lettering.weight)
    if lettering.dots and lettering.font not in families()[DSEG]:
        dots = ink_of(text, lettering.font, lettering.dots, is_smooth=False)
        return _bolder(scaled(dots, 4 * dots.shape[1], 4 * len(dots), True), lettering.weight, 0)
    return _bolder(ink_of(text, lettering.font), lettering.weight, lettering.weight)


@cache
def _pixel_digit(digit: int, font: int, weight: int) -> Pixels:
    rows = [line.split()[digit] for line in PIXEL_FONTS[font].strip().splitlines()]
    dots = np.array([[255 * (dot == "#") for dot in row] for row in rows], np.uint8)
    return _bolder(cropped(np.kron(dots, np.ones((8, 8), np.uint8))), 2 * weight, weight // 2)


def _bolder(ink: Pixels, across: int, down: int) -> Pixels:
    if not across:
        return ink
    padded = cv2.copyMakeBorder(ink, 4, 4, 4, 4, cv2.BORDER_CONSTANT)
    return cropped(cv2.dilate(padded, np.ones((1 + down, 1 + 3 * across // 2), np.uint8)))
