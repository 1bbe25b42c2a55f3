"""Small pictures with smooth edges, drawn at exactly the size that the screen needs."""

from collections.abc import Sequence
from functools import cache
from typing import Self

from PIL import Image, ImageDraw, ImageFont

FINE = 4  # shapes are drawn this much larger, and scaled down
Corners = tuple[float, float, float, float]


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    found = ImageFont.load_default(size)
    assert isinstance(found, ImageFont.FreeTypeFont)
    return found


class Sketch:
    """A clear picture, drawn on in coordinates of which one is `unit` pixels."""

    def __init__(self, width: float, height: float, unit: float) -> None:
        self._image = Image.new("RGBA", (FINE * round(width * unit), FINE * round(height * unit)))
        self._pen, self._unit = ImageDraw.Draw(self._image), FINE * unit

    def box(
        self,
        corners: Corners,
        radius: float,
        fill: str | None = None,
        outline: str | None = None,
        width: float = 0,
    ) -> Self:
        """Its edges lie on whole pixels, so that they are sharp."""
        left, top, right, bottom = (FINE * round(v * self._unit / FINE) for v in corners)
        edge = FINE * max(1, int(width * self._unit / FINE)) if outline else 0
        self._pen.rounded_rectangle(
            (left, top, max(left, right - 1), max(top, bottom - 1)),
            round(radius * self._unit),
            fill,
            outline,
            edge,
        )
        return self

    def disc(self, x: float, y: float, radius: float, colour: str, width: float = 0) -> Self:
        """With a `width`, only a ring."""
        corners = [self._unit * v for v in (x - radius, y - radius, x + radius, y + radius)]
        fill = None if width else colour
        self._pen.ellipse(corners, fill, colour, round(width * self._unit))
        return self

    def line(self, points: Sequence[tuple[float, float]], colour: str, width: float) -> Self:
        self._pen.line(
            [self._unit * v for p in points for v in p], colour, round(width * self._unit)
        )
        for point in points:
            self.disc(*point, width / 2, colour)
        return self

    def polygon(self, points: Sequence[tuple[float, float]], colour: str) -> Self:
        self._pen.polygon([self._unit * v for point in points for v in point], colour)
        return self

    def text(self, x: float, y: float, text: str, size: float, colour: str) -> Self:
        """Bold, with the middle of its capitals at that point."""
        face = font(max(1, round(size * self._unit)))
        place = x * self._unit, y * self._unit - face.getbbox("0", anchor="ls")[1] / 2
        weight = round(size * self._unit / 36)
        self._pen.text(place, text, colour, face, "ms", stroke_width=weight, stroke_fill=colour)
        return self

    def done(self) -> Image.Image:
        return self._image.reduce(FINE)


def icon(name: str, side: float, colour: str) -> Image.Image:
    sketch = Sketch(24, 24, side / 24)
    match name:
        case "play":
            corners = [(7.5, 5), (19, 12), (7.5, 19)]
            sketch.polygon(corners, colour).line([*corners, corners[0]], colour, 2.5)
        case "assist":
            sketch.disc(12, 9.5, 7, colour, 2).line([(9.5, 18.5), (14.5, 18.5)], colour, 2)
            sketch.line([(10.5, 21.5), (13.5, 21.5)], colour, 2).disc(12, 9.5, 2.2, colour)
        case "solve":
            for x, dx in ((3.5, 4.5), (20.5, -4.5)):
                for y, dy in ((3.5, 4.5), (20.5, -4.5)):
                    sketch.line([(x + dx, y), (x, y), (x, y + dy)], colour, 2)
            sketch.line([(8.3, 12.3), (11, 15), (15.8, 9.3)], colour, 2)
        case "games":
            for x, top in ((5, 14), (12, 9.5), (19, 4.5)):
                sketch.box((x - 2.6, top, x + 2.6, 21), 1.5, None, colour, 1.8)
        case "search":
            sketch.disc(10.5, 10.5, 7.5, colour, 1.4).line([(15.7, 15.7), (21, 21)], colour, 1.6)
            for x, y in ((7.4, 7.4), (10.9, 7.4), (7.4, 10.9), (10.9, 10.9)):
                sketch.box((x, y, x + 2.8, y + 2.8), 0.5, colour)
        case "back":
            sketch.line([(11, 5), (4, 12), (11, 19)], colour, 2)
            sketch.line([(4, 12), (20, 12)], colour, 2)
        case "stop":
            sketch.box((5, 5, 19, 19), 2.5, colour)
        case "up":
            sketch.line([(5, 15.5), (12, 8.5), (19, 15.5)], colour, 2.5)
        case "down":
            sketch.line([(5, 8.5), (12, 15.5), (19, 8.5)], colour, 2.5)
        case "passed":
            sketch.disc(12, 12, 10.5, colour, 2)
            sketch.line([(7.5, 12.3), (10.7, 15.5), (16.5, 9)], colour, 2)
        case "failed":
            sketch.disc(12, 12, 10.5, colour, 2).line([(8.5, 8.5), (15.5, 15.5)], colour, 2)
            sketch.line([(15.5, 8.5), (8.5, 15.5)], colour, 2)
    return sketch.done()


def flag(sketch: Sketch, pole: str, cloth: str) -> Sketch:
    """On a sketch of 24 by 24."""
    sketch.polygon([(9, 5), (18.5, 9.3), (9, 13.6)], cloth).line([(9, 5.5), (9, 18)], pole, 1.7)
    return sketch.line([(6.5, 18.3), (13, 18.3)], pole, 1.9)


def logo(side: int) -> Image.Image:
    sketch = Sketch(24, 24, side / 24).box((0, 0, 24, 24), 5.5, "#0a62c2")
    return flag(sketch, "#ffffff", "#ffd34d").done()
