"""What real clients and real screenshots do, each drawn in a skin of our own."""

import io
import math
import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from sweepbot import Position
from sweepbot.errors import Refused
from sweepbot.frame import Frame
from sweepbot.game.rules import neighbours
from sweepbot.practice import art
from sweepbot.profiles.library import load_library
from sweepbot.vision.board import BoardReader
from sweepbot.vision.cells.namer import mark_chances
from sweepbot.vision.reader import read_frame
from tests.control.simulation import GameDesktop
from tests.vision import skins
from tests.vision.spoiling import ARROW

GAME = Position.parse(
    """10x9
    00001HHHHH
    00002HHHHH
    01112FHHHH
    01F113HHHH
    011101HHHH
    000001HHHH
    112112HHHH
    HHHHHHHHHH
    HHHHHHHHHH"""
)
GREY = replace(
    skins.make_skin(random.Random(0)),
    style="bevel",
    pitch=(24, 24),
    page=(235, 235, 235),
    line=(125, 125, 125),
    covered=(190, 190, 190),
    opened=(190, 190, 190),
    digits=tuple(skins.colour(hue, 0.3, 0.9) for hue in skins.HUES),
    ink=(20, 20, 20),
    size=0.75,
    edge=0.11,
    gradient=0,
    blur=0,
    jpeg=None,
)
MEADOW = replace(GREY, style="checker", covered=(170, 215, 81), opened=(229, 194, 159))
MARGIN = 40, 60


def changed(position, symbols):
    rows = [list(row) for row in position.rows]
    for (x, y), symbol in symbols.items():
        rows[y][x] = symbol
    return Position(tuple(map("".join, rows)))


def read(position, skin=GREY, margin=MARGIN):
    return read_frame(skins.draw(position, skin, margin), ())


def as_image(frame):
    return Image.fromarray(frame.pixels[..., ::-1])


def as_frame(image):
    return Frame(np.array(image.convert("RGB"))[..., ::-1].copy())


@pytest.mark.parametrize(
    "held",
    [
        [(5, 1)],
        [(6, 4)],
        [(8, 7)],
        [(4, 7), (5, 7), (6, 7), (6, 6), (6, 5)],
        neighbours((8, 2), 10, 9),
    ],
    ids=["a mine", "beside numbers", "far off", "a chord", "a ring"],
)
def test_a_held_cell_is_covered_and_renames_nothing(held):
    assert read(changed(GAME, dict.fromkeys(held, "0"))).position.rows == GAME.rows


@pytest.mark.parametrize("stops", [{(0, 0): "H"}, {(1, 1): "F"}, {(0, 4): "H", (2, 0): "H"}])
def test_an_opening_may_stop_at_a_flag_that_is_or_was_there(stops):
    assert read(position := changed(GAME, stops)).position.rows == position.rows


def test_a_few_0s_that_are_neither_a_chord_nor_an_opening_are_doubtful():
    block = {(x, y): "0" for x in (3, 4, 5) for y in (3, 4, 5)} | {(3, 5): "1", (4, 5): "1"}
    with pytest.raises(Refused, match="7 cells"):
        read(changed(Position(("H" * 10,) * 9), block))


def test_an_opening_may_stop_at_its_diagonals():
    position = changed(GAME, {(4, 2): "H", (5, 6): "H", (3, 3): "H"})
    assert read(position).position.rows == position.rows


@pytest.mark.parametrize("texts", [{"0": "0"}, {"H": "#"}, {"0": "0", "F": "F"}], ids=str)
def test_zeros_may_be_drawn_and_covered_cells_may_bear_a_picture(texts):
    assert read(GAME, replace(GREY, texts=tuple(texts.items()))).position.rows == GAME.rows


@pytest.mark.parametrize("drawn", [{(5, 0): "a", (5, 1): "b", (6, 3): "c"}, {(8, 4): "x"}])
def test_letters_and_start_marks_on_covered_cells_are_no_flags(drawn):
    assert read(changed(GAME, drawn)).position.rows == GAME.rows


@pytest.mark.parametrize("cell", [(1, 1), (4, 1), (7, 4)], ids=["0", "2", "covered"])
def test_a_cell_is_read_under_a_pointer(cell):
    image = as_image(skins.draw(GAME, replace(GREY, pitch=(40, 40))))
    x, y = (margin + 40 * at + 22 for margin, at in zip(MARGIN, cell, strict=True))
    ImageDraw.Draw(image).polygon([(x + dx, y + dy) for dx, dy in ARROW], "white", "black")
    assert read_frame(as_frame(image), ()).position.rows == GAME.rows


def test_a_gradient_under_a_gifs_dither_changes_no_name():
    image = as_image(skins.draw(GAME, replace(GREY, covered=(90, 130, 220), gradient=80)))
    image.convert("P", dither=Image.Dither.FLOYDSTEINBERG).save(data := io.BytesIO(), "GIF")
    assert read_frame(as_frame(Image.open(data)), ()).position.rows == GAME.rows


@pytest.mark.parametrize(
    "look",
    [
        {"pitch": (10, 10), "size": 0.9},
        {"pitch": (200, 200)},
        {"pitch": (90, 90), "size": 0.25},
        {"style": "unlined", "opened": (255, 255, 255), "page": (60, 60, 90)},
        {"style": "gaps", "covered": (48, 48, 48), "opened": (28, 28, 28), "line": (36, 36, 36)}
        | {"page": (36, 36, 36), "digits": ((200, 200, 90),) * 8},
        {"style": "lines", "covered": (248, 248, 248), "opened": (255, 255, 255)},
    ],
    ids=["10 px", "200 px", "small digits", "no lines", "faint", "nearly white"],
)
def test_the_board_is_found_in_any_size_and_with_few_walls(look):
    reading = read(GAME, replace(GREY, **look), (80, 100))
    assert (reading.position.rows, reading.cut) == (GAME.rows, frozenset())


def test_a_board_two_cells_across_is_found():
    position = Position(("00", "00", "11", "H1", "H2", "HH", "HH", "HH"))
    assert read(position).position.rows == position.rows


def test_a_board_in_a_whole_page_is_not_cut_off_and_gets_no_extra_row():
    page = Image.new("RGB", (1600, 900), (32, 33, 36))
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(17)
    for line in range(30):
        pen.text((150, 30 * line), f"Result {line}: how to play, 1 2 3 tips " * 4, "#888", font)
    pen.rectangle((600, 205, 1049, 249), (74, 117, 44))
    page.paste(as_image(skins.draw(GAME, replace(MEADOW, pitch=(45, 45)), (0, 0))), (600, 250))
    reading = read_frame(as_frame(page), ())
    assert (reading.position.rows, reading.cut) == (GAME.rows, frozenset())
    assert reading.box == pytest.approx((600, 250, 450, 405), abs=2)


@pytest.mark.parametrize(
    ("position", "width"),
    [(GAME, 20), (GAME, 10), (Position(("H" * 10,) * 9), 20)],
    ids=["playing", "one character a cell", "fresh"],
)
def test_a_terminals_board_is_read_and_taken_for_no_known_client(position, width):
    image = Image.new("RGB", (420, 320), "black")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(16)
    pen.text((20, 10), "$ ./mines --easy", "#ccc", font)
    pen.rectangle((32, 52, 40 + 10 * width + 8, 60 + 9 * 20 + 8), None, "#ccc")
    for y, row in enumerate(position.rows):
        for x, symbol in enumerate(row):
            text = {"0": "", "H": "#"}.get(symbol, symbol)
            pen.text((40 + width * (x + 0.5), 70 + 20 * y), text, "#ccc", font, "mm")
    reading = read_frame(as_frame(image), load_library().profiles.values())
    assert (reading.position.rows, reading.client) == (position.rows, None)


def test_a_terminals_row_and_column_numbers_are_no_cells():
    image = Image.new("RGB", (360, 320), "black")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(18)
    for y, row in enumerate([" 0123456789", *(f"{y}{row}" for y, row in enumerate(GAME.rows))]):
        for x, symbol in enumerate(row):
            pen.text((40 + 24 * x, 40 + 24 * y), symbol.replace("H", "#"), "#ccc", font, "mm")
    assert read_frame(as_frame(image), ()).position.rows == GAME.rows


def test_a_cell_that_a_right_click_has_only_lit_up_is_no_sample_of_a_flag():
    desktop = GameDesktop(seed=1)
    desktop.game.open((4, 4))
    frame = Frame(desktop.picture().copy())
    grid, cell = read_frame(frame, ()).grid, max(desktop.game.position.cells("H"))
    lit = frame.crop(grid.cell_box(cell)).pixels
    lit[:] = np.clip(lit * 1.15, 0, 255)
    reader = BoardReader(grid, ())
    reader.learn(frame, [cell], "F")
    position = reader.read_cells(frame).position
    assert position[cell] == "F"
    assert {symbol for symbol, _ in reader.confirm(frame, position)} & set("HF") == {"H"}


def test_a_grey_stranger_is_taken_for_no_known_client_when_its_game_is_over():
    won = Position(("1F100000", "11100000", "00000111", "000001F1", "00000111") + ("0" * 8,) * 3)
    reading = read_frame(skins.draw(won, GREY), load_library().profiles.values())
    assert (reading.state, reading.client) == ("won", None)


@pytest.mark.parametrize("shape", ["hexagonal", "triangular"])
def test_other_shapes_are_refused_as_that(shape):
    image = Image.new("RGB", (520, 440), "white")
    pen = ImageDraw.Draw(image)
    for row in range(10):
        for column in range(12 if shape == "hexagonal" else 20):
            if shape == "hexagonal":
                centre = 50 + 20 * math.sqrt(3) * (column + row % 2 / 2), 70 + 30 * row
                pen.regular_polygon((centre, 20), 6, 30, "#9ab", "#234")
            else:
                is_up, x, y = (row + column) % 2, 50 + 20 * column, 40 + 35 * row
                tip, base = (y, y + 35) if is_up else (y + 35, y)
                pen.polygon([(x, tip), (x - 20, base), (x + 20, base)], "#9ab", "#234")
    with pytest.raises(Refused, match=shape):
        read_frame(as_frame(image), ())


def test_a_loss_that_opens_every_cell_is_lost_if_one_mine_is_singled_out():
    lost = Position(("1*100000", "11100000", "00000111", "000001*1", "00000111") + ("0" * 8,) * 3)
    assert read_frame(skins.draw(lost, GREY, exploded=(1, 0)), ()).state == "lost"
    with pytest.raises(Refused, match="won or lost"):
        read(lost)


def test_a_client_that_draws_its_0s_may_leave_their_neighbours_covered():
    position = changed(
        Position(("H" * 9,) * 9), dict.fromkeys([(1, 1), (4, 1), (7, 2), (2, 5)], "0")
    )
    position = changed(position, {(5, 6): "1", (7, 7): "2"})
    assert read(position, replace(GREY, texts=(("0", "0"),))).position.rows == position.rows


def test_a_board_with_gems_for_digits_is_refused():
    with pytest.raises(Refused):
        read(changed(GAME, dict.fromkeys(GAME.cells("123"), "*")))


def test_a_game_whose_flags_are_drawn_as_mines_goes_on():
    wide = Position(tuple(row + "H" * 6 for row in GAME.rows))
    drawn = changed(wide, dict.fromkeys(wide.cells("F"), "*"))
    assert read(drawn, replace(GREY, spikes=8)).position.rows == wide.rows


@pytest.mark.parametrize("side", [19, 24, 26])
@pytest.mark.parametrize("off", [-1, 0, 1])
def test_a_small_5_is_told_from_a_6_wherever_its_cell_is_cut(side, off):
    cells = [np.roll(np.array(art.tile(digit, side))[..., ::-1], off, axis=0) for digit in "56"]
    assert mark_chances(cells)[[0, 1], [5, 6]].min() > 0.9
