"""The practice game's pictures. Pillow's own font makes them the same on every machine."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from ..game.position import COVERED, FLAG, MINE, NUMBERS, QUESTION, WRONG_FLAG

BACKGROUND, TEXT, FAINT = "#141b2b", "#eef2fa", "#8f9bb8"
TILE, TILE_EDGE, OPENED, BLAST, BANNER = "#4f7be8", "#3559b8", "#232e47", "#d9434e", "#ffd166"
DIGITS = [
    "",
    "#7cc4ff",
    "#7fe0a0",
    "#ff8d8d",
    "#c9a2ff",
    "#ffc15e",
    "#5fe3dc",
    "#ffffff",
    "#aab3c8",
]
EXPLODED = "!"  # the mine that was clicked
HEADER_HEIGHT = 56
_DRAWN = 200  # tiles are drawn this large and scaled down, which smooths their edges


@cache
def tile(symbol: str, side: int) -> Image.Image:
    image = Image.new("RGB", (_DRAWN, _DRAWN), BACKGROUND)
    pen = ImageDraw.Draw(image)
    if symbol in COVERED + FLAG + QUESTION + WRONG_FLAG:
        pen.rounded_rectangle((8, 8, 191, 191), 28, TILE_EDGE)
        pen.rounded_rectangle((8, 8, 191, 175), 28, TILE)
    else:
        pen.rounded_rectangle((8, 8, 191, 191), 28, BLAST if symbol == EXPLODED else OPENED)

    if symbol in NUMBERS[1:] + QUESTION:
        colour = TEXT if symbol == QUESTION else DIGITS[int(symbol)]
        font = ImageFont.load_default(135)
        pen.text((100, 98), symbol, colour, font, "mm", stroke_width=4, stroke_fill=colour)
    if symbol in FLAG + WRONG_FLAG:
        pen.line((72, 42, 72, 150), TEXT, 12)
        pen.polygon([(78, 42), (152, 74), (78, 106)], BANNER)
    if symbol == WRONG_FLAG:
        pen.line((40, 40, 160, 150), BLAST, 22)
        pen.line((160, 40, 40, 150), BLAST, 22)
    if symbol in MINE + EXPLODED:
        pen.ellipse((58, 58, 142, 142), TEXT)
        for spike in (
            (100, 36, 100, 164),
            (36, 100, 164, 100),
            (55, 55, 145, 145),
            (145, 55, 55, 145),
        ):
            pen.line(spike, TEXT, 12)
    return image.resize((side, side), Image.Resampling.LANCZOS)


def header(width: int, flags: int, total: int, status: str) -> Image.Image:
    image = Image.new("RGB", (width, HEADER_HEIGHT), BACKGROUND)
    pen, middle = ImageDraw.Draw(image), HEADER_HEIGHT // 2
    pen.line((4, middle - 10, 4, middle + 10), TEXT, 2)
    pen.polygon([(6, middle - 10), (19, middle - 4), (6, middle + 2)], BANNER)
    pen.text((34, middle), f"{flags} / {total}", TEXT, ImageFont.load_default(22), "lm")
    pen.text((width - 2, middle), status, FAINT, ImageFont.load_default(16), "rm")
    return image
