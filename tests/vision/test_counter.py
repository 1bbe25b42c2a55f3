"""Panels of our own drawing, in fonts and shapes that the network was not trained on."""

import io
from functools import partial

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from sweepbot import Position, Reading
from sweepbot.frame import Box, Frame
from sweepbot.profiles.profile import Counter
from sweepbot.vision.counter import CounterReader
from sweepbot.vision.grid import Grid

SEGMENTS = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]
BARS = {
    "a": (2, 0, 9, 2),
    "b": (9, 2, 11, 9),
    "c": (9, 12, 11, 19),
    "d": (2, 19, 9, 21),
    "e": (0, 12, 2, 19),
    "f": (0, 2, 2, 9),
    "g": (2, 10, 9, 11),
}
PIXEL_DIGITS = {
    "1": ["00100", "01100", "00100", "00100", "00100", "00100", "01110"],
    "7": ["11111", "00001", "00010", "00100", "01000", "01000", "01000"],
}


def text(words, pen, x, y):
    pen.text((x, y), words, "black", ImageFont.load_default(18), "lm")


def segments(number, pen, x, y):
    pen.rectangle((x, y - 13, x + 14 * len(number) + 2, y + 12), "black")
    for place, digit in enumerate(number):
        for name, bar in BARS.items():
            corners = np.add(bar, (x + 2 + 14 * place, y - 11) * 2).tolist()
            pen.rectangle(corners, "red" if name in SEGMENTS[int(digit)] else "#400000")


def pixels(number, pen, x, y):
    for place, digit in enumerate(number):
        for row, column in np.argwhere(np.array([*map(list, PIXEL_DIGITS[digit])]) == "1"):
            left, top = x + 3 * (6 * place + column), y - 10 + 3 * row
            pen.rectangle((left, top, left + 2, top + 2), "navy")


def flag(pen, x, y):
    pen.line((x + 2, y - 12, x + 2, y + 12), "black", 3)
    pen.polygon([(x + 4, y - 12), (x + 21, y - 5), (x + 4, y + 2)], "red")


def mine(pen, x, y):
    pen.ellipse((x + 4, y - 8, x + 20, y + 8), "black")
    for dx, dy in ((12, 0), (0, 12), (9, 9), (9, -9)):
        pen.line((x + 12 - dx, y - dy, x + 12 + dx, y + dy), "black", 2)


def clock(pen, x, y):
    pen.ellipse((x, y - 11, x + 22, y + 11), "white", "black", 2)
    pen.line((x + 11, y - 7, x + 11, y, x + 16, y + 3), "black", 2)


def face(pen, x, y):
    pen.ellipse((x, y - 11, x + 22, y + 11), "yellow", "black")
    pen.arc((x + 5, y - 5, x + 17, y + 6), 20, 160, "black", 2)
    for eye in (x + 6, x + 14):
        pen.ellipse((eye, y - 5, eye + 2, y - 3), "black")


def scene(panel, flags, width=11, zoom=1, board_top=60):
    """A board of 9 rows, below things that are each drawn at their own x."""
    image = Image.new("RGB", (400, board_top + 240), "silver")
    for x, thing in panel.items():
        (partial(text, thing) if isinstance(thing, str) else thing)(ImageDraw.Draw(image), x, 30)
    image = image.resize([round(side * zoom) for side in image.size], Image.Resampling.BICUBIC)
    cells = "1" + "F" * flags + "H" * (9 * width - flags - 1)
    position = Position(tuple(cells[row * width :][:width] for row in range(9)))
    box = Box(*(round(zoom * side) for side in (20, board_top, 24 * width, 216)))
    frame = Frame(np.asarray(image)[..., ::-1].copy())
    return frame, Reading(position, Grid.even(box, width, 9), None, 1)


def total_of(panel, flags, counter=None, **layout):
    return CounterReader().read(*scene(panel, flags, **layout), counter)


def classic(left, right):
    return {24: partial(segments, left), 140: face, 236: partial(segments, right)}


@pytest.mark.parametrize(
    ("words", "total"),
    [
        ("Flags 3/14", 14),
        ("Left:  11 / 14", 14),
        ("Mines left: 13    Time: 45", 16),
        ("Time: 12    Flags: 13", 16),
        ("13 mines remaining", 16),
        ("Total mines: 15", 15),
        ("Mines: 17", None),  # 20 is a rounder total, but that is too little to go on
        ("Mines: 20      Flags: 17", 20),
        ("Mines: 14", None),  # 14 in all, or 14 more than the flags
        ("Flags: 3", None),  # placed, or left
        ("Flags placed: 12", None),  # not this board's
        ("Blocks left: 17", None),
        ("Score: 17", None),
        ("Time: 17", None),
        ("Time 0:17", None),
        ("00 : 17", None),
        ("Mines left : 13", 16),
        ("Level 3/14", None),
        ("Flags 2/14", None),
        ("Mines left: 0", None),  # some stop at 0
        ("Mines left: 170", None),
        ("17", None),
        ("", None),
    ],
)
def test_words_say_what_a_number_is(words, total):
    assert total_of({20: words}, flags=3) == total


def test_a_number_of_mines_may_be_fixed_where_the_flags_are_counted_up():
    assert total_of({20: mine, 50: "17"}, flags=3) == 20
    assert total_of({20: mine, 50: "17", 150: flag, 180: "3"}, flags=3) is None


def test_a_bare_number_is_believed_if_it_gives_the_usual_total():
    assert total_of({20: "7", 200: "412"}, flags=3, width=9) == 10
    assert total_of({20: "Mines 12    Time 7"}, flags=3, width=9) != 10


def test_the_numbers_of_the_columns_are_no_counter():
    assert total_of({30 + 36 * n: str(n + 3) for n in range(7)}, flags=3, width=9) is None


@pytest.mark.parametrize("zoom", [0.75, 1, 1.5, 3])
@pytest.mark.parametrize(
    "panel",
    [
        classic("017", "348"),
        {60: flag, 90: "17", 130: clock, 160: "012"},
        {60: clock, 90: "12", 150: mine, 180: partial(pixels, "17")},
        {30: "17", 56: mine, 200: "00:12"},
    ],
    ids=["segments", "flag", "pixels", "mine after"],
)
def test_the_counter_is_told_from_the_timer(panel, zoom):
    assert total_of(panel, flags=3, zoom=zoom) == 20


def test_every_digit_is_read_in_segments_from_a_jpeg():
    for left in range(10, 20):
        frame, reading = scene(classic(f"0{left}", "999"), flags=1, zoom=1.5)
        Image.fromarray(frame.pixels[..., ::-1]).save(file := io.BytesIO(), "JPEG", quality=85)
        frame = Frame(np.asarray(Image.open(file))[..., ::-1].copy())
        assert CounterReader().read(frame, reading, None) == left + 1


def test_two_numbers_that_could_each_be_the_counter_give_no_total():
    assert total_of(classic("013", "014"), flags=3) is None
    assert total_of({20: "Mines left: 13", 200: "Mines left: 14"}, flags=3) is None


def test_the_timer_is_not_taken_for_a_counter_that_has_reached_0():
    assert total_of(classic("001", "000"), flags=10, width=9) is None
    assert total_of(classic("001", "999"), flags=10, width=9) == 11


def test_a_page_that_speaks_of_mines_far_from_the_board_is_not_its_counter():
    assert total_of({20: "with 16 mines"}, flags=0) == 16
    assert total_of({20: "with 16 mines"}, flags=0, board_top=400) is None


def test_an_icon_in_the_title_bar_does_not_label_the_number_below_the_menu():
    def window(has_menu, pen, x, y):
        mine(pen, x, y)
        if has_menu:
            text("Game", pen, x, y + 22)
        text("17", pen, x, y + 44)

    assert total_of({20: partial(window, False)}, flags=0, board_top=100) == 17
    assert total_of({20: partial(window, True)}, flags=0, board_top=100) is None


def test_a_profile_says_which_number_is_the_counter():
    panel = classic("013", "014")
    assert total_of(panel, 3, Counter("remaining", "above", 2, 2)) == 17
    assert total_of(classic("017", "348"), 3, Counter("remaining", "below")) is None
    assert total_of({20: "3/80"}, 3) is None
    assert total_of({20: "3/80"}, 3, Counter("flags/total")) == 80


def test_placing_flags_shows_which_number_is_the_counter():
    reader = CounterReader()
    panels = {flags: {20: str(21 + flags), 120: str(17 - flags)} for flags in (0, 1, 3, 4)}
    totals = [reader.read(*scene(panel, flags), None) for flags, panel in panels.items()]
    assert totals == [None, None, 17, 17]
    assert reader.learned == Counter("remaining", "above", 2, 2)


def test_the_box_is_the_counters_on_the_screen():
    frame, reading = scene(classic("017", "348"), flags=3)
    reader, by = CounterReader(), (1000, 500)
    assert reader.box is None
    reader.read(frame.moved(by), Reading(reading.position, reading.grid.moved(by), None, 1), None)
    assert Box(1024, 517, 45, 26).grown(8).overlap(reader.box) == reader.box
    assert reader.box.contains((1030, 530)) and reader.box.contains((1062, 530))


def test_a_picture_of_the_board_alone_has_no_total():
    frame, reading = scene(classic("017", "348"), flags=3)
    for counter in (None, Counter("remaining")):
        assert CounterReader().read(frame.crop(reading.box), reading, counter) is None
