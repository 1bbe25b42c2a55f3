"""Skins made up from a seed, in a font that the reader's shapes leave out."""

import contextlib
import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from sweepbot import Position, Reading
from sweepbot.errors import Refused
from sweepbot.frame import Box, Frame
from sweepbot.game.game import Game
from sweepbot.game.rules import Level, Rule
from sweepbot.recordings.checking import compare
from sweepbot.vision.counter import CounterReader
from sweepbot.vision.grid import Grid
from sweepbot.vision.reader import Hints, read_frame
from tests.vision import skins


def test_nearly_all_generated_boards_are_exact_and_none_is_misread():
    exact = 0
    for seed in range(60):
        frame, position, _ = skins.generate(seed)
        with contextlib.suppress(Refused):
            verdict = compare(read_frame(frame, ()).position, position)
            assert verdict.outcome == "exact", f"seed {seed}: {verdict.detail}"
            exact += 1
    assert exact >= 58


def test_a_board_too_narrow_to_be_found_is_read_once_it_is_marked():
    skin = replace(skins.make_skin(random.Random(1)), style="lines", pitch=(24, 24), jpeg=None)
    game = Game(Level(3, 9, 4), Rule.OPENING)
    game.open((1, 4))
    frame = skins.draw(game, skin)
    with pytest.raises(Refused, match="--size"):
        read_frame(frame, ())
    reading = read_frame(frame, (), Hints(Box(40, 60, 72, 216), (3, 9)))
    assert reading.position.rows == game.position.rows


def total_from(reader, text, flags, width=9):
    """What the counter reader makes of a line of text above a board."""
    image = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(image).text((20, 20), text, "black", ImageFont.load_default(18))
    cells = "1" + "F" * flags + "H" * (9 * width - flags - 1)
    position = Position(tuple(cells[row * width :][:width] for row in range(9)))
    reading = Reading(position, Grid.even(Box(20, 60, 24 * width, 216), width, 9), None, 1)
    return reader.read(Frame(np.asarray(image).copy()), reading, None)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("Flags 3/14", 14),
        ("Left:  11 / 14", 14),
        ("Mines 7    Time 45", 10),
        ("Mines 12    Time 7", None),  # the timer would give the usual total
        ("Time 0:07", None),
        ("Level 2/14", None),
    ],
)
def test_a_total_is_given_only_where_the_flags_bear_it_out(text, total):
    assert total_from(CounterReader(), text, flags=3) == total


def test_placing_flags_shows_which_number_is_the_counter():
    reader = CounterReader()
    totals = [total_from(reader, f"{20 + f}     {17 - f}", f, width=11) for f in (0, 1, 3, 4)]
    assert totals == [None, None, 17, 17]
    assert (reader.learned.side, reader.learned.number) == ("above", 2)
