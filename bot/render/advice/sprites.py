"""The picture of each mark.

A pixel is painted or it is not, since a screen may have no compositor. Marks differ by shape, and
have a dark edge around a light body to show on any skin. Each leaves part of the middle of its
cell bare, so that a change beneath it can be seen.
"""

from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from ...frame import Box
from .cards import Mark, Shape
from .groups import GROUPS

INK, PAPER = "#101018", "#fffdf5"
SAFE, MINE, GUESS, PLAYED = "#56e0ff", "#ff9626", "#ffe94a", "#ff7be5"
# Ever darker, so that they order without their hues. None is near the colour of a safe cell.
_RISKS = ((0.1, "#fff7c2"), (0.2, "#ffd873"), (0.35, "#ffa64d"), (0.6, "#b8431f"), (1, "#5a1240"))
_FRAMES = {"mine": MINE, "guess": GUESS, "played": PLAYED, "number": PAPER, "look": GUESS}
_FRAMED = ("number", "look", "played")  # besides the move
_FINE = 4  # shapes are drawn this much larger and scaled down

Rectangle = tuple[float, float, float, float]


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    found = ImageFont.load_default(size)
    assert isinstance(found, ImageFont.FreeTypeFont)
    return found


def risk_label(p_mine: float, side: int) -> str:
    """Never 0 or 100, which would be a proof."""
    if p_mine < 0.01:
        text = "<1" if side < 28 or p_mine < 0.001 else f"{100 * p_mine:.1f}"
    else:
        text = str(min(99, round(100 * p_mine)))
    return text + "%" * (side >= 28)


def line_width(side: int) -> int:
    return max(1, round(side / 13))


def edge_width(side: int) -> int:
    return max(1, round(side / 36))


def draw_frame(image: Image.Image, cell: Box, mark: Mark) -> None:
    """Mostly outside its cell, to leave a small one room for what it shows."""
    side, shape, is_move = min(cell.width, cell.height), mark.shape, mark.is_move
    if not (colour := _FRAMES.get(shape, SAFE) if is_move or shape in _FRAMED else None):
        return
    if shape == "number" and mark.group is not None:
        colour = GROUPS[mark.group].colour
    edge, line = edge_width(side), line_width(side) + (side < 20 or is_move)
    for out, ink, width in ((line + edge, INK, line + 2 * edge), (line, colour, line)):
        box = cell.grown(out - line // 2)
        corners = box.left, box.top, box.right - 1, box.bottom - 1
        ImageDraw.Draw(image).rectangle(corners, outline=ink, width=width)


@lru_cache(maxsize=256)
def shape_sprite(shape: Shape, group: int | None, size: tuple[int, int]) -> Image.Image:
    image = Image.new("RGBA", (_FINE * size[0], _FINE * size[1]), f"{INK}00")
    pen, side = ImageDraw.Draw(image), min(image.size)
    edge, line = _FINE * edge_width(min(size)), max(7, _FINE * line_width(min(size)))

    def around(radius: float) -> Rectangle:
        x, y = image.width / 2, image.height / 2
        return x - radius, y - radius, x + radius - 1, y + radius - 1

    def ring(colour: str, radius: float) -> None:
        width = round(min(1.3 * line, 0.65 * radius - 2 * edge))
        pen.ellipse(around(radius), outline=INK, width=width + 2 * edge)
        pen.ellipse(around(radius - edge), outline=colour, width=max(_FINE, width))

    def cross(colour: str, radius: float) -> None:
        for ink, more in ((INK, edge), (colour, 0)):
            left, top, right, bottom = around(radius + 0.7 * more)
            pen.line((left, top, right, bottom), ink, round(1.3 * line) + 2 * more)
            pen.line((left, bottom, right, top), ink, round(1.3 * line) + 2 * more)

    if shape in ("safe", "wrong_flag"):
        ring(SAFE, side * 0.38)
    elif shape in ("mine", "known_mine"):
        cross(MINE if shape == "mine" else PAPER, side * (0.22 if shape == "mine" else 0.13))
    elif shape == "known_safe":
        pen.rectangle(around(side * 0.16), outline=INK, width=3 * edge)
        pen.rectangle(around(side * 0.16 - edge), outline=PAPER, width=edge)
    elif group is not None and shape != "number":
        style, reach = GROUPS[group], side * 0.19
        corners = [
            ((image.width / 2 + x * reach), image.height / 2 + y * reach) for x, y in style.outline
        ]
        pen.line(corners + corners[:2], INK, 2 * edge, "curve")
        pen.polygon(corners, style.colour)
    small = image.resize(size, Image.Resampling.BOX)
    small.putalpha(small.getchannel("A").point(lambda alpha: 255 * (alpha >= 128)))
    return small


@lru_cache(maxsize=1024)
def risk_plate(label: str, band: int, side: int) -> Image.Image:
    colour = _RISKS[band][1]
    return _plate(label, max(11, round(0.37 * side)), colour, INK if band < 3 else PAPER, side)


def risk_band(p_mine: float) -> int:
    return next(band for band, (most, _) in enumerate(_RISKS) if p_mine <= most)


@lru_cache(maxsize=256)
def tag(letter: str, side: int) -> Image.Image:
    colour = {"!": SAFE, "?": GUESS}.get(letter, PAPER)
    return _plate(letter, max(11, round(0.36 * side)), colour, INK, side, has_edge=True)


def _plate(
    text: str, size: int, colour: str, ink: str, widest: int, has_edge: bool = False
) -> Image.Image:
    while size > 7 and font(size).getlength(text) + 2 > widest:
        size -= 1
    margin, (_, top, _, bottom) = 1 + has_edge + size // 16, font(size).getbbox("0", anchor="ls")
    width = max(round(font(size).getlength(text)), size // 2) + 2 * margin
    image = Image.new("RGBA", (width, int(bottom - top) + 2 * margin), colour)
    pen = ImageDraw.Draw(image)
    for _ in range(2):  # twice is darker, and small type needs that
        pen.text((width / 2, margin - top), text, ink, font(size), "ms")
    if has_edge:
        pen.rectangle((0, 0, image.width - 1, image.height - 1), outline=INK)
    return image
