"""A board and its marks as a picture. The marks have the shapes that the sentences name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from PIL import Image, ImageDraw

from ..frame import Box
from ..game.position import COVERED, FLAG, MINE, NUMBERS, QUESTION, WRONG_FLAG, Position
from ..game.rules import Cell
from ..render.advice.groups import GROUPS
from ..vision.grid import Grid
from .messages import Mark
from .palettes import Palette
from .shapes import Sketch, flag, font

INK, WHITE = "#15171c", "#ffffff"
SAFE, DANGER, GUESS, DOUBT = "#12a05a", "#d92d20", "#ffc400", "#d13fd1"
# Ever darker, so that they order without their hues.
RISKS = ((0.1, "#fff8dc"), (0.25, "#ffe9a8"), (0.4, "#ffcb7d"), (0.6, "#f9a465"), (1, "#ee7f5b"))
_FRAMES = {"look": GUESS, "played": DOUBT, "conflict": DANGER}
_CELL = (1, 1, 23, 23)  # on a sketch of 24 by 24


@dataclass(frozen=True)
class Scene:
    position: Position
    marks: Mapping[Cell, Mark] = field(default_factory=dict)
    screenshot: tuple[Image.Image, Grid] | None = None  # shown instead of tiles
    corrected: frozenset[Cell] = frozenset()  # tiles even so
    selected: Cell | None = None


def draw_board(scene: Scene, cells: Box, side: int, margin: int, palette: Palette) -> Image.Image:
    """The `cells` that are in view, with their coordinates in a margin on every side."""
    position, inner = scene.position, Box(margin, margin, cells.width * side, cells.height * side)
    image = Image.new("RGB", inner.grown(margin)[2:], palette.card)

    def put(sprite: Image.Image, cell: Cell) -> None:
        if cells.contains(cell):
            spill = (sprite.width - side) // 2
            x, y = (margin + side * (cell[axis] - cells[axis]) - spill for axis in (0, 1))
            image.paste(sprite, (x, y), sprite if sprite.mode == "RGBA" else None)

    marks = [(cell, mark) for cell, mark in scene.marks.items() if cells.contains(cell)]
    is_large = side >= 1.6 * margin  # the margin tells the scale of the screen
    if scene.screenshot:
        picture, grid = scene.screenshot
        box = grid.part(cells).box
        part = picture.crop((box.left, box.top, box.right, box.bottom))
        image.paste(part.resize(inner[2:], Image.Resampling.BICUBIC), inner[:2])
    in_view = (
        (x, y) for y in range(cells.top, cells.bottom) for x in range(cells.left, cells.right)
    )
    for cell in scene.corrected if scene.screenshot else in_view:
        put(tile(position[cell], side, palette), cell)
    for cell in scene.corrected:
        put(_corrected(side, palette.accent), cell)
    for cell in position.doubtful:
        put(mark_sprite(Mark("doubt"), side), cell)
    for cell, mark in marks:
        put(
            mark_sprite(mark._replace(p_mine=_rounded(mark.p_mine), letter=""), side, is_large),
            cell,
        )
    for cell, mark in marks:
        if colour := _frame_colour(mark, palette):
            put(_frame(side, colour, palette.card), cell)
    if scene.selected:
        put(_frame(side, palette.accent, palette.card), scene.selected)
    for cell, mark in marks:
        if mark.letter:
            put(_letter(mark.letter, side, max(0.28 * margin, 0.2 * side)), cell)
    _draw_cuts(image, position, cells, inner, max(2, margin // 5))
    _draw_coordinates(image, cells, inner, scene.selected, palette)
    return image


@lru_cache(maxsize=256)
def tile(symbol: str, side: int, palette: Palette) -> Image.Image:
    sketch, is_open = Sketch(24, 24, side / 24), symbol in NUMBERS + MINE
    gap = max(1, side // 24)  # pixels
    sketch.box((0, 0, 24, 24), 0, palette.card)
    near, far = (24 / side * edge for edge in (gap // 2, side - gap + gap // 2))
    sketch.box((near, near, far, far), 3, palette.opened if is_open else palette.covered)
    if symbol in NUMBERS[1:]:
        sketch.text(11.6, 11.6, symbol, 16 if side > 20 else 19, palette.digits[int(symbol) - 1])
    elif symbol == QUESTION:
        sketch.text(11.6, 11.6, symbol, 16, palette.text)
    elif symbol == MINE:
        for dx, dy in ((7.5, 0), (0, 7.5), (5.3, 5.3), (5.3, -5.3)):
            sketch.line([(11.6 - dx, 11.6 - dy), (11.6 + dx, 11.6 + dy)], palette.text, 1.5)
        sketch.disc(11.6, 11.6, 5.5, palette.text)
    elif symbol in (FLAG, WRONG_FLAG):
        flag(sketch, palette.text, "#ff6b5e" if palette.is_dark else DANGER)
        if symbol == WRONG_FLAG:
            _cross(sketch, 7, palette.text, 1.5)
    else:
        assert symbol in ("0", COVERED)
    return sketch.done().convert("RGB")


def _rounded(p_mine: float | None) -> float | None:
    """To a whole percent, but never to a certainty."""
    return None if p_mine is None or p_mine in (0, 1) else min(0.99, round(p_mine, 2))


@lru_cache(maxsize=512)
def mark_sprite(mark: Mark, side: int, is_large: bool = False) -> Image.Image:
    sketch = Sketch(24, 24, side / 24)
    match mark.shape:
        case "safe":
            sketch.box(_CELL, 3, SAFE, WHITE, 1).disc(12, 12, 6.3, WHITE, 2.4)
        case "mine":
            _cross(sketch.box(_CELL, 3, DANGER), 4.3, WHITE, 2.4)
        case "known_safe":
            sketch.box((7, 7, 17, 17), 2, WHITE).box((8.5, 8.5, 15.5, 15.5), 1, SAFE)
        case "known_mine":
            _cross(_cross(sketch, 3.3, WHITE, 4.4), 3.3, DANGER, 2.2)
        case "group" | "played" if mark.group is not None:
            style = GROUPS[mark.group]
            corners = [(12 + 5 * x, 12 + 5 * y) for x, y in style.outline]
            sketch.line([*corners, corners[0]], INK, 2).polygon(corners, style.colour)
        case "conflict":
            sketch.box(_CELL, 3, f"{DANGER}50")
        case "doubt":
            sketch.box(_CELL, 3, f"{DOUBT}40", DOUBT, 2).line([(3, 21), (21, 3)], DOUBT, 1.5)
            sketch.disc(18, 18, 5.5, DOUBT).text(18, 18, "?", 9, WHITE)
        case "wrong_flag":
            sketch.box(_CELL, 3, f"{SAFE}50", SAFE, 2)
            sketch.disc(18, 18, 5.5, SAFE).text(18, 18, "!", 9, WHITE)
        case "unproved_flag":
            sketch.disc(18, 18, 5.5, GUESS).text(18, 18, "?", 9, INK)
        case _ if mark.p_mine is not None:
            colour = next(colour for most, colour in RISKS if mark.p_mine <= most)
            # A label on a cell that still looks covered, so that it is not taken for a clue.
            text = str(round(100 * mark.p_mine) or "<1")
            text += "%" if len(text) == 1 or is_large else ""
            size = 9 if is_large else 11.5
            sketch.box((2, 6, 22, 18), 4, colour).text(12, 12, text, size, INK)
    return sketch.done()


def _cross(sketch: Sketch, reach: float, colour: str, width: float) -> Sketch:
    near, far = 12 - reach, 12 + reach
    sketch.line([(near, near), (far, far)], colour, width)
    return sketch.line([(near, far), (far, near)], colour, width)


def _frame_colour(mark: Mark, palette: Palette) -> str | None:
    if mark.shape == "number":
        return palette.muted if mark.group is None else GROUPS[mark.group].colour
    return _FRAMES.get(mark.shape, palette.text if mark.is_move else None)


@lru_cache(maxsize=32)
def _frame(side: int, colour: str, edge: str) -> Image.Image:
    """Mostly outside its cell, and edged so that it shows on any skin."""
    width = max(2, round(side / 13))
    whole, radius = side + 2 * width, side / 6 + width
    sketch = Sketch(whole, whole, 1).box((0, 0, whole, whole), radius, None, edge, width + 2)
    return sketch.box((1, 1, whole - 1, whole - 1), radius - 1, None, colour, width).done()


@lru_cache(maxsize=64)
def _letter(letter: str, side: int, radius: float) -> Image.Image:
    """Across a corner, so that it hides little of any cell."""
    whole, middle = side + 2 * round(radius), round(radius) + max(0, 0.3 * side - radius)
    sketch = Sketch(whole, whole, 1).disc(middle, middle, radius, INK)
    sketch.disc(middle, middle, radius - 1, WHITE)
    return sketch.text(middle, middle, letter, 1.45 * radius, INK).done()


@lru_cache(maxsize=8)
def _corrected(side: int, colour: str) -> Image.Image:
    return Sketch(24, 24, side / 24).polygon([(16, 0), (24, 0), (24, 8)], colour).done()


def _draw_cuts(image: Image.Image, position: Position, cells: Box, box: Box, tooth: int) -> None:
    """A zigzag along each cut side that is in view."""
    ends = Box(0, 0, position.width, position.height)
    for side in position.cut:
        if getattr(cells, side) == getattr(ends, side):
            is_upright, inwards = side in ("left", "right"), 1 if side in ("left", "top") else -1
            start, end = (box.top, box.bottom) if is_upright else (box.left, box.right)
            points = [
                (at, getattr(box, side) + inwards * tooth * (number % 2))
                for number, at in enumerate(range(start, end + 1, tooth + 1))
            ]
            line = [point[::-1] for point in points] if is_upright else points
            ImageDraw.Draw(image).line(line, DOUBT, max(2, tooth // 2), "curve")


def _draw_coordinates(
    image: Image.Image, cells: Box, box: Box, selected: Cell | None, palette: Palette
) -> None:
    """The sentences name cells by them. Small cells have room for only some."""
    side, margin = box.width // cells.width, box.left
    size = round(0.5 * margin)
    every = next(
        (n for n in (1, 2, 5) if n * side >= 0.62 * size * (len(str(cells.right)) + 0.5)), 10
    )
    for axis in (0, 1):
        for number in range(cells[axis], cells[axis] + cells[axis + 2]):
            if number % every == 0:
                is_selected = selected is not None and selected[axis] == number
                sprite = _numeral(number, size, palette.accent if is_selected else palette.muted)
                place = margin + side * (number - cells[axis]) + side // 2, margin // 2
                x, y = place[::-1] if axis else place
                image.paste(sprite, (x - sprite.width // 2, y - sprite.height // 2), sprite)


@lru_cache(maxsize=512)
def _numeral(number: int, size: int, colour: str) -> Image.Image:
    image = Image.new("RGBA", (2 * size, 2 * size), f"{colour}00")
    ImageDraw.Draw(image).text((size, size), str(number), colour, font(size), "mm")
    return image
