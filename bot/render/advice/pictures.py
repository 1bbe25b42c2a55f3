"""A card as pixels: marks to lay over a board, a caption, and the two together as one picture."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby

import cv2
import numpy as np
from PIL import Image, ImageDraw

from ...frame import Box, Frame, Pixels
from ...game.position import FLAG, MINE, NUMBERS, QUESTION, UNOPENED, Position
from ...game.rules import Cell
from ...vision.grid import Grid
from ...vision.images import to_pillow
from ..picture import mark_unseen
from ..terminal import unseen_sentences
from . import sprites
from .cards import Card, Mark
from .groups import GROUPS
from .sentences import Part, parts_of
from .sprites import INK, PAPER, font

SIDE, SMALL_SIDE, LARGEST_BOARD = 32, 14, 4000  # pixels, of a board that we draw ourselves
MARGIN, TYPE_SIZE, LINE_HEIGHT, NARROWEST = 10, 15, 20, 420
MOST_DRAWN = 24  # arrangements
_DIGITS = ["", "#1d4ed8", "#15803d", "#c81e1e", "#5b21b6", "#92400e", "#0e7490", "#111", "#555"]
_TAGS = {"wrong_flag": "!", "unproved_flag": "?"}


def paint_marks(marks: Mapping[Cell, Mark], grid: Grid, box: Box) -> Image.Image:
    """A clear picture of a box on the screen, with the marks on it."""
    image = Image.new("RGBA", box[2:])
    grid, side = grid.moved((-box.left, -box.top)), round(grid.pitch)
    for cell, mark in sorted(marks.items(), key=lambda item: item[1].is_move):
        place = grid.cell_box(cell)
        sprites.draw_frame(image, place, mark)
        if mark.shape != "risk":
            sprite = sprites.shape_sprite(mark.shape, mark.group, place[2:])
            image.paste(sprite, place[:2], sprite)
        if mark.p_mine is not None and 0 < mark.p_mine < 1:
            label, band = sprites.risk_label(mark.p_mine, side), sprites.risk_band(mark.p_mine)
            plate = sprites.risk_plate(label, band, side)
            image.paste(plate, (place.centre[0] - plate.width // 2, place.top + side // 17))
    for cell, mark in marks.items():
        place = grid.cell_box(cell)
        # Across a corner, so that they hide little of any cell.
        reach = round(0.34 * side)
        if mark.letter:
            tag = sprites.tag(mark.letter, side)
            image.paste(tag, (place.left + reach - tag.width, place.top + reach - tag.height))
        if mark.shape in _TAGS:
            tag = sprites.tag(_TAGS[mark.shape], side)
            image.paste(tag, (place.right - reach, place.bottom - reach))
    return image


def paint_caption(sentences: Sequence[str], width: int) -> Image.Image:
    """The first sentence is the headline."""
    width = max(width, NARROWEST)
    lines = [
        (PAPER if number else sprites.GUESS, line)
        for number, sentence in enumerate(sentences)
        for line in _wrapped(sentence, width - 2 * MARGIN)
    ]
    image = Image.new("RGBA", (width, LINE_HEIGHT * len(lines) + MARGIN + 2), INK)
    pen = ImageDraw.Draw(image)
    for row, (ink, line) in enumerate(lines):
        left, top = float(MARGIN), MARGIN // 2 + row * LINE_HEIGHT
        for group, words in groupby(line, key=lambda word: word.group):
            text = "".join(word.text for word in words)
            colour = ink if group is None else GROUPS[group].colour
            pen.text((left, top), text, colour, font(TYPE_SIZE))
            left += _length(text)
    return image


def _wrapped(sentence: str, width: int) -> Iterator[list[Part]]:
    """Its lines. None breaks inside a part that names cells, or before its punctuation."""
    words: list[list[Part]] = [[]]
    for part in parts_of(sentence):
        first, *rest = [part.text] if part.cells else part.text.split(" ")
        words[-1].append(part._replace(text=first))
        words += ([Part(text)] for text in rest)
    line, used = list[Part](), 0.0
    for word in words:
        length = sum(_length(part.text) for part in word)
        if line and used + length > width:
            yield line
            line, used = [], 0.0
        line += [*word, Part(" ")]
        used += length + _length(" ")
    yield line


@lru_cache(maxsize=1024)
def _length(text: str) -> float:
    return font(TYPE_SIZE).getlength(text)


def to_pixels(image: Image.Image) -> Pixels:
    """With alpha as a fourth channel."""
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGBA2BGRA)


def draw_card(card: Card, screenshot: tuple[Frame, Grid] | None = None) -> Image.Image:
    """The marked board, on its screenshot or drawn afresh; the sentences; and any arrangements."""
    if screenshot:
        frame, grid = screenshot
        board = to_pillow(mark_unseen(frame.pixels.copy(), grid, card.position))
        marks = paint_marks(card.marks, grid, frame.box)
        board.paste(marks, (0, 0), marks)
    else:
        board = draw_marked_board(card)
    caption = paint_caption(
        [*card.sentences, *unseen_sentences(card.position)], min(board.width, 1000)
    )
    parts = [board, caption, *draw_arrangements(card, max(board.width, caption.width))]
    image = Image.new("RGB", (max(p.width for p in parts), sum(p.height for p in parts)), INK)
    top = 0
    for part in parts:
        image.paste(part, (0, top))
        top += part.height
    return image


def draw_marked_board(card: Card) -> Image.Image:
    position = card.position
    board, grid = _board(position, min(SIDE, LARGEST_BOARD // max(position.width, position.height)))
    # The marks' magenta is the same with red and blue swapped.
    board = Image.fromarray(mark_unseen(np.array(board), grid, position))
    marks = paint_marks(card.marks, grid, Box(0, 0, *board.size))
    board.paste(marks, (0, 0), marks)
    return board


def draw_arrangements(card: Card, width: int) -> list[Image.Image]:
    """Rows of small boards that show their mines."""
    position, boards = card.position, []
    for mines in card.arrangements[:MOST_DRAWN]:
        rows = (
            "".join(
                MINE if (x, y) in mines else "H" if s in UNOPENED else s for x, s in enumerate(row)
            )
            for y, row in enumerate(position.rows)
        )
        boards.append(_board(Position(tuple(rows)), SMALL_SIDE)[0])
    strips = []
    while boards:
        across = max(1, width // boards[0].width)
        row, boards = boards[:across], boards[across:]
        strips.append(strip := Image.new("RGB", (row[0].width * len(row), row[0].height)))
        for number, board in enumerate(row):
            strip.paste(board, (number * board.width, 0))
    return strips


def _board(position: Position, side: int) -> tuple[Image.Image, Grid]:
    box = Box(MARGIN, MARGIN, side * position.width, side * position.height)
    image = Image.new("RGB", box.grown(MARGIN)[2:], INK)
    for y, row in enumerate(position.rows):
        for x, symbol in enumerate(row):
            image.paste(tile(symbol, side), (MARGIN + x * side, MARGIN + y * side))
    return image, Grid.even(box, position.width, position.height)


@cache
def tile(symbol: str, side: int) -> Image.Image:
    image = Image.new("RGB", (128, 128), "#f1f2f5" if symbol in NUMBERS else "#9aa5ba")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 127, 127), outline="#d5d9e2", width=4)
    if symbol in NUMBERS[1:] + QUESTION:
        ink = INK if symbol == QUESTION else _DIGITS[int(symbol)]
        pen.text((64, 64), symbol, ink, font(92), "mm", stroke_width=2, stroke_fill=ink)
    elif symbol == MINE:
        pen.ellipse((28, 28, 100, 100), INK)
    elif symbol not in "0H":
        pen.line((46, 26, 46, 104), INK, 8)
        pen.polygon([(50, 26), (100, 48), (50, 70)], "#c81e1e" if symbol == FLAG else PAPER)
    return image.resize((side, side), Image.Resampling.LANCZOS)
