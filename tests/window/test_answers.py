"""What the solving worker replies, asked with no process in between."""

from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from sweepbot.frame import Box
from sweepbot.game.position import Position
from sweepbot.game.rules import Rule
from sweepbot.render.options import without_options
from sweepbot.window.messages import Failure, FindMove, Read, Solve
from sweepbot.window.workers.solving import reply_to

ROOT = Path(__file__).parents[2]
SCREENSHOT = ROOT / "tests/data/winemine.png"
ONE_TWO_ONE = Position.parse("5x3\nHHHHH\n11211\n00000")
FORCED = Position.parse((ROOT / "tests/data/worked-example.mine").read_text())


def answer(position, cell=None):
    return reply_to(Solve(position, Rule.CLASSIC, cell))


def marked(card, shape):
    return {cell for cell, mark in card.marks.items() if mark.shape == shape}


def test_a_screenshot_is_read_from_a_file_or_a_picture():
    label = Position.parse(SCREENSHOT.with_suffix(".mine").read_text())
    for source in (SCREENSHOT, Image.open(SCREENSHOT).convert("RGB")):
        seen = reply_to(Read(source))
        assert (seen.position.rows, seen.refusal) == (label.rows, None)


def test_a_typed_board_is_read_or_its_two_readings_are_named(tmp_path):
    (post := tmp_path / "post.txt").write_text("```\n#####\n11211\n.....\n```")
    assert "can be read with" in reply_to(Read(post)).sentence
    post.write_text("```\n#####\n11211\n00000\n```")
    assert reply_to(Read(post)).position == ONE_TWO_ONE


def test_a_box_round_a_part_of_the_board_reads_that_part():
    whole = reply_to(Read(SCREENSHOT))
    part = Box(0, 0, whole.grid.width // 2 - 1, whole.grid.height)
    seen = reply_to(Read(whole.picture, whole.grid.part(part).box.grown(2)))
    assert seen.position.rows == tuple(row[: part.width] for row in whole.position.rows)
    assert "right" in seen.position.cut


def test_a_picture_with_no_board_comes_back_with_its_refusal():
    seen = reply_to(Read(Image.new("RGB", (300, 200), "white")))
    assert (seen.position, seen.picture.size) == (None, (300, 200))
    assert seen.refusal.code == "no_board"
    assert "--" not in seen.refusal.sentence


def test_a_bad_file_is_a_failure(tmp_path):
    (file := tmp_path / "shot.png").write_text("no picture")
    assert reply_to(Read(file)) == Failure("bad_file", "The file is not an image.")


def test_the_whole_answer_marks_every_proved_cell():
    card = answer(ONE_TWO_ONE).card
    assert card.sentences[0] == "3 cells are safe."
    assert marked(card, "safe") == {(0, 0), (2, 0), (4, 0)}
    assert marked(card, "mine") == {(1, 0), (3, 0)}


def test_a_forced_guess_is_marked_among_the_risks():
    card = answer(FORCED).card
    assert card.sentences[0] == "A guess is forced."
    assert card.marks[4, 1].p_mine == pytest.approx(21 / 91)
    assert marked(card, "guess") == {(4, 1)}


@pytest.mark.parametrize(
    ("position", "cell", "headline"),
    [
        (ONE_TWO_ONE, (2, 0), "(2, 0) is safe."),
        (ONE_TWO_ONE, (1, 0), "(1, 0) is a mine."),
        (ONE_TWO_ONE, (2, 1), "(2, 1) was read as a 2."),
        (replace(ONE_TWO_ONE, doubtful=frozenset({(0, 0)})), (0, 0), "(0, 0) could not be read."),
        (FORCED, (4, 1), "Guess (4, 1)."),
        (FORCED, (3, 1), "(3, 1) has a risk of 77%."),
        (Position.parse("2x1\n1*"), (0, 0), "This game is lost."),
    ],
)
def test_any_cell_has_its_reason(position, cell, headline):
    first, *reason = answer(position, cell).card.sentences
    assert first == headline
    assert reason


def test_no_answer_names_an_option_of_the_terminal():
    position = replace(FORCED, total=None)
    for cell in (None, *position.cells("012345HF")):
        assert "--" not in " ".join(answer(position, cell).card.sentences)


def test_numbers_that_conflict_are_marked():
    found = answer(Position.parse("3x2\n3H1\n111"))
    assert not found.is_possible
    assert marked(found.card, "conflict") == {(0, 0)}


def test_a_board_that_may_be_cut_says_what_being_whole_would_prove():
    found = answer(Position.parse("2x1\n1H\n# cut left"))
    assert "prove 1 more cell" in found.if_whole


def test_the_next_move_comes_with_its_reason_and_a_torn_board_has_none():
    card = reply_to(FindMove(ONE_TWO_ONE, Rule.CLASSIC, flags=False))
    assert card.sentences[0].startswith("Open (")
    assert len(card.sentences) > 1
    assert reply_to(FindMove(Position.parse("2x1\n3H"), Rule.CLASSIC, flags=True)) is None


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("It is cut: zoom out. If it is whole, give --size.", "It is cut: zoom out."),
        ("The total may help: give it with --mines.", "The total may help."),
        ("Start it with `sweepbot nest -- COMMAND`.", "Start it with `sweepbot nest -- COMMAND`."),
        ("The file a--b.png is gone.", "The file a--b.png is gone."),
    ],
)
def test_advice_that_names_an_option_is_dropped(text, said):
    assert without_options(text) == said
