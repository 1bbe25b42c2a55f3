"""Draws `templates/shapes/`: each character in many fonts, as pixel art and in seven segments.

    python -m tools.make_shapes [FONT_FOLDER]

The fonts are in the Debian packages that templates/README.md lists.
"""

import sys
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sweepbot.vision.shapes import SHEETS, squared
from tools import pictograms

FONTS = """
    DejaVuSans DejaVuSans-Bold DejaVuSansMono DejaVuSansMono-Bold DejaVuSerif DejaVuSerif-Bold
    LiberationSans-Regular LiberationSans-Bold LiberationSerif-Regular LiberationSerif-Bold
    LiberationMono-Regular LiberationMono-Bold Roboto-Light Roboto-Regular Roboto-Bold Roboto-Black
    OpenSans-Light OpenSans-Regular OpenSans-Bold OpenSans-ExtraBold Cantarell-Regular
    Cantarell-Bold Lato-Regular Lato-Black URWGothic-Book URWGothic-Demi URWBookman-Demi C059-Bold
    NimbusMonoPS-Bold NimbusSans-Bold JetBrainsMono-Regular JetBrainsMono-ExtraBold Quicksand-Bold
    Play-Regular Play-Bold
"""
LETTER_FONTS = ["DejaVuSans", "DejaVuSans-Bold", "LiberationSans-Regular", "Roboto-Regular"]
# Letters that could pass for a digit (B, D, I, O, S, Z, l, o, s, z) are left to their neighbours.
LETTERS = "ACEFGHJKLMNPRTUVWXYacdefhkmnprtuvwxy[]()"

SEGMENTS = {
    "0": ["abcdef"],
    "1": ["bc"],
    "2": ["abged"],
    "3": ["abgcd"],
    "4": ["fgbc"],
    "5": ["afgcd"],
    "6": ["afgecd", "fgecd"],
    "7": ["abc", "fabc"],
    "8": ["abcdefg"],
    "9": ["abcdfg", "abcfg"],
}
SEGMENT_ENDS = {
    "a": (0, 0, 1, 0),
    "b": (1, 0, 1, 1),
    "c": (1, 1, 1, 2),
    "d": (0, 2, 1, 2),
    "e": (0, 1, 0, 2),
    "f": (0, 0, 0, 1),
    "g": (0, 1, 1, 1),
}


def tile(ink):
    ys, xs = np.nonzero(ink > 0.5 * ink.max())
    return squared(ink[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1])


def printed(character, file, size):
    image = Image.new("L", (2 * size, 2 * size))
    ImageDraw.Draw(image).text((size / 3, size / 4), character, 255, ImageFont.truetype(file, size))
    return np.asarray(image)


def lit(segments, width, half_thickness, gap):
    """Segments with pointed ends, 100 high to the middle of the digit."""
    ink = np.zeros((300, 250), np.uint8)
    for segment in segments:
        start, end = np.reshape(SEGMENT_ENDS[segment], (2, 2)) * (width, 100) + 50
        along = np.sign(end - start)
        start, end = start + gap * along, end - gap * along
        ahead, aside = half_thickness * along, half_thickness * along[::-1]
        corners = [start, start + ahead + aside, end - ahead + aside, end]
        corners += [end - ahead - aside, start + ahead - aside]
        cv2.fillPoly(ink, [np.array(corners)], 255)
    return ink


def draw_all(fonts):
    sheets = defaultdict(list)
    for name in FONTS.split():
        for character in "0123456789/?":
            sheets[character] += [printed(character, fonts[name], size) for size in (14, 48)]
    for name in LETTER_FONTS:
        sheets["a"] += [printed(letter, fonts[name], 16) for letter in LETTERS]
    sheets["a"].append(cv2.circle(np.zeros((50, 50), np.uint8), (25, 25), 20, 255, -1))  # a face
    for digit, forms in SEGMENTS.items():
        sheets[digit] += [
            lit(form, width, half_thickness, gap)
            for form in forms
            for width in (85, 110)
            for half_thickness in (8, 13, 19)
            for gap in (-4, 6)
        ]
    for digit, ink in pictograms.pixel_digits():
        sheets[digit].append(ink)
    sheets["F"], sheets["*"], sheets["X"] = (
        pictograms.flags(),
        pictograms.mines(),
        pictograms.crosses(),
    )
    sheets["?"] += pictograms.doubtful_flags()
    return sheets


def main():
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/fonts")
    sheets = draw_all({file.stem: file for file in sorted(folder.rglob("*.[ot]tf"))})
    out = Path(__file__).parents[1] / "templates" / "shapes"
    out.mkdir(exist_ok=True)
    for name, character in SHEETS.items():
        column = np.vstack([tile(ink) for ink in sheets[character]])
        Image.fromarray(column).save(out / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
