"""Skins made up from a seed, by other code and in another font than the networks learned from."""

import contextlib
import random
from dataclasses import replace

import pytest

from sweepbot import Position
from sweepbot.errors import Refused
from sweepbot.frame import Box
from sweepbot.labels.cases import mismatches
from sweepbot.vision.reader import Hints, read_frame
from tests.vision import skins


def test_nearly_all_generated_boards_are_exact_and_none_is_misread():
    exact = 0
    for seed in range(60):
        frame, position, _ = skins.generate(seed)
        with contextlib.suppress(Refused):
            assert not mismatches(read_frame(frame, ()).position, position), f"seed {seed}"
            exact += 1
    assert exact >= 58


def test_a_board_too_narrow_to_be_found_is_read_once_it_is_marked():
    skin = replace(skins.make_skin(random.Random(1)), style="lines", pitch=(24, 24), jpeg=None)
    position = Position(tuple("001HHH1HH"))
    frame = skins.draw(position, skin)
    with pytest.raises(Refused, match="--size"):
        read_frame(frame, ())
    reading = read_frame(frame, (), Hints(Box(40, 60, 24, 216), (1, 9)))
    assert reading.position.rows == position.rows
