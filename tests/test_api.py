"""The Python interface, beyond the examples of docs/python.md."""

import io

import numpy as np
import pytest
from PIL import Image

from sweepbot import Game, Position, SweepbotError, analyze, explain, load_recording, read_image
from sweepbot.game.dealing import deal
from sweepbot.game.rules import LEVELS, Rule
from tests.shots import WINEMINE, label_of

FORCED = Position.parse("2x1x1\nHH")


def test_every_kind_of_picture_reads_alike_and_stays_usable():
    data, image = WINEMINE.read_bytes(), Image.open(WINEMINE)
    arrays = [np.asarray(image.convert(mode)) for mode in ("RGB", "RGBA")]
    for picture in (str(WINEMINE), data, bytearray(data), io.BytesIO(data), image, image, *arrays):
        assert read_image(picture).position == label_of(WINEMINE)


def test_region_and_size_choose_a_board_and_a_cell_has_its_pixel():
    image = Image.open(WINEMINE)
    one, both = read_image(image), Image.new("RGB", (2 * image.width, image.height))
    for left in (0, image.width):
        both.paste(image, (left, 0))
    size = one.position.width, one.position.height
    for left in (0, image.width):
        reading = read_image(both, region=(left, 0, image.width, image.height), size=size)
        assert reading.center(2, 1) == (left + one.box[0] + 40, one.box[1] + 24)


def test_a_given_total_proves_more():
    position = Position.parse("4x1\n1HHH")
    assert (analyze(position).safe, analyze(position, mines=1).safe) == (set(), {(2, 0), (3, 0)})
    assert (explain(position, (2, 0)), "--" in explain(position).text) == (None, False)
    assert explain(position, (3, 0), mines=1).rule == "count"
    assert (explain(position, (1, 0)).action, explain(position, (1, 0)).numbers) == (
        "flag",
        ((0, 0),),
    )


def test_a_guess_is_explained_as_one_and_a_finished_game_has_no_move():
    why = explain(Position.parse("3x1x1\nH1H"))
    assert (why.action, why.rule, why.p_mine) == ("open", "forced", 0.5)
    assert explain(Position.parse("3x1x1\n*1H")) is None


def test_a_game_is_dealt_as_documented_and_takes_flags_and_chords():
    game, mines = Game(seed=3), set(deal(LEVELS["beginner"], Rule.CLASSIC, (0, 0), 3))
    position = game.open((0, 0))
    number = next(c for c in position.cells("1") if len(position.around(c, "H")) > 1)
    around = set(position.around(number, "H"))
    (mine,) = around & mines
    assert game.chord(number) == game.chord(mine) == position
    assert (game.flag(mine)[mine], game.open(mine)[mine], game.flag(mine)[mine]) == ("F", "F", "H")
    game.flag(mine)
    assert all(game.chord(number)[cell].isdigit() for cell in around - mines)
    assert game.open(min(mines - {mine})).state == "lost"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: read_image(None), "not a NoneType"),
        (lambda: read_image(b"text"), "not an image"),
        (lambda: read_image(np.zeros((9, 9, 3))), "uint8"),
        (lambda: read_image(WINEMINE, region=(1, 2, 3)), "left, top, width, height"),
        (lambda: read_image(WINEMINE, size="9x9"), "columns, rows"),
        (lambda: read_image(WINEMINE).center(-1, 0), "not on the"),
        (lambda: analyze(FORCED, mines="1"), "whole number"),
        (lambda: analyze(FORCED, mines=3), "cannot hold"),
        (lambda: explain(FORCED, (2, 0)), "not on the"),
        (lambda: Game("huge"), "not a level"),
        (lambda: Game(seed=0.5), "whole number"),
        (lambda: Game().open((9, 0)), "not on the"),
        (lambda: Game().flag(3), r"\(x, y\)"),
        (lambda: load_recording("missing"), "cannot be read"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(SweepbotError, match=cause):
        call()
