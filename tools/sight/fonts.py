"""Characters in many fonts, as ink: one channel from 0 to 255, cropped to its bounds."""

import re
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sweepbot.frame import Pixels

FOLDER = Path("/usr/share/fonts")
# Each Debian package's folder. Only these are used, so that other fonts change no picture.
TEXT_FONTS = {
    "fonts-3270": "truetype/3270",
    "fonts-agave": "truetype/agave",
    "fonts-averia-sans-gwf": "truetype/averia-gwf",
    "fonts-b612": "opentype/b612",
    "fonts-cabin": "opentype/cabin",
    "fonts-cantarell": "opentype/cantarell",
    "fonts-comfortaa": "truetype/comfortaa",
    "fonts-comic-neue": "opentype/comic-neue",
    "fonts-crosextra-caladea fonts-crosextra-carlito": "truetype/crosextra",
    "fonts-dejavu-core fonts-dejavu-extra": "truetype/dejavu",
    "fonts-dosis": "opentype/dosis",
    "fonts-dseg": "truetype/dseg",
    "fonts-firacode": "truetype/firacode",
    "fonts-freefont-ttf": "truetype/freefont",
    "fonts-go": "fonts-go",
    "fonts-hack": "truetype/hack",
    "fonts-humor-sans": "truetype/humor-sans",
    "fonts-inconsolata": "truetype/inconsolata",
    "fonts-inter": "opentype/inter",
    "fonts-jetbrains-mono": "truetype/jetbrains-mono",
    "fonts-jura": "opentype/jura",
    "fonts-karla": "truetype/karla",
    "fonts-lato": "truetype/lato",
    "fonts-league-spartan": "opentype/league-spartan",
    "fonts-liberation": "truetype/liberation",
    "fonts-manrope": "truetype/manrope",
    "fonts-open-sans": "truetype/open-sans",
    "fonts-oxygen": "truetype/oxygen",
    "fonts-pc": "pc",
    "fonts-play": "truetype/play",
    "fonts-proggy": "truetype/proggy",
    "fonts-quicksand": "truetype/quicksand",
    "fonts-roboto-unhinted": "truetype/roboto",
    "fonts-tuffy": "truetype/tuffy",
    "fonts-urw-base35": "opentype/urw-base35",
}
ICON_FONTS = {
    "fonts-font-awesome": "opentype/font-awesome/FontAwesome.otf",
    "fonts-materialdesignicons-webfont": (
        "truetype/materialdesignicons-webfont/materialdesignicons-webfont.ttf"
    ),
    "fonts-noto-color-emoji": "truetype/noto/NotoColorEmoji.ttf",
    "fonts-symbola": "truetype/ancient-scripts/Symbola_hint.ttf",
}
CHINESE_FONT = {"fonts-wqy-microhei": "truetype/wqy/wqy-microhei.ttc"}
_UNFIT = re.compile(r"Ita|Oblique|Thin|Hairline|ExtraLight|Math|D050|Symbols|Z003|DSEG[1W]|SEGG")


def check_installed() -> None:
    places = TEXT_FONTS | ICON_FONTS | CHINESE_FONT
    if missing := [package for package, place in places.items() if not (FOLDER / place).exists()]:
        raise SystemExit(f"Fonts are missing. Run: sudo apt-get install {' '.join(missing)}")


@cache
def families() -> list[list[Path]]:
    """The upright, legible files of each package."""
    files = (sorted((FOLDER / folder).rglob("*.[ot]tf")) for folder in TEXT_FONTS.values())
    return [[file for file in family if not _UNFIT.search(file.name)] for family in files]


@cache
def ink_of(text: str, font: Path, size: int = 56, is_smooth: bool = True) -> Pixels:
    """A small size that is not smooth gives pixel art."""
    image = Image.new("L", (size * (len(text) + 3), 3 * size))
    pen = ImageDraw.Draw(image)
    pen.fontmode = "L" if is_smooth else "1"
    pen.text((size, size // 2), text, 255, load_font(font, size))
    return cropped(np.asarray(image))


def cropped(picture: Pixels) -> Pixels:
    """Ink, or a picture whose last channel is its opacity, without its empty margins."""
    ink = np.ascontiguousarray(picture if picture.ndim == 2 else picture[..., -1])
    left, top, width, height = cv2.boundingRect(ink)
    return picture[top : top + max(height, 1), left : left + max(width, 1)].copy()


@cache
def load_font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
